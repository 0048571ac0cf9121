"""A textbook Sokoban search, as it looks at any step. Step n shows the nth position expanded."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from app.common.scene import DEAD_INK, FLOOR_INK, Scene, ground_of, inked
from app.common.words import length_of, listed, sentences, tell, word
from solver import rules
from solver.directions import BY_LETTER
from solver.lessons.methods import Method
from solver.lessons.trace import Expansion, Trace
from solver.rules import Position


class ChildView(NamedTuple):
    scene: Scene
    fate: str
    label: str


class SokobanReel(NamedTuple):
    trace: Trace

    @property
    def length(self) -> int:
        return self.trace.length

    def scene(self, step: int) -> Scene:
        level, solution = self.trace.level, self.trace.result.solution
        expansion = _expansion(self.trace, min(step, self.length))
        if expansion:
            moves, position = expansion.moves, expansion.position
        else:
            moves = (solution or "") if step >= self.length else ""
            position = rules.play(level, moves).position
        scene = self._scene(position, moves)
        scene.ahead = rules.squares_along(level, level.players[0], moves)
        return scene

    def caption(self, step: int) -> str:
        result, parts = self.trace.result, [word("expanded", n=min(step, self.length))]
        if step >= self.length and result.moves is not None:
            parts.append(length_of(result.moves, None))
        return word("caption", name=name_of(self.trace.method), counts=listed(parts))

    def children(self, step: int) -> list[ChildView]:
        expansion, children = _expansion(self.trace, min(step, self.length)), []
        for child in expansion.children if expansion else ():
            scene = self._scene(child.position, child.move)
            scene.faults = [] if child.box is None else [child.box]
            label = word("child", arrow=BY_LETTER[child.move].arrow, fate=tell(child.reason))
            children.append(ChildView(scene, child.fate, label))
        return children

    def details(self, step: int) -> str:
        """The position's numbers, and the counts so far."""
        trace, step = self.trace, min(step, self.length)
        expansion, totals = _expansion(trace, step), trace.totals(step)
        if not expansion:
            own = word("past_detail", n=trace.detailed) if step else ""
        elif expansion.h is None:
            own = word("at_depth", g=expansion.depth)
        elif trace.method.algorithm == "greedy":
            own = word("at_estimate", g=expansion.depth, h=expansion.h)
        else:
            own = word("at_sum", g=expansion.depth, h=expansion.h, f=expansion.depth + expansion.h)
        counts = word("totals", waiting=totals.waiting, seen=totals.seen, dead=totals.dead)
        return sentences([own, counts])

    def _scene(self, position: Position, moves: str) -> Scene:
        scene = Scene(self.trace.level, _ground(self.trace), [position.player], position.boxes)
        scene.facing = BY_LETTER[moves[-1:] or "d"].name
        return scene


def name_of(method: Method) -> str:
    name = word(f"name_{method.algorithm}")
    if method.dead_squares and method.frozen_boxes:
        return word("with_pruning", name=name)
    if method.dead_squares or method.frozen_boxes:
        return word("with_dead_squares" if method.dead_squares else "with_frozen_boxes", name=name)
    return name


@lru_cache(maxsize=2)
def _expansion(trace: Trace, step: int) -> Expansion | None:
    return trace.expansion(step - 1) if 0 < step <= trace.detailed else None


@lru_cache(maxsize=2)
def _ground(trace: Trace) -> bytes:
    """Dead squares show inside the walls only."""
    ground = ground_of(trace.level, True)
    return inked(ground, (at for at in trace.dead_squares if ground[at] == FLOOR_INK), DEAD_INK)
