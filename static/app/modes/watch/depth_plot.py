"""How many positions each search has expanded at each depth, as outlines in a box of 100 x 100."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from solver.lessons.trace import Trace

MOST_COLUMNS = 100


class Plot(NamedTuple):
    first: str = ""
    second: str = ""
    deepest: int = 0
    highest: int = 0
    """The scale is that of the searches' ends, so that it holds still while they grow."""


@lru_cache(maxsize=1)
def plot(traces: tuple[Trace, ...], step: int) -> Plot:
    if not traces:
        return Plot()
    depths, highest = _scale(traces)
    first, *others = (_outline(trace.by_depth(step), depths, highest) for trace in traces)
    return Plot(first, "".join(others), depths - 1, highest)


@lru_cache(maxsize=1)
def _scale(traces: tuple[Trace, ...]) -> tuple[int, int]:
    ends = [trace.by_depth(trace.length) or [0] for trace in traces]
    return max(map(len, ends)), max(1, *map(max, ends))


def _outline(counts: Sequence[int], depths: int, highest: int) -> str:
    """A column that stands for several depths is as high as the fullest of them."""
    per_column = ceil(depths / MOST_COLUMNS)
    columns = [max(counts[at : at + per_column]) for at in range(0, len(counts), per_column)]
    width = 100 * per_column / depths
    steps = "".join(f"V{100 - 100 * count / highest:.1f}h{width:.2f}" for count in columns)
    return f"M0 100{steps}V100"
