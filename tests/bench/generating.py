"""How long the Sokoban generator takes, and how many of its levels pass the gate."""

import argparse
from datetime import date, timedelta
from resource import RUSAGE_SELF, getrusage
from statistics import median
from time import process_time

import places  # noqa: F401

from solver.making.difficulties import DIFFICULTIES
from solver.making.sokoban import daily_sokoban, generate_sokoban
from solver.making.warehouses import gate
from solver.report.measures import exact_measures, whole_graph
from solver.search import finish


def measure(name, makings):
    seconds, changes, passed = [], [], 0
    for making in makings:
        began = process_time()
        level = finish(making)
        seconds.append(process_time() - began)
        if graph := finish(whole_graph(level)):
            changes.append(finish(exact_measures(level)).changes)
            passed += gate.passes(graph.plan, changes[-1], finish(gate.inspect(graph)))
    depth = f", {median(changes)} changes, {passed} of {len(changes)} pass" if changes else ""
    print(f"{name}: median {median(seconds):.1f} s, longest {max(seconds):.1f} s{depth}")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seeds", type=int, default=5)
seeds = range(parser.parse_args().seeds)

for boxes in 2, 3, 4:
    for name in DIFFICULTIES:
        measure(f"{boxes} boxes, {name}", (generate_sokoban(9, 9, boxes, name, it) for it in seeds))
days = (date(2027, 1, 1) + timedelta(days) for days in range(4 * len(seeds)))
measure("puzzle of the day", map(daily_sokoban, days))
measure("24 x 24, 12 boxes, hard", (generate_sokoban(24, 24, 12, "hard", it) for it in seeds))
print(f"peak memory: {getrusage(RUSAGE_SELF).ru_maxrss // 1024} MB")
