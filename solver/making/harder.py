"""Small edits that make a Sokoban level deeper, by the report's measures."""

from __future__ import annotations

from collections.abc import Generator
from random import Random
from typing import NamedTuple

from ..level import BOX, FLOOR, GOAL, PLAYER, WALL, Kind, Level, Square
from ..messages import Message, Refusal
from ..report.contents import Measures, Squares, with_cells
from ..report.edits import neighbours
from ..report.measures import exact_measures, measures_of_result
from ..report.work import TURN, first_answer, limited
from ..search import Steps
from ..sokoban.board import Board

MOST_OFFERS = 3
DEFAULT_TURNS = 4000
"""For all the edits together. A turn is about a millisecond."""
LEAST_EDITS = 8
"""No edit may take more turns than would leave enough for so many."""

_MOVE_CODES = {WALL: "harder_move_wall", BOX: "harder_move_box", GOAL: "harder_move_goal"}


class HarderEdit(NamedTuple):
    level: Level
    """After the edit. It has a solution."""
    message: Message
    squares: Squares
    """The new wall, or where a piece is and where it goes."""
    measures: Measures


class HarderOffers(NamedTuple):
    before: Measures | None = None
    """Of the level as it is. None until it has been measured."""
    edits: tuple[HarderEdit, ...] = ()
    """The deepest first. Each is an edit of the level as it is."""
    tried: int = 0
    possible: int = 0
    """If the turns run out, fewer edits are tried than are possible."""


class _Tweak(NamedTuple):
    """An edit that is yet to be tried."""

    piece: int
    squares: Squares

    def applied_to(self, level: Level) -> Level:
        cells = bytearray(level.cells)
        for square in self.squares:
            cells[square] ^= self.piece
        return with_cells(level, cells)

    def message(self, level: Level) -> Message:
        where, to = level.places(self.squares[:1]), level.places(self.squares[-1:])
        if len(self.squares) == 1:
            return Message("harder_add_wall", where=where)
        return Message(_MOVE_CODES[self.piece], where=where, to=to)


def make_harder(
    level: Level, turns: int = DEFAULT_TURNS
) -> Generator[HarderOffers, None, HarderOffers]:
    """Yields the offers so far after each turn. Refuses a level without a known solution."""
    if level.problems:
        raise Refusal(level.problems[0].coded)
    if level.kind is not Kind.SOKOBAN:
        raise Refusal(Message("harder_needs_boxes"))
    search = _EditSearch(level, turns)
    for _ in search.run():
        yield search.offers
    return search.offers


class _EditSearch:
    def __init__(self, level: Level, turns: int) -> None:
        self._level, self._turns = level, turns
        self.offers = HarderOffers()

    def run(self) -> Steps[None]:
        before = yield from self._measure_original()
        tweaks = yield from _tweaks(self._level)
        # If the turns run out, those tried should be of all sorts and from all over the level.
        Random(0).shuffle(tweaks)
        self.offers = HarderOffers(before, possible=len(tweaks))
        yield from limited(self._try_all(tweaks, before), self._turns)

    def _measure_original(self) -> Steps[Measures]:
        level = self._level
        if exact := (yield from limited(exact_measures(level), self._turns)):
            return exact
        result = yield from limited(first_answer(level), self._turns)
        if result is None:
            raise Refusal(Message("undecided"))
        if result.solution is None:
            raise Refusal(result.coded)
        return measures_of_result(level, result)

    def _try_all(self, tweaks: list[_Tweak], before: Measures) -> Steps[None]:
        deeper: list[HarderEdit] = []
        for tried, tweak in enumerate(tweaks, 1):
            edited = tweak.applied_to(self._level)
            # Like is compared with like: a solution as found is often longer than need be.
            measuring = exact_measures(edited) if before.is_exact else _found_measures(edited)
            measures = yield from limited(measuring, self._turns // LEAST_EDITS)
            if measures and measures.depth > before.depth:
                deeper.append(HarderEdit(edited, tweak.message(edited), tweak.squares, measures))
                deeper = _deepest_apart(deeper)
            self.offers = self.offers._replace(edits=tuple(deeper), tried=tried)
            yield TURN


def _found_measures(level: Level) -> Steps[Measures | None]:
    result = yield from first_answer(level)
    return None if result.solution is None else measures_of_result(level, result)


def _deepest_apart(edits: list[HarderEdit]) -> list[HarderEdit]:
    """Edits that end on the same square tend to be one idea, so only the best of them is kept."""
    by_square: dict[Square, HarderEdit] = {}
    for edit in sorted(edits, key=lambda it: -it.measures.depth):
        by_square.setdefault(edit.squares[-1], edit)
    return list(by_square.values())[:MOST_OFFERS]


def _tweaks(level: Level) -> Steps[list[_Tweak]]:
    """A wall added, or a wall, box or goal moved by a square. Removing a wall deepens nothing."""
    board, cells = Board(level), level.cells
    floor = board.squares(board.floor)
    inside = set(floor)

    def is_inner_wall(square: Square) -> bool:
        around = list(neighbours(level, square))
        return len(around) == 4 and all(it in inside or cells[it] & WALL for it in around)

    tweaks = []
    for number, square in enumerate(floor, 1):
        is_bare = cells[square] == FLOOR
        if is_bare:
            tweaks.append(_Tweak(WALL, (square,)))
        for source in neighbours(level, square):
            if cells[source] & WALL and is_bare and is_inner_wall(source):
                tweaks.append(_Tweak(WALL, (source, square)))
            if cells[source] & BOX and not cells[square] & (BOX | PLAYER):
                tweaks.append(_Tweak(BOX, (source, square)))
            if cells[source] & GOAL and not cells[square] & GOAL:
                tweaks.append(_Tweak(GOAL, (source, square)))
        if number % 200 == 0:
            yield TURN
    return tweaks
