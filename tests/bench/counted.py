"""Runs the feature search for a number of turns. Turns are counted work, so the result repeats."""

from itertools import islice
from unittest.mock import patch

from solver.sokoban.fess import feature_search
from solver.sokoban.fess.policy import tables_from
from solver.sokoban.fess.styles import styles_for


def find_solution(board, most_turns, styles=None):
    """A solution or None, and the turns that were spent."""
    search = feature_search.feature_search(board, styles or styles_for(board, lane=0))
    for turns, progress in enumerate(islice(search, most_turns), 1):
        if progress.answer:
            return progress.answer.solution, turns
    return None, most_turns


def with_weights(weights):
    """Within this context, the search has these weights, in the form of `fitted.json`."""

    def tables(pulling):
        return tables_from(weights.get("pulling" if pulling else "pushing", {}))

    return patch.object(feature_search, "fitted_tables", tables)
