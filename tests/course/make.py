"""Makes the course. `docs/course.md` describes the steps.

python3 tests/course/make.py candidates FOLDER PACK FIRST_SEED COUNT
python3 tests/course/make.py build FOLDER
"""

import argparse
import json
import sys
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path
from random import Random
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from solver import Collection, read, solve, write  # noqa: E402
from solver.making.sokoban import level_like  # noqa: E402
from solver.making.warehouses import gate  # noqa: E402
from solver.making.warehouses.profiles import draw_profile  # noqa: E402
from solver.messages import Refusal  # noqa: E402
from solver.report.measures import exact_measures, whole_graph  # noqa: E402
from solver.search import finish  # noqa: E402
from solver.sokoban.board import Board  # noqa: E402

CHOSEN = Path(__file__).with_name("chosen.json")
"""For each pack, the seeds of its levels."""
FIRST_PACK = "1-first-steps"
COMPACT_SEEDS, ROOMY_SEEDS = range(1000, 2000), range(2000, 3000)
"""Most rooms are of middling size, and sprawl. A course needs these two sorts as well."""
MOST_OVERLAP = 0.9
ABOUT = "These levels are generated and model-chosen. Their grades have not been tried on people."


class Pack(NamedTuple):
    title: str
    changes: range
    """The fewest box changes that its levels may have."""
    aims: list[tuple[int, int, int]]
    """Boxes, box changes and work. A candidate draws one of them."""


PACKS = {
    FIRST_PACK: Pack(
        "First steps",
        range(4),
        [(1, 0, 30_000), (1, 0, 30_000), *((2, n, 50_000) for n in (1, 1, 2, 3))],
    ),
    "2-easy": Pack(
        "Easy",
        range(3, 6),
        [(2, n, 300_000) for n in (3, 3, 4, 5)] + [(3, n, 450_000) for n in (4, 4, 5)],
    ),
    "3-medium": Pack(
        "Medium",
        range(5, 9),
        [(3, n, 600_000) for n in (5, 6, 6, 7, 8)] + [(4, n, 1_000_000) for n in (5, 6, 7, 8)],
    ),
    "4-hard": Pack(
        "Hard",
        range(8, 13),
        [(3, n, 900_000) for n in (8, 9, 10)] + [(4, n, 1_400_000) for n in (9, 9, 10, 11, 12)],
    ),
    "5-expert": Pack("Expert", range(13, 100), [(4, n, 2_200_000) for n in (13, 14, 15, 16, 18)]),
}


def candidate(pack, seed):
    random = Random(f"{pack} {seed}")
    boxes, changes, work = random.choice(PACKS[pack].aims)
    width, height = (9, 8) if seed in COMPACT_SEEDS else (15, 12)
    profile = draw_profile(random, width, height, boxes, changes)
    if pack == FIRST_PACK:
        profile = as_first_step(profile, random)
    if seed in ROOMY_SEEDS:
        room = profile.room._replace(floor=random.randint(42, 54))
        profile = profile._replace(room=room, lines=12 + changes, pushes=30 + 2 * changes)
    return replace(finish(level_like(profile, random, work)), title=str(seed))


def as_first_step(profile, random):
    """Small and short, so that one idea is all there is to see."""
    lines = profile.changes + random.randint(1, 4)
    pushes = lines + random.randint(1, 5)
    room = profile.room._replace(floor=6 + pushes + random.randint(0, 8))
    return profile._replace(room=room, lines=lines, pushes=pushes)


def add_candidates(folder, pack, seeds):
    """Each is written as it comes, with its seed as its title."""
    for seed in seeds:
        try:
            level = candidate(pack, seed)
        except Refusal:
            continue
        with (folder / f"{pack}.sok").open("a", encoding="utf-8") as file:
            print(write(Collection((level,)), "sok"), file=file)


def build(folder):
    """A chosen level that is not among the folder's candidates is made again from its seed."""
    course = []
    for pack, seeds in json.loads(CHOSEN.read_bytes()).items():
        file, title = folder / f"{pack}.sok", PACKS[pack].title
        made = {level.title: level for level in read(file.read_bytes())} if file.exists() else {}
        chosen = [made.get(str(seed)) or candidate(pack, seed) for seed in seeds]
        chosen.sort(key=lambda level: checked_measures(level, pack).score)
        levels = tuple(
            replace(level, title=f"{title} {number}", solutions=(shortest_solution(level),))
            for number, level in enumerate(chosen, 1)
        )
        course += levels
        text = write(Collection(levels, title, "", ABOUT), "sok")
        (ROOT / f"static/levels/course/{pack}.sok").write_text(text, encoding="utf-8")
    check_rooms_differ(course)


def check_rooms_differ(levels):
    """However they are turned, and shifted by a square."""
    rooms = [(level.title, turned_floors(level)) for level in levels]
    for (title, (floor, *_)), (other_title, others) in combinations(rooms, 2):
        for down, right in product((-1, 0, 1), repeat=2):
            shifted = {(row + down, column + right) for row, column in floor}
            overlap = max(len(shifted & other) / len(shifted | other) for other in others)
            assert overlap < MOST_OVERLAP, f"{title} is too like {other_title}"


def turned_floors(level):
    board = Board(level)
    points = [divmod(square, level.width) for square in board.squares(board.floor)]
    floors = []
    for _ in range(4):
        points = [(column, -row) for row, column in points]
        for image in points, [(row, -column) for row, column in points]:
            top, left = map(min, zip(*image, strict=True))
            floors.append({(row - top, column - left) for row, column in image})
    return floors


def checked_measures(level, pack):
    measures = finish(exact_measures(level))
    assert measures.changes in PACKS[pack].changes, f"seed {level.title} does not fit {pack}"
    if pack != FIRST_PACK:
        graph = finish(whole_graph(level))
        passes = gate.passes(graph.plan, measures.changes, finish(gate.inspect(graph)))
        assert passes, f"seed {level.title} of {pack} fails the gate"
    return measures


def shortest_solution(level):
    result = solve(level, time_limit=0)
    assert result.optimal == "moves"
    return result.solution


def main():
    parser = argparse.ArgumentParser(description="Makes the course.")
    commands = parser.add_subparsers(dest="command", required=True)
    candidates = commands.add_parser("candidates", help="add levels to FOLDER/PACK.sok")
    candidates.add_argument("folder", type=Path)
    candidates.add_argument("pack", choices=PACKS)
    candidates.add_argument("first_seed", type=int)
    candidates.add_argument("count", type=int)
    commands.add_parser("build", help="write the chosen levels").add_argument("folder", type=Path)
    args = parser.parse_args()
    if args.command == "build":
        build(args.folder)
    else:
        args.folder.mkdir(parents=True, exist_ok=True)
        add_candidates(args.folder, args.pack, range(args.first_seed, args.first_seed + args.count))


if __name__ == "__main__":
    main()
