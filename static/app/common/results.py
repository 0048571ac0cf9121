"""What the page says about a search's result, or about a level that is not ready for one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solver.level import Level
from solver.status import Status

from .kinds import KINDS
from .words import length_of, sentences, tell, word

if TYPE_CHECKING:
    from solver.search import Result


def is_from_picture(level: Level) -> bool:
    return level.doubt is not None and level.basis.is_from_picture


def blames_the_reading(result: Result) -> bool:
    """Whether a board without a solution may have one if it is read another way."""
    return result.is_solvable_otherwise


def problems_of(level: Level) -> str:
    return tell(*(problem.coded for problem in level.problems))


def no_solution(level: Level, base: str) -> str:
    """`base` is the moves to the position. A screenshot, too, shows a game that is under way."""
    kind = KINDS[level.kind]
    return word(kind.no_solution_from_here if base or is_from_picture(level) else kind.no_solution)


def describe(level: Level, result: Result, base: str = "") -> str:
    if blames_the_reading(result):
        return tell(result.coded)
    if result.status is Status.UNSOLVABLE:
        doubts = [word("picture_doubt"), word("picture_dead")] if is_from_picture(level) else []
        return sentences([no_solution(level, base), *doubts])
    if result.moves is None:
        return tell(result.coded)
    length = length_of(result.moves, result.pushes, result.cost)
    parts = [word(f"proven_{result.optimal or 'nothing'}", length=length)]
    if result.cost is not None and result.optimal != "cost":
        parts.append(word("search_ignores_costs"))
    return sentences(parts)
