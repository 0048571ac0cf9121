"""The searches of reverse play: ways to walk and to pull, and where the two directions meet."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from app.common.positions import is_legal, solves
from app.jobs.job import in_slices
from app.state.line import Line
from solver import rules
from solver.directions import BY_LETTER, DIRECTIONS, offsets_of
from solver.level import Level, Square
from solver.rules import Position

from . import pulling


class FindWalk(NamedTuple):
    level: Level
    position: Position
    to: Square

    def run(self) -> Generator[None, None, str | None]:
        yield from ()
        return pulling.walk(self.level, self.position, self.to)


class FindPulls(NamedTuple):
    """For each square that one box can be pulled to, the moves with the fewest pulls."""

    level: Level
    position: Position
    box: Square

    def run(self) -> Generator[None, None, dict[Square, str]]:
        return in_slices(self._search())

    def _search(self) -> Generator[None, None, dict[Square, str]]:
        others = self.position.boxes - {self.box}
        queue = deque([(self.box, self.position.player, "")])
        seen: set[tuple[Square, Square]] = set()
        found: dict[Square, str] = {}
        while queue:
            box, player, moves = queue.popleft()
            for to, after, more in self._pulls(box, player, others | {box}):
                if (to, after) not in seen:
                    seen.add((to, after))
                    found.setdefault(to, moves + more)
                    queue.append((to, after, moves + more))
            yield None
        found.pop(self.box, None)
        return found

    def _pulls(
        self, box: Square, player: Square, boxes: frozenset[Square]
    ) -> Iterator[tuple[Square, Square, str]]:
        """Where one pull leaves the box and the player, and the moves for it."""
        level, sides = self.level, {}
        for way in DIRECTIONS:
            stand, pull = pulling.beside(level, box, way.letter), way.letter.upper()
            if stand is None or stand in boxes:
                continue
            if after := pulling.play(level, pull, Position(stand, boxes)):
                sides[stand] = after.player, pull
        for square, walk in pulling.flood(level, player, boxes):
            if square in sides:
                end, pull = sides.pop(square)
                yield square, end, walk + pull
            if not sides:
                return


class Stop(NamedTuple):
    """A line's position at its start, or just after a push or a pull."""

    step: int
    player: Square
    boxes: int
    """A bit for each square."""


class FindMeeting(NamedTuple):
    """The best solution that follows a forward line, and then the reverse line backwards.

    They meet where the boxes stand alike, and the player can walk from one's square to the other's.
    """

    level: Level
    forward: tuple[Line, ...]
    start: Square
    pulled: str

    def run(self) -> Generator[None, None, Line | None]:
        return in_slices(self._search())

    def _search(self) -> Generator[None, None, Line | None]:
        level, best = self.level, None
        pulls = self._pulls_by_boxes()
        for line in self.forward:
            for ahead in _forward_stops(level, line.moves):
                for behind, pushes in pulls.get(ahead.boxes, ()):
                    before = line.at(ahead.step)
                    if best is None or _rank(_finished(before, pushes)) < _rank(best):
                        joined = self._join(before, ahead, behind, pushes)
                        best = min(filter(None, (best, joined)), key=_rank, default=None)
                        yield None
            yield None
        is_proven = best and is_legal(level, best.moves) and solves(level, best.moves)
        return best if is_proven else None

    def _pulls_by_boxes(self) -> dict[int, list[tuple[Stop, str]]]:
        """Each stop of the reverse line, with the forward moves that finish from there."""
        finished = Stop(0, self.start, _bits(self.level.goals))
        found: dict[int, list[tuple[Stop, str]]] = {}
        first = 0
        for stop in _stops(self.level, finished, self.pulled, pulls=True):
            if stop.boxes == finished.boxes:  # A game ends the first time that it gets here.
                first = stop.step
            else:
                pushes = pulling.as_pushes(self.pulled[first : stop.step]).rstrip("lurd")
                found.setdefault(stop.boxes, []).append((stop, pushes))
        return found

    def _join(self, before: Line, ahead: Stop, behind: Stop, pushes: str) -> Line | None:
        boxes = frozenset(at for at, bit in enumerate(reversed(f"{ahead.boxes:b}")) if bit == "1")
        walk = pulling.walk(self.level, Position(ahead.player, boxes), behind.player)
        return None if walk is None else _finished(before, walk + pushes)


def _finished(before: Line, rest: str) -> Line:
    moves = before.made + rest
    return Line(moves, len(moves), None if before.is_own_work else before.borrowed, before.hints)


def _rank(solution: Line) -> tuple[bool, tuple[int, int]]:
    return not solution.is_own_work, rules.length(solution.moves, "moves")


def _bits(squares: Iterable[Square]) -> int:
    return sum(1 << square for square in squares)


@lru_cache(maxsize=64)
def _forward_stops(level: Level, moves: str) -> list[Stop]:
    """Kept, as the same lines are asked about after every pull."""
    if not is_legal(level, moves):
        return []
    return list(_stops(level, Stop(0, level.players[0], _bits(level.boxes)), moves, pulls=False))


def _stops(level: Level, first: Stop, moves: str, pulls: bool) -> Iterator[Stop]:
    offsets = offsets_of(BY_LETTER, level.width)
    _, player, boxes = first
    yield first
    for step, letter in enumerate(moves, 1):
        offset = offsets[letter]
        player += offset
        if letter.isupper():
            box = player - 2 * offset if pulls else player
            boxes ^= _bits([box, box + offset])
            yield Stop(step, player, boxes)
