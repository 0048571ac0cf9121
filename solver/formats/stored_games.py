"""Moves that a file stores with a level: solutions and snapshots. Both are replayed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from .. import rules
from ..level import Kind, Level, Snapshot
from ..messages import Message
from .collection import ReadError
from .plain import one_line
from .scan import run_length
from .scan.around.remarks import Paragraph, Remark
from .scan.text import Block

LONGEST_WORD = 11
"""More of the letters `lurd` in a row are moves, whatever they do on the board."""
_MOVES = re.compile(r"[0-9()\[\]* ]*+[lurdLURD][lurdLURD0-9()\[\]* ]*|[0-9()]+")
_INLINE_MOVES = re.compile(
    r"(?i:(?:best )?solution)[^:]{0,40}:\s*([0-9(]*[lurdLURD][lurdLURD0-9()]*)"
)
NAME_OF_MOVES = re.compile(r"solution|snapshot|save", re.IGNORECASE)
SNAPSHOT_KEY = "Snapshot:"
"""Behind it, a name cannot pass for moves, a row or a solution's heading."""


class StoredGames(NamedTuple):
    solutions: list[tuple[int, str]]
    """Each with its line. They are yet to be replayed."""
    snapshots: list[Snapshot]


class Replayer:
    """Replays stored solutions, with a budget so that run-length counts cannot stall a file."""

    def __init__(self, file_size: int) -> None:
        self._moves_left = 500_000 + 8 * file_size

    def attach(self, level: Level, stored: list[tuple[int, str]]) -> Level:
        if not stored or level.problems:
            return level
        solutions, notes = [], list(level.coded_notes)
        for line, moves in stored:
            try:
                solutions.append(self._replay(level, moves))
            except ReadError as error:
                if line:
                    note = Message("stored_solution_wrong_at_line", line=line, cause=error.message)
                else:
                    note = Message("stored_solution_wrong", cause=error.message)
                notes.append(note)
        return replace(level, solutions=tuple(dict.fromkeys(solutions)), coded_notes=tuple(notes))

    def judge(self, level: Level, moves: str) -> tuple[bool, bool]:
        """Whether they solve the level, and whether they play as written, capitals and all."""
        try:
            played = None if level.problems else self._play(level, moves)
        except ReadError:
            played = None
        if not played or played.obstacle:
            return False, False
        as_written = set(played.moves) == set(filter(str.isalpha, moves))
        return rules.is_solved(level, played.position), as_written

    def snapshot(self, level: Level, name: str, moves: str) -> Snapshot | None:
        """None if the moves cannot be made. A `*` among them marks the position."""
        try:
            marked = run_length.expand(re.sub(r"\s", "", moves), self._moves_left)
            played = None if level.problems else self._play(level, marked)
        except ReadError:
            played = None
        if not played or played.obstacle or not played.moves:
            return None
        return Snapshot(one_line(name), played.moves, len(marked.partition("*")[0]))

    def _play(self, level: Level, moves: str) -> rules.Played:
        moves = run_length.expand(re.sub(r"[\s*]", "", moves), self._moves_left)
        self._moves_left -= len(moves)
        if stray := re.search("[^NSEW]" if level.kind is Kind.MAZE else "[^lurdLURD]", moves):
            raise ReadError(Message("stored_solution_stray", character=stray[0]))
        return rules.play(level, moves)

    def _replay(self, level: Level, moves: str) -> str:
        played = self._play(level, moves)
        if played.obstacle:
            step = len(played.moves) + 1
            raise ReadError(Message("stored_solution_blocked", obstacle=played.obstacle, step=step))
        if not rules.is_solved(level, played.position):
            raise ReadError(Message("stored_solution_unfinished"))
        return played.moves


def take_games(gap: list[Paragraph], block: Block, replayer: Replayer) -> StoredGames:
    """Takes them out of the gap. A game in reverse, or one that cannot be played, stays in it."""
    level, games = block.level, StoredGames([], [])
    if level.kind is not Kind.SOKOBAN:
        return games
    taken = set()
    for name, lines, moves in _runs_of_moves(gap):
        title = name.bare if name else ""
        has_key = title.startswith(SNAPSHOT_KEY)
        is_announced = "solution" in title.lower() and "[" not in moves and not has_key
        solves, plays = (True, True) if is_announced else replayer.judge(level, moves)
        is_game = plays or len(moves) > LONGEST_WORD or NAME_OF_MOVES.search(title)
        # A line that touches the board is more likely the level's own title.
        is_title = name and name.could_be_title and name.line != block.end
        is_named = is_announced or has_key or is_title
        own = [name, *lines] if name and is_named else lines
        snapshot = None
        if is_game and not is_announced and ("*" in moves or not solves):
            own_name = title.removeprefix(SNAPSHOT_KEY) if is_named else ""
            snapshot = replayer.snapshot(level, own_name, moves)
        if snapshot:
            games.snapshots.append(snapshot)
        if solves:
            games.solutions.append((lines[0].line + 1, moves))
        if solves or snapshot:
            taken |= {remark.line for remark in own}
        elif is_game:
            for remark in own:
                remark.has_other_use = True
    if taken:
        gap[:] = filter(None, ([it for it in lines if it.line not in taken] for lines in gap))
    return games


def marked_moves(snapshot: Snapshot) -> str:
    return f"{snapshot.moves[: snapshot.step]}*{snapshot.moves[snapshot.step :]}"


def _runs_of_moves(gap: list[Paragraph]) -> Iterator[tuple[Remark | None, list[Remark], str]]:
    """Each with the line that may be its name, its own lines, and its letters."""
    before = None
    for paragraph in gap:
        at = 0
        while at < len(paragraph):
            first = paragraph[at]
            inline = _INLINE_MOVES.fullmatch(first.bare)
            end = at + 1
            if inline or _MOVES.fullmatch(first.bare):
                while end < len(paragraph) and _MOVES.fullmatch(paragraph[end].bare):
                    end += 1
                rest = "".join(remark.bare for remark in paragraph[at + 1 : end])
                moves = (inline[1] if inline else first.bare) + rest
                if re.search("[a-zA-Z]", moves):
                    yield first if inline else before, paragraph[at:end], moves
                before = None
            else:
                is_alone = len(paragraph) == 1 or (at == 0 and end < len(paragraph))
                is_name = not first.key and (is_alone or "solution" in first.bare.lower())
                before = first if is_name else None
            at = end
