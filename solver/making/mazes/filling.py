"""Fill with a maze: complete a person's drawing, and keep every wall of theirs.

Their walls and route need not keep to the rooms on odd rows and columns, so the work is on squares.
All starts as rock. A square is dug only while it touches exactly one open square. The open squares
therefore stay a tree, in which the first way from start to exit is the only one.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from heapq import heappop, heappush
from math import dist
from random import Random

from ...level import GOAL, PLAYER, WALL, Kind, Level, Square
from ...messages import Message, Refusal
from ...search import Progress, Steps
from .carvers import backtracker, branch_out, carve
from .graph import NOWHERE, STEPS_PER_YIELD, RoomGraph, far_apart, pieces_of, way_to
from .square import room_rows

FORK_SHARE, WINDING = 0.2, 0.95
LEAST_OUTLINE = 0.1
"""An enclosed area with less than this share of the floor is a blob, and not an outline."""
LEAST_AREA = 3
"""Rooms that are worth a tunnel."""
PLANNED_COST, DOOR_COST, POST_COST = 1, 10_000, 100_000
"""What a tunnel pays for a square: it follows the planned corridors wherever it can."""


def fill_with_maze(level: Level, seed: int, route: Sequence[Square] = ()) -> Steps[Level]:
    """A `route` is squares in order. It becomes the only solution, and its ends the maze's.

    Without one, the level's ends stay, and those that it lacks are placed far apart.
    """
    if level.kind is not Kind.MAZE:
        raise Refusal(Message("fill_needs_maze"))
    rock = _Rock(level)
    way = [rock.index(square) for square in _checked(level, route)] if route else []
    marked = way or [rock.index(square) for square in _drawn_ends(level)]
    yield from rock.keep_to_outline(marked)
    if len(marked) < 2:
        marked = yield from rock.both_ends(marked)
        if level.goals:  # The one end that they drew is the exit.
            marked.reverse()
    start, exit = marked[0], marked[-1]

    random = Random(seed)
    areas = yield from pieces_of(rock.lattice())
    costs = yield from rock.plan(areas, random)
    rock.open(way or [start])
    if not way:
        way = [start, *(yield from rock.tunnel_to([exit], costs))]
        if way[-1] != exit:
            raise Refusal(Message("fill_sealed", where=level.places([rock.square(exit)])))
    # A narrow doorway of theirs may lie off the lattice. Dig through it while there is space.
    for area in areas:
        if len(area) >= LEAST_AREA:
            way += yield from rock.tunnel_to(area, costs)
            yield Progress()
    graph = RoomGraph(bytes(rock.free), rock.digs_from)
    yield from carve(branch_out(graph, way, FORK_SHARE, WINDING, random), rock.dig)
    return rock.to_level(start, exit)


def _drawn_ends(level: Level) -> list[Square]:
    starts, exits = level.players, sorted(level.goals)
    for squares in starts, exits:
        if len(squares) > 1 or any(level.cells[square] & WALL for square in squares):
            raise Refusal(Message("fill_ends", where=level.places(squares)))
    return starts + exits


def _checked(level: Level, route: Sequence[Square]) -> Sequence[Square]:
    if len(route) < 2 or not all(0 <= square < len(level.cells) for square in route):
        raise Refusal(Message("route_too_short"))
    walked: set[Square] = set()
    for number, square in enumerate(route):
        row, column = divmod(square, level.width)
        beside = {square - level.width, square + level.width}
        beside |= {
            row * level.width + it for it in (column - 1, column + 1) if 0 <= it < level.width
        }
        code = None
        if level.cells[square] & WALL:
            code = "route_hits_wall"
        elif square in walked or len(beside & walked) > 1:
            code = "route_touches_itself"
        elif number and route[number - 1] not in beside:
            code = "route_breaks"
        if code:
            raise Refusal(Message(code, where=level.places([square])))
        walked.add(square)
    is_backwards = level.cells[route[0]] & GOAL or level.cells[route[-1]] & PLAYER
    return route[::-1] if is_backwards else route


class _Rock:
    """The board with a margin of two squares, so that no dig needs a bounds check."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._stride = stride = level.width + 4
        self._offsets = 1, stride, -1, -stride
        self.free = bytearray(stride * (level.height + 4))
        """1 where the person left floor."""
        self._is_open = bytearray(len(self.free))
        self._cut_off: set[int] = set()
        """Squares from which a search found no tunnel. It is not tried again."""
        for row, cells in enumerate(level.rows()):
            first = self.index(row * level.width)
            self.free[first : first + level.width] = (not cell & WALL for cell in cells)

    def index(self, square: Square) -> int:
        row, column = divmod(square, self._level.width)
        return (row + 2) * self._stride + column + 2

    def square(self, index: int) -> Square:
        row, column = divmod(index, self._stride)
        return (row - 2) * self._level.width + column - 2

    def keep_to_outline(self, marked: list[int]) -> Steps[None]:
        """If the person drew an outline that holds the marked squares, the rest is not filled."""
        floor = self.free.copy()
        ends = marked[:1] + marked[-1:]
        for end in ends:  # An end in a gap of the outline closes it.
            floor[end] = 0
        for piece in (yield from pieces_of(RoomGraph(bytes(floor), self._beside))):
            if len(piece) < LEAST_OUTLINE * self.free.count(1):
                return
            inside = set(piece)
            holds_ends = all(inside.intersection(self._beside(end)) for end in ends)
            is_enclosed = all(self._from_edge(index) >= 2 for index in piece)
            if holds_ends and is_enclosed and inside.issuperset(marked[1:-1]):
                self.free = bytearray(len(floor))
                for index in *piece, *ends:
                    self.free[index] = 1
                return

    def both_ends(self, given: list[int]) -> Steps[list[int]]:
        """The given end, if there is one, comes first."""
        pieces = yield from pieces_of(RoomGraph(bytes(self.free), self._beside))
        piece = next((it for it in pieces if not given or given[0] in it), [])
        spots = {it: divmod(it, self._stride) for it in piece if self._is_room(it)}
        if len(spots) < 2:
            raise Refusal(Message("fill_no_space"))
        if not given:
            return list(far_apart(spots))
        here = divmod(given[0], self._stride)
        return [given[0], max(spots, key=lambda room: dist(spots[room], here))]

    def lattice(self) -> RoomGraph:
        """The free rooms, and the doors between them that the person left open."""
        free, offsets = self.free, self._offsets
        is_room = bytearray(len(free))
        for row in room_rows(self._level.width, self._level.height):
            first = self.index(row[0]) if row else 0
            rooms = slice(first, first + 2 * len(row), 2)
            is_room[rooms] = free[rooms]
        return RoomGraph(
            bytes(is_room), lambda room: [room + 2 * it for it in offsets if free[room + it]]
        )

    def plan(self, areas: list[list[int]], random: Random) -> Steps[dict[int, int]]:
        """The costs of the squares of a maze in each area. A tunnel along them winds."""
        costs: dict[int, int] = {}

        def open_door(room: int, other: int) -> None:
            costs[room] = costs[other] = costs[(room + other) // 2] = PLANNED_COST

        lattice = self.lattice()
        for area in areas:
            yield from carve(backtracker(lattice, area[0], random), open_door)
        return costs

    def tunnel_to(self, targets: list[int], costs: dict[int, int]) -> Steps[list[int]]:
        """Digs the cheapest tunnel from the open squares to a target, and gives its squares.

        None are dug if a target is open already, or if no tunnel keeps the open squares a tree.
        Dijkstra's search runs from the targets, so a small area costs little. A cheapest path
        never touches itself, as it would then have a short cut.
        """
        if any(self._is_open[index] for index in targets):
            return []
        parents = dict.fromkeys(targets, NOWHERE)
        waiting = [(0, index) for index in sorted(targets)]
        steps = 0
        while waiting:
            cost, index = heappop(waiting)
            if self._touching(index) == 1:
                tunnel = way_to(index, parents)[::-1]
                self.open(tunnel)
                return tunnel
            if self._touching(index) > 1 or index in self._cut_off:
                continue
            for ahead in self._beside(index):
                if self.free[ahead] and ahead not in parents:
                    parents[ahead] = index
                    heappush(waiting, (cost + (costs.get(ahead) or self._cost(ahead)), ahead))
            steps += 1
            if steps % STEPS_PER_YIELD == 0:
                yield Progress()
        self._cut_off.update(parents)
        return []

    def digs_from(self, index: int) -> list[int]:
        """The rooms that can be dug to from this open square, in one or two squares straight."""
        rooms = []
        for offset in self._offsets:
            near, far = index + offset, index + 2 * offset
            if not self.free[near] or self._is_open[near] or self._touching(near) != 1:
                continue
            if self._is_room(near):
                rooms.append(near)
            elif self.free[far] and self._is_room(far) and not self._touching(far):
                rooms.append(far)
        return rooms

    def dig(self, index: int, room: int) -> None:
        self._is_open[room] = 1
        if room - index not in self._offsets:
            self._is_open[(index + room) // 2] = 1

    def open(self, indices: list[int]) -> None:
        for index in indices:
            self._is_open[index] = 1

    def to_level(self, start: int, exit: int) -> Level:
        level = self._level
        cells = bytearray()
        for row, drawn in enumerate(level.rows()):
            first = self.index(row * level.width)
            squares = zip(drawn, self._is_open[first : first + level.width], strict=True)
            cells.extend(cell & ~(PLAYER | GOAL) if is_open else WALL for cell, is_open in squares)
        cells[self.square(start)] |= PLAYER
        cells[self.square(exit)] |= GOAL
        return replace(level, cells=bytes(cells), solutions=())

    def _beside(self, index: int) -> tuple[int, ...]:
        return index + 1, index + self._stride, index - 1, index - self._stride

    def _touching(self, index: int) -> int:
        """How many open squares are beside this one."""
        is_open, down = self._is_open, self._stride
        return (
            is_open[index + 1] + is_open[index - 1] + is_open[index + down] + is_open[index - down]
        )

    def _from_edge(self, index: int) -> int:
        row, column = divmod(self.square(index), self._level.width)
        return min(row, column, self._level.height - 1 - row, self._level.width - 1 - column)

    def _is_room(self, index: int) -> bool:
        row, column = divmod(index, self._stride)
        return row % 2 == column % 2 == 1 and self._from_edge(index) >= 1

    def _cost(self, index: int) -> int:
        row, column = divmod(index, self._stride)
        is_post = row % 2 == column % 2 == 0
        return POST_COST if is_post or self._from_edge(index) == 0 else DOOR_COST
