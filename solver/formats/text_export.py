"""Writes the plain-text formats: a board's lines, with its notes below as `.sok` has them."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator

from ..level import BOX, FLOOR, GOAL, PLAYER, WALL, Kind, Level, Snapshot
from ..messages import Message
from ..pieces import DIGITS, PIECES
from . import costs, xsb
from .collection import Collection, Unwritable, file_text
from .plain import one_line, paragraphs_of
from .scan import run_length
from .stored_games import SNAPSHOT_KEY, marked_moves

DIGITS_SIDE = 10
_DIGITS = {PIECES[piece]: digit for digit, piece in DIGITS.items()}
# Other programs look for boards, keys and moves inside comments too.
_PLAIN_PROSE = re.compile(
    r"(?![lurd\d()\s]*$|comment|\w*:|[pb][pb _-]*[#*$.@+])[^\W\d_].*|", re.IGNORECASE
)


def write_xsb(collection: Collection) -> str:
    return _document(collection, xsb.board_lines)


def write_sok(collection: Collection) -> str:
    return _document(collection, xsb.board_lines, with_games=True)


def write_run_length(collection: Collection) -> str:
    def board(level: Level) -> list[str]:
        return ["|".join(run_length.compress(r.replace(" ", "-")) for r in xsb.board_lines(level))]

    return _document(collection, board, with_games=True)


def write_digits(collection: Collection) -> str:
    def board(level: Level) -> list[str]:
        if max(level.width, level.height) > DIGITS_SIDE:
            raise Unwritable(
                level, Message("too_large_for_digits", width=level.width, height=level.height)
            )
        rows = (row.ljust(DIGITS_SIDE, "1") for row in _spelled(level, _DIGITS))
        return ["".join(rows).ljust(DIGITS_SIDE**2, "1")]

    return _document(collection, board, spaced=False)


def write_text_mazes(collection: Collection) -> str:
    def board(level: Level) -> list[str]:
        is_unusual = _is_thin(level) or _has_row_of_ends(level)
        if level.has_costs or PLAYER | GOAL in level.cells or is_unusual:
            return costs.board_lines(level)
        return _spelled(level, {FLOOR: ".", WALL: "#", PLAYER: "S", GOAL: "E"})

    return _document(collection, board)


def write_csv(collection: Collection) -> str:
    def board(level: Level) -> list[str]:
        if _is_thin(level):
            raise Unwritable(level, Message("too_small_for_csv"))
        maze = {FLOOR: "0", WALL: "1", PLAYER: "S", GOAL: "E"}
        return list(map(",".join, _spelled(level, maze if level.kind is Kind.MAZE else _DIGITS)))

    return _document(collection, board, notes=_csv_notes)


def _is_thin(level: Level) -> bool:
    return min(level.width, level.height) < 3


def _has_row_of_ends(level: Level) -> bool:
    """Written as letters alone, it would be read as a word and not as a row."""
    return any(FLOOR not in row and WALL not in row for row in level.rows())


def _spelled(level: Level, characters: dict[int, str]) -> list[str]:
    if unheld := level.cells.translate(None, bytes(characters)):
        what = _describe(unheld[0], level.kind)
        where = level.places([level.cells.index(unheld[0])])
        raise Unwritable(level, Message("unheld_square", what=what, where=where))
    return [row.decode("latin-1").translate(characters) for row in level.rows()]


def _describe(cell: int, kind: Kind) -> Message:
    if cell > 15:
        return Message("costs")
    if cell == PLAYER | GOAL:
        return Message("player_on_goal" if kind is Kind.SOKOBAN else "start_on_exit")
    return Message("box_on_goal" if cell == BOX | GOAL else "two_things")


def _keys(owner: Level | Collection, inherited_author: str) -> Iterator[str]:
    """Behind its key, a title cannot pass for a board row or start a formula."""
    if title := one_line(owner.title):
        yield f"{'Title' if isinstance(owner, Level) else 'Collection'}: {title}"
    if one_line(owner.author) or inherited_author:
        yield f"Author: {one_line(owner.author)}".rstrip()


def _notes(owner: Level | Collection, inherited_author: str) -> Iterator[str]:
    yield from _keys(owner, inherited_author)
    if comment := paragraphs_of(owner.comment):
        yield "Comment:"
        for line in comment.split("\n"):
            yield line if _PLAIN_PROSE.fullmatch(line) and "```" not in line else f"; {line}"
        yield "Comment-End:"


def _csv_notes(owner: Level | Collection, inherited_author: str) -> Iterator[str]:
    comment = paragraphs_of(owner.comment)
    lines = [f"Comment: {line}" for line in comment.split("\n") if comment]
    quoted = io.StringIO()
    writer = csv.writer(quoted, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerows([line] for line in [*_keys(owner, inherited_author), *lines])
    yield from quoted.getvalue().split("\n")[:-1]


def _snapshot_lines(snapshot: Snapshot) -> list[str]:
    title = f"{SNAPSHOT_KEY} {one_line(snapshot.name)}".rstrip()
    # Alone on a line, the `*` would be a box on a goal.
    return [title, *re.findall(r".{1,69}\*?", marked_moves(snapshot))]


def _document(
    collection: Collection,
    board: Callable[[Level], list[str]],
    notes: Callable[[Level | Collection, str], Iterator[str]] = _notes,
    with_games: bool = False,
    spaced: bool = True,
) -> str:
    def parts() -> Iterator[str]:
        header = list(notes(collection, ""))
        if header:
            yield "\n".join(header) + "\n\n"
        for number, level in enumerate(collection, 1):
            about = list(notes(level, one_line(collection.author)))
            lines = board(level) + about
            for solution in level.solutions if with_games else ():
                lines += "", "Solution", *re.findall(".{1,70}", solution)
            for snapshot in level.snapshots if with_games else ():
                lines += "", *_snapshot_lines(snapshot)
            if (spaced or about) and number < len(collection):
                lines.append("")
            yield "\n".join(lines) + "\n"

    return file_text(parts())
