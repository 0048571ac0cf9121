"""How many of a file's levels are solved in time, beside the textbook search."""

import argparse
from pathlib import Path

from places import PLACES

from solver import read, to_link

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("levels", type=Path)
parser.add_argument("--where", choices=PLACES, default="cpython")
parser.add_argument("--optimize", nargs="+", default=["moves", "pushes"])
parser.add_argument("--seconds", type=float, default=2)
parser.add_argument("--every", type=int, default=1, help="take every Nth level")
parser.add_argument("--no-textbook", action="store_true")
args = parser.parse_args()

links = dict(list(enumerate(map(to_link, read(args.levels.read_bytes())), 1))[:: args.every])
with PLACES[args.where]() as call:
    ours = {}
    for optimize in args.optimize:
        runs = {n: call("pushpath", link, optimize, args.seconds) for n, link in links.items()}
        ours[optimize] = runs
        missed = [number for number, run in runs.items() if not run[0]]
        print(f"{optimize}: {len(links) - len(missed)} of {len(links)}; missed", *missed)
        print(f"  the first level: {runs[1][1]:.2f} s", end="; ")
        print(f"longest slice: {max(run[3] for run in runs.values()):.2f} s", flush=True)
    print(f"peak memory: {call('peak_megabytes')} MB", flush=True)

    if not args.no_textbook:
        runs = {number: call("textbook", link, args.seconds) for number, link in links.items()}
        finished = [number for number, run in runs.items() if run[0]]
        print(f"textbook: {len(finished)} of {len(links)}; peak {call('peak_megabytes')} MB")
        if "moves" in ours:
            assert all(ours["moves"][number][2] == runs[number][2] for number in finished)
            slow, fast = (sum(side[n][1] for n in finished) for side in (runs, ours["moves"]))
            print(f"on those: {slow:.1f} s against {fast:.2f} s, {slow / fast:.0f} times as fast")
