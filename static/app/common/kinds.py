"""Each kind of level answers the same questions, so that no caller asks which one it is."""

from __future__ import annotations

from typing import NamedTuple

from solver.drawing.thin_view import shown_steps
from solver.level import GOAL, PLAYER, Kind, Level
from solver.rules import length

from .mode_names import CODE, DRAW, PLAY, REVERSE, WATCH, ModeName
from .words import length_of, word


class Look(NamedTuple):
    player: str
    goal: str
    """The names of the pieces' pictures."""
    way_ahead: tuple[str, float]
    """The colour of a solution's line, and its width in squares."""
    has_bricks: bool


class LevelKind(NamedTuple):
    name: Kind
    modes: tuple[ModeName, ...]
    """A level opens in the first."""
    tools: tuple[str, ...]
    new_size: tuple[int, int]
    ends: int
    """Pieces that can be dragged whatever the tool, and that walls flow round."""
    has_boxes: bool
    """With boxes come dead positions and the optimiser. Without them, a solution is a path."""
    look: Look
    text_format: str
    rules: str
    how_by_touch: str
    how_by_keys: str
    no_solution: str
    no_solution_from_here: str
    """Codes in the catalogue."""

    @property
    def can_shorten(self) -> bool:
        return self.has_boxes

    @property
    def can_be_watched(self) -> bool:
        return WATCH in self.modes

    def length_of(self, level: Level, moves: str, cost: int | None, after: int = 0) -> str:
        pushes = length(moves, "pushes")[0] if self.has_boxes else None
        return length_of(shown_steps(level, len(moves), after), pushes, cost)

    def piece(self, name: str) -> str:
        return word(f"{'sokoban' if self.has_boxes else 'maze'}_{name}")


MAZE = LevelKind(
    name=Kind.MAZE,
    modes=(DRAW, PLAY, WATCH, CODE),
    tools=("wall", "floor", "player", "goal", "cost", "route"),
    new_size=(15, 11),
    ends=PLAYER | GOAL,
    has_boxes=False,
    look=Look("start", "exit", ("path", 0.26), has_bricks=False),
    text_format="text",
    rules="rules_maze",
    how_by_touch="trace_by_touch",
    how_by_keys="trace_by_keys",
    no_solution="no_exit_reached",
    no_solution_from_here="no_exit_reached",
)
SOKOBAN = LevelKind(
    name=Kind.SOKOBAN,
    modes=(PLAY, DRAW, WATCH, CODE, REVERSE),
    tools=("wall", "floor", "player", "goal", "box"),
    new_size=(9, 8),
    ends=0,
    has_boxes=True,
    look=Look("player-down", "goal", ("path-faint", 0.1), has_bricks=True),
    text_format="xsb",
    rules="rules_sokoban",
    how_by_touch="how_by_touch",
    how_by_keys="how_by_keys",
    no_solution="unsolvable",
    no_solution_from_here="dead_end",
)
OTHER = SOKOBAN._replace(name=Kind.OTHER, modes=(DRAW,))
KINDS = {kind.name: kind for kind in (MAZE, SOKOBAN, OTHER)}
