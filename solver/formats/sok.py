"""The text around boards: titles, authors, comments and stored games, as `.sok` has them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from ..level import Kind, Level
from ..messages import Message
from .collection import Collection
from .plain import one_line
from .scan.around.remarks import KEY, Paragraph, gaps_around
from .scan.text import COMMENT_END, COMMENT_START, Block, Text
from .stored_games import NAME_OF_MOVES, Replayer, take_games

_HEADING = re.compile(r";|(level|maze|puzzle)\W{0,3}\d", re.IGNORECASE)


@dataclass
class Notes:
    """All that is said about one level, or about the file."""

    title: str = ""
    paragraphs: list[Paragraph] = field(default_factory=list)


def annotate(text: Text, blocks: list[Block]) -> Collection:
    """Give each board the text that belongs to it."""
    gaps = gaps_around(text, blocks)
    replayer = Replayer(len(text.whole))
    games = [take_games(gap, it, replayer) for gap, it in zip(gaps[1:], blocks, strict=True)]
    header, *notes = _share_out(gaps, blocks)

    keys, comment = _sort(header.paragraphs)
    title = keys.get("collection") or keys.get("set") or keys.get("title", "")
    shared = {key: keys[key] for key in ("author", "game") if key in keys}
    levels = []
    for block, note, stored in zip(blocks, notes, games, strict=True):
        own, own_comment = _sort(note.paragraphs)
        own = shared | own
        level = replace(
            block.level,
            title=one_line(own.get("title", note.title)),
            author=one_line(own.get("author", "")),
            comment=own_comment,
            snapshots=tuple(dict.fromkeys(stored.snapshots)),
        )
        levels.append(replayer.attach(for_game(level, own.get("game", "")), stored.solutions))
    questions = {place: block.question for place, block in enumerate(blocks) if block.question}
    author = one_line(keys.get("author", ""))
    return Collection(tuple(levels), one_line(title), author, comment, questions=questions)


def for_game(level: Level, game: str) -> Level:
    """Hexoban and its like use Sokoban's characters for other geometries."""
    if not re.search("hexoban|trioban|octoban|multiban", game, re.IGNORECASE):
        return level
    fault = Message("other_game", game=one_line(game))
    return replace(level, kind=Kind.OTHER, faults=(fault,))


def _share_out(gaps: list[list[Paragraph]], blocks: list[Block]) -> list[Notes]:
    """The file's notes, then each level's. Text follows its board, but for a heading above it."""
    notes = [Notes(paragraphs=gap) for gap in gaps]
    if _titles_stand_below(gaps, blocks):
        for note in notes[1:]:
            if note.paragraphs and note.paragraphs[0][0].could_be_title:
                note.title = note.paragraphs[0].pop(0).bare
        return notes

    keys_above = bool(gaps[0]) and _has_title(gaps[0][-1]) and not any(map(_has_title, gaps[-1]))
    headings: list[Paragraph] = []
    for index, (gap, block) in enumerate(zip(gaps, blocks, strict=False)):
        last = gap[-1] if gap else []
        follows_board = bool(index and last) and last[0].line == blocks[index - 1].end
        touches_next = bool(last) and last[-1].line + 1 == block.start
        if _has_title(last) and (keys_above or (touches_next and not follows_board)):
            first = 0
            if not index and any(remark.key in ("collection", "set") for remark in last):
                first = max(at for at, remark in enumerate(last) if remark.key == "title")
        else:
            first = _heading_start(last, follows_board, touches_next)
        heading = last[first:]
        del last[first:]
        if heading and not _has_title(heading):
            notes[index + 1].title = heading.pop(0).bare
            if heading and re.fullmatch(r"'.+'|\".+\"", heading[0].bare):
                notes[index + 1].title += f" {heading.pop(0).bare}"
        headings.append(heading)
    for note, heading in zip(notes[1:], headings, strict=True):
        note.paragraphs.insert(0, heading)
    return notes


def _heading_start(last: Paragraph, follows_board: bool, touches_next: bool) -> int:
    """Where, in the paragraph above a board, the lines that belong to that board begin."""
    if not last:
        return 0
    if len(last) == 1:
        return 0 if (last[0].could_be_title if follows_board else last[0].could_head_a_board) else 1
    if not follows_board and len(last) < 9 and _HEADING.match(last[0].text):
        prose = len(last) > 3 and last[0].text.startswith(";")
        if last[0].could_be_title and not prose and not NAME_OF_MOVES.search(last[0].text):
            return 0
    numbered = re.fullmatch(r";\s*\S+(?: \d+)?|(level|maze|puzzle)\W*\d+", last[-1].text, re.I)
    if last[-1].could_be_title and (numbered or (touches_next and last[-2].key)):
        return len(last) - 1
    return len(last)


def _titles_stand_below(gaps: list[list[Paragraph]], blocks: list[Block]) -> bool:
    if any(_has_title(paragraph) for gap in gaps[1:] for paragraph in gap):
        return False
    if not all(gap and gap[0][0].could_be_title for gap in gaps[1:]):
        return False
    if any(NAME_OF_MOVES.search(gap[0][0].text) for gap in gaps[1:]):
        return False
    titled_above = bool(gaps[0]) and len(gaps[0][-1]) == 1 and gaps[0][-1][0].could_head_a_board
    hug = all(gap[0][0].line == block.end for gap, block in zip(gaps[1:], blocks, strict=True))
    single = all(len(gap) == 1 for gap in gaps[1:-1])
    return (single or hug) and (not titled_above or (hug and single and len(blocks) > 1))


def _has_title(paragraph: Paragraph) -> bool:
    return any(remark.key == "title" for remark in paragraph)


def _sort(paragraphs: list[Paragraph]) -> tuple[dict[str, str], str]:
    """Part the notes into known keys and comment."""
    keys: dict[str, str] = {}
    comment: list[str] = []
    for paragraph in paragraphs:
        for remark in paragraph:
            text = remark.bare
            if remark.is_block:
                comment += remark.text.split("\n")
            elif (found := KEY.fullmatch(text)) and remark.key not in keys:
                keys[remark.key] = found[2]
            elif not COMMENT_END.fullmatch(text):
                comment.append(
                    COMMENT_START.sub("", text, 1) if COMMENT_START.match(text) else text
                )
        if comment and comment[-1]:
            comment.append("")
    return keys, "\n".join(comment).strip("\n")
