"""What each part of the feature search is worth: run a level file without it, by counted work.

Only levels that are neither easy nor out of reach can tell, so a first run picks those. The parts
are measured on turned copies, or the whole search would keep the luck for which they were picked.
"""

import argparse
import gc
import json
import sys
from math import exp, inf, log, sqrt
from pathlib import Path
from statistics import mean, stdev
from unittest.mock import patch

TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS.parent), str(TESTS), str(TESTS.parent / "static")]

from app.common.drawing import mirror, rotate  # noqa: E402
from bench.counted import find_solution, with_weights  # noqa: E402
from solver import read  # noqa: E402
from solver.sokoban.board import Board  # noqa: E402
from solver.sokoban.fess import features, leftovers, repeats, styles  # noqa: E402


def without_style(style):
    return patch.object(styles, "STYLES", tuple(it for it in styles.STYLES if it is not style))


def without_view(view):
    kept = {
        name: tuple(it for it in getattr(styles, name) if it is not view)
        for name in ("PUSHING_VIEWS", "PULLING_VIEWS")
    }
    return patch.multiple(styles, **kept)


def without_feature(name):
    real = features.Features
    return patch.object(features, "Features", lambda **values: real(**values | {name: 0}))


def name_of(style):
    words = ["greedy" if style.is_greedy else "tree", "pulling" if style.pulling else "pushing"]
    if style.is_relay:
        words.append("relay")
    return "-".join(words)


def removals():
    """Each part's name, and a context in which the search lacks it."""
    views = dict.fromkeys(styles.PUSHING_VIEWS + styles.PULLING_VIEWS)
    return {
        **{name_of(style): without_style(style) for style in styles.STYLES},
        **{view.__name__: without_view(view) for view in views},
        **{name: without_feature(name) for name in features.Features._fields},
        "leftovers": patch.object(leftovers, "FIRST_STALL", inf),
        "repeats": patch.object(repeats, "DELAY", 0),
        "policy": with_weights({}),
    }


def is_telling(level, easy, turns):
    solution, spent = find_solution(Board(level), turns)
    return solution is not None and spent > easy


def summary(results, whole):
    """Work is a geometric mean of ratios to the whole search, with its standard error."""
    solved = sum(solution is not None for solution, _ in results)
    logs = [log(turns / usual) for (_, turns), (_, usual) in zip(results, whole, strict=True)]
    ratio, error = exp(mean(logs)), stdev(logs) / sqrt(len(logs))
    return f"{solved} of {len(results)} solved, {ratio:.2f} ± {ratio * error:.2f} times the work"


def main(arguments=None):
    parts = removals()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--first", type=int, default=1, help="the first level to take")
    parser.add_argument("--every", type=int, default=1, help="take every Nth level")
    parser.add_argument("--turns", type=int, default=4000, help="for each level; about 1 ms each")
    parser.add_argument("--easy", type=int, default=150, help="skip levels solved in so many turns")
    parser.add_argument("--without", nargs="*", choices=parts, default=list(parts))
    parser.add_argument("--weights", type=Path, help="also try this file in place of fitted.json")
    args = parser.parse_args(arguments)

    levels = read(args.file.read_bytes())[args.first - 1 :: args.every]
    copies = [Board(rotate(mirror(it))) for it in levels if is_telling(it, args.easy, args.turns)]
    if len(copies) < 2:
        sys.exit("Fewer than two levels are solved within --turns, but not within --easy.")
    whole = [find_solution(board, args.turns) for board in copies]
    print(f"the whole search: {summary(whole, whole)}", flush=True)
    runs = {f"without {name}": parts[name] for name in args.without}
    if args.weights:
        runs[f"with {args.weights.name}"] = with_weights(json.loads(args.weights.read_bytes()))
    for name, context in runs.items():
        with context:
            results = [find_solution(board, args.turns) for board in copies]
        print(f"{name}: {summary(results, whole)}", flush=True)


if __name__ == "__main__":
    gc.set_threshold(100_000)  # The solver's driver turns the collector off.
    main()
