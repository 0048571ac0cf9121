"""The job that tells whether a Sokoban position is dead, and why."""

from __future__ import annotations

from collections.abc import Generator
from enum import StrEnum
from typing import NamedTuple

from solver import rules
from solver.level import Level, Square
from solver.status import Status

from .job import in_slices


class Cause(StrEnum):
    CORNER = "corner"
    NO_WAY = "no_way"
    """A box stands where no push leads to a goal."""
    SHUT_GOAL = "shut_goal"
    BLOCKING = "blocking"


class Diagnosis(NamedTuple):
    is_dead: bool
    """Proven so."""
    cause: Cause | None
    """None if no rule knows one."""
    at_fault: list[Square]


class Diagnose(NamedTuple):
    level: Level
    position: rules.Position

    def run(self) -> Generator[None, None, Diagnosis]:
        from .solving import status_of

        level = rules.level_at(self.level, self.position)
        if found := _dead_boxes(level):
            return found
        if (yield from status_of(level)) is not Status.UNSOLVABLE:
            return Diagnosis(False, None, [])
        goals = yield from in_slices(_shut_goals(level))
        return Diagnosis(True, Cause.SHUT_GOAL if goals else None, goals)


def _dead_boxes(level: Level) -> Diagnosis | None:
    from solver.sokoban.diagnosis import boxes_at_fault, dead_squares

    if not (boxes := boxes_at_fault(level)):
        return None
    if cornered := [box for box in boxes if box not in level.goals and _is_cornered(level, box)]:
        return Diagnosis(True, Cause.CORNER, cornered)
    if lost := sorted({*boxes} & {*dead_squares(level)}):
        return Diagnosis(True, Cause.NO_WAY, lost)
    return Diagnosis(True, Cause.BLOCKING, boxes)


def _is_cornered(level: Level, box: Square) -> bool:
    alone = rules.Position(box, frozenset())
    is_blocked = {way: not rules.play(level, way, alone).moves for way in "udlr"}
    return (is_blocked["u"] or is_blocked["d"]) and (is_blocked["l"] or is_blocked["r"])


def _shut_goals(level: Level) -> Generator[None, None, list[Square]]:
    from solver.report.faults import unreachable_goals
    from solver.sokoban.board import Board
    from solver.sokoban.bounds.lone_box import LoneBox

    board, goals = Board(level), []
    for found in unreachable_goals(level, board, LoneBox(board)):
        goals += sorted(found)
        yield None
    return goals
