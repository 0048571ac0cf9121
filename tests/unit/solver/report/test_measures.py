"""The measures of depth, held against a plain search over single steps."""

from heapq import heappop, heappush

from hypothesis import given, settings

import reference
from boards import board, sokoban_levels
from solver.report import measures
from solver.report.difficulty import difficulty
from solver.report.measures import exact_measures
from solver.search import finish

TWO_TURNS = """
    #######
    #     #
    #@$   #
    ###   #
    #.    #
    #######
"""


def least(level, counts):
    """The least number of pushes for which counts(last, push) holds. A push is (from, to)."""
    puzzle = reference.Puzzle(level)
    queue, seen = [(0, 0, puzzle.start, None)], set()
    while queue:
        total, _, state, last = heappop(queue)
        if puzzle.is_solved(state):
            return total
        if (state, last) in seen:
            continue
        seen.add((state, last))
        for number, (letter, after) in enumerate(puzzle.moves(state)):
            push = (after[0], *(after[1] - state[1])) if letter.isupper() else None
            cost = counts(last, push) if push else 0
            heappush(queue, (total + cost, 4 * len(seen) + number, after, push or last))
    return None


def changes_box(last, push):
    return last is not None and last[1] != push[0]


def begins_line(last, push):
    if last is None or changes_box(last, push):
        return True
    return any(b - a != c - b for a, b, c in zip(last[0], *push, strict=True))


@settings(max_examples=60)
@given(sokoban_levels(side=4))
def test_exact_measures_are_the_least_of_any_solution(level):
    found, pushes = finish(exact_measures(level)), reference.fewest_pushes(level)
    if pushes is None:
        assert found is None
    else:
        assert found[:3] == (least(level, changes_box), least(level, begins_line), pushes)


def test_a_small_level_is_rated_by_all_its_positions():
    level = board(TWO_TURNS)
    found = finish(exact_measures(level))
    assert (found.changes, found.lines, found.is_exact) == (0, 3, True)
    assert finish(difficulty(level)) == (found.score, found.message)


def test_a_level_with_too_many_positions_is_rated_by_the_solution_found(monkeypatch):
    monkeypatch.setattr(measures, "MOST_POSITIONS", 2)
    message = finish(difficulty(board("########\n#.$@$ .#\n########"))).message
    assert "the first solution found has 1 change of box and 2 straight runs" in str(message)
