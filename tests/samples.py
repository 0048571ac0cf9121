"""Random boards that many property tests share. Each is drawn once, and solved by the oracle once.

Hypothesis cannot shrink these boards, so drawing them again for each test would only cost time.
"""

from functools import cache, wraps
from inspect import signature

from hypothesis import given, settings

import reference
from boards import sokoban_levels
from solver.sokoban.board import Board

fewest_moves = cache(reference.fewest_moves)
fewest_pushes = cache(reference.fewest_pushes)

CROWDED_BOARDS = sokoban_levels(side=4, most_boxes=4)
ROOMY_BOARDS = sokoban_levels()
UNSOLVED_BOARDS = CROWDED_BOARDS.filter(
    lambda level: level.boxes != level.goals and not Board(level).walled_off
)
"""Those that the portfolio would hand to a search."""


@cache
def drawn(strategy, count):
    examples = []

    @settings(max_examples=count)
    @given(strategy)
    def collect(example):
        examples.append(example)

    collect()
    return examples


def for_each(strategy, count=300):
    """Like `given`, for a test's last parameter."""

    def decorate(test):
        *others, last = signature(test).parameters.values()

        @wraps(test)
        def run(**arguments):
            for example in drawn(strategy, count):
                try:
                    test(**arguments, **{last.name: example})
                except Exception as error:
                    error.add_note(f"With {last.name}={example!r}")
                    raise

        run.__signature__ = signature(test).replace(parameters=others)
        return run

    return decorate
