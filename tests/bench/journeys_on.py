"""Takes the journeys of `tests/journeys.py` through each level of a file."""

import argparse
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT), str(ROOT / "static"), str(ROOT / "tests")]

from fakes import load_words  # noqa: E402
from journeys import JOURNEYS  # noqa: E402
from person import Person  # noqa: E402
from solver import read  # noqa: E402

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("levels", type=Path)
parser.add_argument("--level", type=int, nargs="+", help="only the levels with these numbers")
args = parser.parse_args()

load_words()
levels = read(args.levels.read_bytes())
numbers = args.level or range(1, len(levels) + 1)
failed = set()
for number in numbers:
    for journey in JOURNEYS:
        person = Person()
        try:
            person.open(levels[number - 1])
            journey(person)
        except AssertionError as error:
            failed.add(number)
            print(f"Level {number}, {journey.__name__}: {error}", flush=True)
print(f"{len(numbers) - len(failed)} of {len(numbers)} levels pass every journey.")
sys.exit(bool(failed))
