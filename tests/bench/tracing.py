"""Scores tracing on drawn photographs of mazes, or on a folder of labelled pictures.

A folder's `routes.jsonl` has a line for each picture: its `file` and, if it holds a maze, its
`start`, `exit`, `route` and `half_corridor`, in pixels. Each is traced unaided, and with its ends.
"""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path
from statistics import median
from time import process_time

import numpy as np

TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS.parent), str(TESTS)]

from skins.mazes import DrawnMaze, random_photo  # noqa: E402
from solver.pictures.files import decoded  # noqa: E402
from solver.pictures.traced import Corrections  # noqa: E402
from solver.pictures.tracing.tracer import Tracer  # noqa: E402
from solver.search import finish  # noqa: E402


def drawn(seeds):
    for seed in seeds:
        maze = random_photo(seed)
        yield f"seed {seed}", maze.encoded("bmp"), maze


def labelled(folder):
    for label in map(json.loads, (folder / "routes.jsonl").read_text().splitlines()):
        maze = None
        if "route" in label:
            maze = DrawnMaze(None, np.array(label["route"], float), label["half_corridor"])
        yield label["file"], (folder / label["file"]).read_bytes(), maze


def verdict(tracing, maze):
    if not tracing.route:
        return tracing.status.value if maze else f"holds no maze: {tracing.status.value}"
    return "right" if maze and maze.is_followed_by(tracing.route) else "WRONG"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument(
        "--seeds", type=int, nargs=2, default=(2000, 2200), metavar=("FIRST", "STOP")
    )
    args = parser.parse_args()
    counts, times = Counter(), []
    for name, content, maze in labelled(args.folder) if args.folder else drawn(range(*args.seeds)):
        tracer, began = Tracer(decoded(content)), process_time()
        verdicts = {"Unaided": verdict(finish(tracer.trace(Corrections())), maze)}
        times.append(process_time() - began)
        if maze:
            ends = Corrections(*map(tuple, maze.route[[0, -1]]))
            verdicts["With ends"] = verdict(finish(tracer.trace(ends)), maze)
        counts.update(verdicts.items())
        if set(verdicts.values()) != {"right"}:
            print(f"{name:36}{', '.join(verdicts.values())}", flush=True)
    print()
    for (way, said), count in sorted(counts.items()):
        print(f"{count:4}  {way}: {said}")
    print(f"Processor time, unaided: median {median(times):.2f} s, most {max(times):.2f} s")


if __name__ == "__main__":
    main()
