"""Scores the reading of each picture in a folder against the board in NAME.xsb beside it.

A picture without such a file must be refused. Boards are compared where the player can get to.
"""

import argparse
import sys
from collections import Counter
from itertools import product
from pathlib import Path
from statistics import median
from time import process_time

TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS.parent), str(TESTS)]

from skins import reachable  # noqa: E402
from solver import ReadError, read  # noqa: E402
from solver.level import WALL  # noqa: E402
from solver.pictures.files import decoded  # noqa: E402
from solver.pictures.reading import read_picture  # noqa: E402
from solver.pictures.sighting import Sighting  # noqa: E402
from solver.search import finish  # noqa: E402

MOST_CORRECTIONS = 3
SUFFIXES = ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"


def wanted_cells(sighting, truth):
    """The true inside and its walls on the sighting's squares, placed where most of them agree."""
    inside = reachable(truth)
    ring = {(y + dy, x + dx) for y, x in inside for dy, dx in ((0, 1), (1, 0), (0, -1), (-1, 0))}
    height, width = (1 + max(point[axis] for point in inside) for axis in (0, 1))
    rows, columns = sighting.frame[4:]
    placings = [
        {
            (y + top) * columns + x + left: inside.get((y, x), WALL)
            for y, x in ring | set(inside)
            if 0 <= y + top < rows and 0 <= x + left < columns
        }
        for top, left in product(range(rows - height + 1), range(columns - width + 1))
    ]
    return max(placings, key=lambda it: len(it) - len(mistakes(sighting, it)), default=None)


def mistakes(sighting, wanted):
    return [square for square, cell in wanted.items() if sighting.cells[square] != cell]


def corrections(sighting, truth):
    """How many a person needs who always makes the most useful one. None if they need more."""
    if not (wanted := wanted_cells(sighting, truth)):
        return None
    for made in range(MOST_CORRECTIONS + 1):
        if not (wrong := mistakes(sighting, wanted)):
            return made
        renamed = (
            sighting.renamed(at, wanted[at], alike) for at in wrong for alike in (True, False)
        )
        sighting = min([sighting.swapped(), *renamed], key=lambda it: len(mistakes(it, wanted)))
    return None


def verdict(found, truth):
    if truth is None and found is None:
        return "rightly refused"
    if truth is None:
        return (
            "WRONGLY READ"
            if isinstance(found, Sighting)
            else f"no board, and read as a {type(found).__name__}"
        )
    if not isinstance(found, Sighting):
        return "REFUSED" if found is None else f"TAKEN FOR A {type(found).__name__}"
    warned = found.doubts or found.notes or found.question
    if found.level.players and reachable(found.level) == reachable(truth):
        return "exact, with a doubt" if warned else "exact"
    needed = corrections(found, truth)
    effort = f"corrections: {needed}" if needed is not None else "beyond three corrections"
    return f"wrong, {'with a doubt' if warned else 'WITHOUT A DOUBT'}, {effort}"


def score(path):
    board = path.with_suffix(".xsb")
    truth = read(board.read_text(encoding="utf-8"))[0] if board.exists() else None
    pixels, began = decoded(path.read_bytes()), process_time()
    try:
        found = finish(read_picture(pixels))
    except ReadError:
        found = None
    seconds = process_time() - began
    return verdict(found, truth), seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    paths = sorted(parser.parse_args().folder.iterdir())
    results = []
    for path in (path for path in paths if path.suffix.lower() in SUFFIXES):
        results.append(result := score(path))
        print(f"{path.name:44}{result[1]:5.2f} s  {result[0]}", flush=True)
    print()
    for said, count in sorted(Counter(said for said, _ in results).items()):
        print(f"{count:4}  {said}")
    if times := [seconds for _, seconds in results]:
        print(f"Processor time: median {median(times):.2f} s, most {max(times):.2f} s")


if __name__ == "__main__":
    main()
