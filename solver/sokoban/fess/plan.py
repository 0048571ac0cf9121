"""The order in which to fill the goals, found backwards from the solved position.

A box that can be pulled to a square where a box starts is taken off the board. When none can, a
box is pulled aside. Reversed, these are the steps of packing and of parking.
"""

from __future__ import annotations

from enum import Enum, auto
from functools import cache
from heapq import heappop

from ...search import Steps
from ..board import Bitboard, bits, regions
from ..deadlocks.detector import Deadlocks
from .cells import MOVE_BYTES, NODE_BYTES, Cells, Node, equal_turns
from .mover import MOVE_BITS, Mover, Option

MOST_POSITIONS = 600

# A parking move's score, from its highest bits down: the boxes left on targets, the regions, and
# how little the boxes are spread, counted down from `MOST_SPREAD`.
ON_TARGETS_SHIFT, REGIONS_SHIFT = 40, 24
MOST_SPREAD = 1 << REGIONS_SHIFT - 1
UNADVISED = 1 << 60
"""The weight of any move but the best and the loosest. A score only breaks ties."""

Plan = list[Bitboard]
"""The squares that hold boxes after each step. Those of the first may be filled in any order."""

State = tuple[Bitboard, Bitboard, Bitboard]
"""The boxes, the player's region, and the starting squares that can still take a box."""


class Rule(Enum):
    MATCHED = auto()
    """Each starting square takes one box, so boxes that come by different doors are told apart."""
    ANY = auto()
    """A starting square takes any number, so an unlucky choice cannot spoil the plan."""


def find_plan(mover: Mover, rule: Rule) -> Steps[Plan]:
    """If none takes all boxes off the board, the one that leaves fewest."""
    planner = _Planner(mover, rule)
    for region in mover.last_regions[:MOST_POSITIONS]:
        if not planner.complete:
            yield from planner.visit(Node((mover.targets, region, mover.origins), None, 0))
    for _ in range(MOST_POSITIONS):
        if planner.complete or not planner.cells:
            break
        for parent in planner.cells.turn():
            move = heappop(parent.untried)
            weight = parent.weight + (move >> MOVE_BITS & UNADVISED)
            state = *mover.after(parent.state[0], move), parent.state[2]
            if state not in planner.seen and not (yield from planner.is_jammed(state)):
                yield from planner.visit(Node(state, parent, weight))
                break
    mover.progress.memory -= planner.memory
    return [state[0] for state in planner.best.path()]


class _Planner:
    def __init__(self, mover: Mover, rule: Rule) -> None:
        self._mover, self._rule = mover, rule
        self.cells: Cells[State] = Cells(equal_turns)
        self.seen: set[State] = set()
        self.best: Node[State] = Node((mover.targets, 0, 0), None, 0)
        self.complete = False
        self.memory = 0
        self._deadlocks = Deadlocks(mover.board, pulling=not mover.pulling)
        self._depth = mover.distances(mover.targets)
        self._from_start = mover.distances(mover.origins & ~mover.targets, reverse=True)
        board = mover.board
        reach = board.pulled_from if mover.pulling else board.pushed_from
        counted = 0 if board.is_wide else mover.targets
        self._demand = cache(
            lambda square: counted and (reach(square, board.floor) & counted).bit_count()
        )

    def visit(self, node: Node[State]) -> Steps[None]:
        """Take off every box that can go, then offer the moves that pull one aside."""
        mover = self._mover
        while node.state not in self.seen:
            self.seen.add(node.state)
            self._hold(NODE_BYTES + 3 * mover.board.int_bytes)
            boxes, region, unused = node.state
            self.complete = not boxes & ~unused and region & sum(mover.first_regions) != 0
            if self.complete or boxes.bit_count() < self.best.state[0].bit_count():
                self.best = node
            if self.complete:
                return
            parts = list(regions(mover.board.floor ^ boxes, mover.board.stride))
            options = []
            if mover.board.is_wide and (sinks := unused & ~mover.targets):
                options = yield from mover.first_options(
                    boxes, (boxes, region), sinks, self._from_start, True
                )
            if not (options or mover.board.is_vast):
                options = yield from mover.options(boxes, (boxes, region), parts, reverse=True)
            if removal := self._removal(options, boxes, unused):
                node = Node(removal, node, node.weight)
            else:
                yield from self._offer_parking(node, options, len(parts))

    def is_jammed(self, state: State) -> Steps[bool]:
        """Other boxes could still go after such a move, so it would look like progress."""
        deadlocks = self._deadlocks
        work, memory = deadlocks.work, deadlocks.memory
        is_jammed = deadlocks.is_jammed(*state[:2])
        self._hold(deadlocks.memory - memory)
        yield from self._mover.pay(30 + deadlocks.work - work)
        return is_jammed

    def _hold(self, size: int) -> None:
        self.memory += size
        self._mover.progress.memory += size

    def _removal(self, options: list[Option], boxes: Bitboard, unused: Bitboard) -> State | None:
        """The box that frees most and is nearest to the start goes first, so it is packed last."""
        outside = unused & ~self._mover.targets
        if not outside:  # The boxes that remain started on targets, though maybe not on these.
            options = [option for option in options if not option.box & unused]
        sinks = outside or unused & ~boxes
        able = [option for option in options if option.squares & sinks]
        if not able:
            return None
        option = min(able, key=lambda it: (it.regions, self._from_start[it.box.bit_length()]))
        if self._rule is Rule.MATCHED or not outside:
            # The square that is of use to fewest other targets, and then the farthest.
            unused ^= min(
                bits(option.squares & sinks),
                key=lambda square: (self._demand(square), -self._depth[square.bit_length()]),
            )
        return boxes ^ option.box, option.area, unused

    def _offer_parking(self, node: Node[State], options: list[Option], parts: int) -> Steps[None]:
        mover, depth, boxes = self._mover, self._depth, node.state[0]
        on_targets = (boxes & mover.targets).bit_count()
        spread = sum(depth[box.bit_length()] for box in bits(boxes))
        scored = []
        for option in options:
            left = on_targets - (option.box & mover.targets != 0)
            rest = spread - depth[option.box.bit_length()]
            for move, square, side in mover.moves(option):
                count = mover.regions_after(option, square, side)
                looseness = count << REGIONS_SHIFT | MOST_SPREAD - rest - depth[square.bit_length()]
                score = left + (square & mover.targets != 0) << ON_TARGETS_SHIFT | looseness
                scored.append((looseness, score << MOVE_BITS | move))
                if mover.spend(4):
                    yield mover.progress
        moves = [move for _, move in scored]
        advised = (min(moves), min(scored)[1]) if moves else ()
        features = boxes.bit_count(), on_targets, parts
        node.untried = sorted(it if it in advised else it | UNADVISED << MOVE_BITS for it in moves)
        self.cells.add(node, features)
        self._hold(MOVE_BYTES * len(moves))
        mover.progress.nodes += 1
