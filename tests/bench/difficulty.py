"""Spearman's rank correlation between the report's difficulty and a collection's own order."""

import argparse
from bisect import bisect_left, bisect_right
from pathlib import Path
from statistics import correlation
from time import process_time

import places  # noqa: F401

from solver import read
from solver.report.contents import DEFAULT_WORK, easiest_first
from solver.report.difficulty import difficulty
from solver.search import finish

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("levels", type=Path)
parser.add_argument("--work", type=int, default=DEFAULT_WORK)
args = parser.parse_args()

found = [finish(difficulty(level, args.work)) for level in read(args.levels.read_bytes())]
scores = list(map(easiest_first, found))
ordered = sorted(scores)
ranks = [(bisect_left(ordered, it) + bisect_right(ordered, it)) / 2 for it in scores]
print(f"rank correlation: {correlation(ranks, range(len(ranks))):.2f}")
print(f"{len(found)} levels, {found.count(None)} unrated and ranked last; {process_time():.0f} s")
