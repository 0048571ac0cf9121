"""The policy: how likely a move is to be the next one of a solution.

It weighs the boxes first, and then the moves of one box. A weight is -10 ln(probability), so lower
is likelier. It is a sum of table entries, each looked up by a few small facts about the move.
`tests/bench/fit_policy.py` fits the entries to solutions.
"""

from __future__ import annotations

import json
import pkgutil
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import exp, log
from typing import NamedTuple

from ..board import Bitboard, bits
from ..deadlocks.freeze import Freeze
from .features import Outlook
from .macro import narrows
from .mover import Option
from .terrain import Terrain

Table = Mapping[tuple[int, ...], int]

# What a box stands on, or a move ends on.
FLOOR, TARGET, PLANNED = range(3)
# How a box parts the player's area: not at all, or the player is shut out of a nook, out of the
# smaller part, or out of the larger.
WHOLE, NOOK, SMALLER, LARGER = range(4)

NOOK_SQUARES = 3
CORRAL_SIZES, DISTANCES, LENGTHS = (2, 4, 10), (1, 2, 4, 8), (2, 3, 4, 6, 10)
GAINS = -2, -1, 0, 1, 2, 3
MOST_PATTERNS, PATTERN_BYTES = 10_000, 200


class Tables(NamedTuple):
    """Each table's key is built in `Policy.boxes`, `Policy.moves` or `Policy._weigh_pattern`."""

    # For a box: the squares around it, and its part in the position.
    leaves_axes: Table
    leaves_boxes: Table
    leaves_door: Table
    joins: Table
    follows: Table
    blocks: Table
    delivers: Table
    approach: Table
    frees: Table
    first_push: Table
    far: Table
    unmoved: Table
    # For a move: the squares around its end, and what it changes.
    finds_axes: Table
    finds_boxes: Table
    finds_door: Table
    choices: Table
    length: Table
    reach: Table
    parts: Table
    corral: Table
    enabled: Table
    nearer: Table
    bars: Table
    in_approach: Table
    on_origin: Table
    mobility: Table
    gain: Table


@cache
def fitted_tables(pulling: bool) -> Tables:
    """The tables of `fitted.json`. A key that is not in the file weighs 0."""
    content = pkgutil.get_data(__name__, "fitted.json")  # In the page, it lies in a zip.
    assert content is not None
    return tables_from(json.loads(content)["pulling" if pulling else "pushing"])


def tables_from(data: Mapping[str, Mapping[str, int]]) -> Tables:
    """From one direction's part of such a file, which writes the key (0, 1, 2) as "012"."""
    tables: dict[str, Table] = {}
    for name in Tables._fields:
        entries = data.get(name, {})
        weights = {tuple(map(int, digits)): weight for digits, weight in entries.items()}
        tables[name] = defaultdict(int, weights)
    return Tables(**tables)


def joint_weight(weights: Sequence[int]) -> int:
    """The weight of "any of these". Subtract it from each, and their chances add up to 1."""
    least = min(weights, default=0)
    return least - round(10 * log(sum([exp((least - it) / 10) for it in weights]) or 1))


def _few(squares: Bitboard) -> int:
    """The number of squares, counting no further than 2."""
    if not squares:
        return 0
    return 2 if squares & squares - 1 else 1


class Policy:
    def __init__(self, terrain: Terrain, tables: Tables) -> None:
        self._terrain, self._mover, self._tables = terrain, terrain.mover, tables
        self._board = board = terrain.mover.board
        self._is_frozen = Freeze(board).is_dead
        self._block = 7 | 5 << board.stride | 7 << 2 * board.stride
        self._leaving: dict[tuple[int, int], int] = {}
        self._finding: dict[tuple[int, int], int] = {}

    def boxes(self, now: Outlook, movable: Bitboard) -> Iterator[tuple[int, int]]:
        """Each box's weight and `bit_length`, from its surroundings alone."""
        board, mover, table, stage = self._board, self._mover, self._tables, now.stage
        free, hidden = board.floor ^ now.boxes, board.floor ^ now.boxes ^ now.region
        room = free & mover.live
        onto_target = mover.can_move_onto(room & mover.targets, now.region)
        onto_open = mover.can_move_onto(room & ~narrows(free, board.stride), now.region)
        onto_hidden = mover.can_move_onto(room & hidden, now.region)
        onto_own = mover.can_move_onto(room & now.region, now.region)
        fences = [(board.around(part), part.bit_count()) for part in now.parts[1:]]
        fence, by_approach = board.around(hidden), board.around(now.approaches)
        by_last, by_opened = board.block_around(now.vacated | now.arrived), board.around(now.opened)
        stuck = now.boxes & ~now.movable & ~stage.placed
        by_stuck, can_deliver = board.block_around(stuck), now.deliverable != 0
        padded, gained, costs = now.boxes << board.stride + 2, now.has_gained, self._terrain.costs
        for box in bits(movable):
            at = box.bit_length()
            kind = PLANNED if box & stage.placed else TARGET if box & mover.targets else FLOOR
            corrals = [size for around, size in fences if box & around] if box & fence else ()
            size = 1 + bisect(CORRAL_SIZES, sum(corrals)) if corrals else 0
            # 2: it has the shortest approach to a wanted square. 1: it has some approach.
            delivers = 2 if box & now.nearest else box & now.deliverable != 0
            # 3: it moved last. 2: it moved before that. 1: it is next to the last move.
            last = 3 if box == now.arrived else 2 if box == now.recent else box & by_last != 0
            distance = costs[at][now.assignment.goal_of(costs[at])] if now.assignment else 1
            if (local := self._leaving.get(key := (at, padded >> at & self._block))) is None:
                local = self._weigh_pattern(key, is_leaving=True)
            yield (
                local
                + table.joins[kind, size, len(corrals) > 1, can_deliver]
                + table.follows[gained, last, box & now.was_movable != 0, box & by_opened != 0]
                + table.blocks[kind, box & now.blockers != 0, box & stage.closing != 0, can_deliver]
                + table.delivers[kind, delivers, gained, box & now.was_deliverable != 0]
                + table.approach[kind, box & by_approach != 0, can_deliver, hidden != 0]
                + table.frees[kind, box & by_stuck != 0, box & onto_target != 0]
                + table.first_push[
                    box & fence != 0,
                    box & onto_open != 0,
                    box & onto_hidden != 0,
                    box & onto_own != 0,
                ]
                + table.far[kind, bisect(DISTANCES, distance), delivers != 0]
                + table.unmoved[kind, box & mover.origins != 0, gained, last == 3],
                at,
            )

    def moves(self, now: Outlook, option: Option) -> Iterator[tuple[int, int]]:
        """The box's moves with their weights, apart from those that freeze a box."""
        board, mover, table, terrain = self._board, self._mover, self._tables, self._terrain
        box, stage, start = option.box, now.stage, option.box.bit_length()
        others, hidden = now.boxes ^ box, board.floor ^ now.boxes ^ now.region
        kind = PLANNED if box & stage.placed else TARGET if box & mover.targets else FLOOR
        padded, touching = others << board.stride + 2, board.around(others)
        joins, area = min(len(now.parts) - option.regions, 2), option.area.bit_count()
        can_deliver, is_same = now.deliverable != 0, box == now.arrived
        choices = table.choices[
            min(option.squares.bit_count().bit_length(), 6), option.squares & stage.wanted != 0
        ]
        row, column = divmod(start - 1 + board.origin, board.stride)
        costs, reach = terrain.costs, terrain.choices.get(start, 0)
        goal = now.assignment.goal_of(costs[start]) if now.assignment else 0
        nearer, as_near = self._nearer(box, stage.wanted)
        is_unmoved, loose = box & mover.origins != 0, others & ~stage.placed
        was_mobile = loose & mover.can_move_onto(mover.live & ~now.boxes, now.region)
        room = mover.live & ~others
        for move, square, side in mover.moves(option):
            if square & touching and not mover.pulling and self._is_frozen(others | square):
                continue
            at = square.bit_length()
            end = PLANNED if square & stage.wanted else TARGET if square & mover.targets else FLOOR
            cut = WHOLE
            if shut := area - 1 - (inside := side.bit_count()):
                cut = NOOK if shut < NOOK_SQUARES else SMALLER if shut < inside else LARGER
            y, x = divmod(at - 1 + board.origin, board.stride)
            change = costs[at][goal] - costs[start][goal] if costs else 0
            # 3: it ends on its matched target. 2: nearer to that. 1: no further from it.
            assigned = 3 if costs and not costs[at][goal] else 2 if change < 0 else change == 0
            # 2: it ends nearer to a wanted square. 1: no further from one.
            wanted = 2 if square & nearer else square & as_near != 0
            bars = terrain.barred.get(at, 0) & others != 0
            mobile = mover.can_move_onto(room ^ square, side)
            freed, held = mobile & loose & ~was_mobile, was_mobile & ~mobile
            if (local := self._finding.get(key := (at, padded >> at & self._block))) is None:
                local = self._weigh_pattern(key, is_leaving=False)
            yield (
                local
                + choices
                + table.length[
                    end, bisect(LENGTHS, abs(y - row) + abs(x - column)), y == row or x == column
                ]
                + table.reach[kind, end, terrain.choices.get(at, 0) < reach]
                + table.parts[kind, end, cut]
                + table.corral[joins, cut, side & hidden != 0]
                + table.enabled[now.has_gained, is_same, square & now.opened != 0, end]
                + table.nearer[end, assigned, wanted]
                + table.bars[end, bars, square & now.shadow != 0, square & stage.closing != 0]
                + table.in_approach[
                    end, square & now.approaches != 0, can_deliver, box & now.deliverable != 0
                ]
                + table.on_origin[end, square & mover.origins != 0, is_unmoved, kind]
                + table.mobility[end, square & mobile != 0, _few(freed), _few(held)]
                + table.gain[end, kind, bisect(GAINS, change), can_deliver],
                move,
            )

    def _nearer(self, box: Bitboard, wanted: Bitboard) -> tuple[Bitboard, Bitboard]:
        """The squares that are nearer to a wanted one than the box is, and those as near."""
        back, floor = self._mover.step_back, self._board.floor
        nearer, as_near = 0, wanted
        while not as_near & box and as_near != nearer:
            nearer, as_near = as_near, as_near | back(as_near, floor)
        return nearer, as_near

    def _weigh_pattern(self, key: tuple[int, int], is_leaving: bool) -> int:
        """Weigh the 3 x 3 pattern around a square, and cache it.

        The key is the square's `bit_length`, and the boxes among its eight neighbours.
        """
        board, table, stride = self._board, self._tables, self._board.stride
        square, boxes = 1 << key[0] - 1, key[1] << key[0] >> stride + 2
        floor, free = board.floor, board.floor ^ boxes
        on_target = square & self._mover.targets != 0
        beside = (board.around(square) & boxes).bit_count()
        axes, neighbours, door = (
            (table.leaves_axes, table.leaves_boxes, table.leaves_door)
            if is_leaving
            else (table.finds_axes, table.finds_boxes, table.finds_door)
        )

        def open_axes(area: Bitboard) -> int:
            across, along = area << 1 & area >> 1, area << stride & area >> stride
            return (square & across != 0) + (square & along != 0)

        known = self._leaving if is_leaving else self._finding
        if len(known) > MOST_PATTERNS:
            self._mover.progress.memory -= len(known) * PATTERN_BYTES
            known.clear()
        self._mover.progress.memory += PATTERN_BYTES
        known[key] = (
            axes[on_target, open_axes(floor), open_axes(free)]
            + neighbours[on_target, min(beside, 2), min(boxes.bit_count() - beside, 2)]
            + door[
                on_target, square & self._terrain.doors != 0, square & narrows(free, stride) != 0
            ]
        )
        return known[key]
