"""One tree of macro moves, which several views of it grow in turn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from heapq import heappop, heappush

from ...search import Steps
from ..bounds.assignment import NEVER
from .cells import (
    INHERITED,
    MOVE_BYTES,
    NODE_BYTES,
    VIEW_BYTES,
    Cell,
    Cells,
    TreeNode,
    turns_by_rank,
)
from .features import Features, Outlook
from .half import Half
from .leftovers import Leftovers
from .macro import MacroPosition
from .mover import BOX_SHIFT, MOVE_BITS, SIDE_BITS, SQUARE_MASK, Option
from .opening import Opening
from .packing import Packing
from .policy import Policy, joint_weight
from .repeats import Repeats

View = Callable[[Features], Cell]

# A move without a new square is a placeholder for a box's moves that are not listed yet.
# Its lowest bit says which: those that pack the box, or the rest.
PACKING_FIRST, THE_REST = range(2)

# These are added to the policy's weights.
STEP = 1
"""The weight of any move, even a forced one."""
PASSING_UP = 10
"""Extra weight for moving a box elsewhere when it could be packed."""

LEFTOVERS_TURNS, OPENING_TURNS = 2, 2

OUTLOOK_BYTES, OUTLOOK_INTS = 700, 14


class Tree:
    def __init__(
        self,
        half: Half,
        packing: Packing,
        policy: Policy,
        views: Sequence[View],
        opening: Opening | None = None,
    ) -> None:
        self._half, self._mover, self._packing, self._policy = half, half.mover, packing, policy
        self._views: list[tuple[View, Cells[MacroPosition]]] = [
            (view, Cells(turns_by_rank)) for view in views
        ]
        self._leftovers = Leftovers(half.mover)
        self._repeats: Repeats[MacroPosition] = Repeats(half.mover.progress)
        self._opening = opening
        self._outlooks: dict[MacroPosition, Outlook] = {}
        self._best_listed: dict[TreeNode[MacroPosition], int] = {}
        board = half.mover.board
        self._node_bytes = NODE_BYTES + OUTLOOK_BYTES + OUTLOOK_INTS * board.int_bytes
        self._node_bytes += VIEW_BYTES * (len(views) + 1)  # The leftovers are one more view.
        if opening:
            self._node_bytes += VIEW_BYTES
        if half.terrain.costs:
            self._node_bytes += 20 * board.boxes.bit_count()

    def grow(self, theirs: Half) -> Steps[MacroPosition | None]:
        """Grow until a position of the other half is reached (returned), or no move is left."""
        mover = self._mover
        for region in mover.first_regions:
            if (position := (mover.origins, region)) in theirs.reached:
                return position
            yield from self._enter(TreeNode(position))
        while True:
            yield from self._leftovers.learn()
            for cells in self._round():
                if not cells:  # Every view holds every node that has a move.
                    return None
                for parent in cells.turn():
                    if node := (yield from self._play(parent)):
                        if node.state in theirs.reached:
                            return node.state
                        break

    def _round(self) -> list[Cells[MacroPosition]]:
        turns = [cells for _, cells in self._views]
        if self._leftovers.cells:
            turns += [self._leftovers.cells] * LEFTOVERS_TURNS
        if self._opening:
            turns += [self._opening.cells] * OPENING_TURNS
        return turns

    def _play(self, parent: TreeNode[MacroPosition]) -> Steps[TreeNode[MacroPosition] | None]:
        """Play the node's lowest-weight move. Returns the child, unless it is known or dead."""
        move = heappop(parent.untried)
        if not move >> SIDE_BITS & SQUARE_MASK:
            yield from self._list_moves(parent, move)
            return None
        stage = self._outlooks[parent.state].features.unpacked
        if (due := self._repeats.admit(parent, move, stage)) is None:
            if self._mover.spend(4):
                yield self._mover.progress
            return None
        position = self._mover.after(parent.state[0], move)
        if self._mover.spend(20):
            yield self._mover.progress
        if position in self._outlooks or not (yield from self._half.is_alive(position)):
            return None
        node = TreeNode(position, parent, int(INHERITED * parent.weight) + (due >> MOVE_BITS))
        self._half.reached.setdefault(position, node)
        yield from self._enter(node)
        self._repeats.record(node, move, stage, self._outlooks[position].features.unpacked)
        return node

    def _enter(self, node: TreeNode[MacroPosition]) -> Steps[None]:
        """Measure a new node, give it a placeholder move for each box, and file it in each view."""
        mover = self._mover
        before = self._outlooks[node.parent.state] if node.parent else None
        now = Outlook(self._half.terrain, self._packing, node.state, before)
        self._outlooks[node.state], self._half.features[node.state] = now, now.features
        movable = now.movable & ~now.stage.placed if mover.board.is_vast else now.movable
        boxes = []
        if now.features.distance >= NEVER:  # Some box has no target left.
            movable = 0
        for weighed in self._policy.boxes(now, movable):
            boxes.append(weighed)
            if mover.spend(6):
                yield mover.progress
        joint = joint_weight([weight for weight, _ in boxes])
        node.untried = sorted(
            STEP + weight - joint << MOVE_BITS | box << BOX_SHIFT | PACKING_FIRST
            for weight, box in boxes
        )
        if self._opening:
            yield from self._opening.add(node, now)
        for view, cells in self._views:
            cells.add(node, view(now.features))
        self._leftovers.add(node, now.features)
        mover.progress.nodes += 1
        mover.progress.memory += self._node_bytes + MOVE_BYTES * len(boxes)
        if mover.board.is_vast:  # There, a position can have thousands of regions.
            mover.progress.memory += len(now.parts) * mover.board.int_bytes
        if mover.spend(150):
            yield mover.progress

    def _list_moves(self, node: TreeNode[MacroPosition], unlisted: int) -> Steps[None]:
        """Replace a box's placeholder by its real moves. Most boxes never get this far."""
        mover, now = self._mover, self._outlooks[node.state]
        box = 1 << (unlisted >> BOX_SHIFT & SQUARE_MASK) - 1
        moves = []
        for option in (yield from mover.options(box, node.state, now.parts)):
            for weighed in self._policy.moves(now, self._due(node, unlisted, option)):
                moves.append(weighed)
                if mover.spend(5):
                    yield mover.progress
        if not moves:
            return
        # If this box's best move is worse than an earlier box's, add half the difference.
        least = min(moves)[0]
        best = self._best_listed[node] = min(max(0, least), self._best_listed.get(node, NEVER))
        base = (unlisted >> MOVE_BITS) + max(0, least - best) // 2
        base -= joint_weight([weight for weight, _ in moves])
        for weight, move in moves:
            heappush(node.untried, base + weight << MOVE_BITS | move)
        mover.progress.memory += MOVE_BYTES * len(moves)

    def _due(self, node: TreeNode[MacroPosition], unlisted: int, option: Option) -> Option:
        """The moves to list now. If the box can be packed, its other moves are put off."""
        board, wanted = self._mover.board, self._outlooks[node.state].stage.wanted
        if option.squares & wanted and not unlisted & THE_REST:
            heappush(node.untried, unlisted + (PASSING_UP << MOVE_BITS) | THE_REST)
            return option.only(wanted)
        return option.only(~wanted & (board.around(option.box) if board.is_vast else board.floor))
