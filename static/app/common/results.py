"""What the page says about a search's result, or about a level that is not ready for one."""

from __future__ import annotations

from solver.level import Level
from solver.search import Result, Status

from .kinds import KINDS
from .words import length_of, sentences, tell, word


def is_from_picture(level: Level) -> bool:
    return level.doubt is not None and level.basis.is_from_picture


def blames_the_reading(result: Result) -> bool:
    """Whether a board without a solution may have one if it is read another way."""
    return result.is_solvable_otherwise


def problems_of(level: Level) -> str:
    return tell(*(problem.coded for problem in level.problems))


def describe(level: Level, result: Result, base: str = "") -> str:
    """`base` is the moves to the position that the search started from."""
    kind = KINDS[level.kind]
    if blames_the_reading(result):
        return tell(result.coded)
    work = word("maze_work", n=result.nodes) if result.nodes and not kind.has_boxes else ""
    if result.status is Status.UNSOLVABLE:
        parts = [word(kind.no_solution_from_here if base else kind.no_solution), work]
        if is_from_picture(level):
            parts += [word("picture_doubt"), word("picture_dead")]
        return sentences(parts)
    if result.moves is None:
        return tell(result.coded)
    length = length_of(result.moves, result.pushes, result.cost)
    parts = [word(f"proven_{result.optimal or 'nothing'}", length=length), work]
    if result.cost is not None and result.optimal != "cost":
        parts.append(word("search_ignores_costs"))
    return sentences(parts)
