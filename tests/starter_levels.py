"""Makes `static/levels/starter.sok` anew: `python3 tests/starter_levels.py`."""

import sys
from dataclasses import replace
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from solver import Collection, solve, write  # noqa: E402
from solver.making.sokoban import generate_sokoban, hardness  # noqa: E402
from solver.search import finish  # noqa: E402

# How many levels, then their size, boxes and difficulty.
RECIPES = [
    (3, 7, 6, 1, "easy"),
    (5, 7, 7, 2, "easy"),
    (6, 8, 7, 2, "medium"),
    (6, 8, 8, 3, "medium"),
    (4, 8, 8, 2, "hard"),
    (8, 8, 8, 3, "hard"),
    (8, 9, 8, 4, "hard"),
]


def measure(level):
    result = solve(level, optimize="pushes", algorithm="bfs", time_limit=0)
    return hardness(level, result.solution, result.nodes)


def main():
    recipes = [recipe for count, *recipe in RECIPES for _ in range(count)]
    made = [finish(generate_sokoban(*recipe, seed)) for seed, recipe in enumerate(recipes, 1)]
    levels = [
        replace(level, title=f"Starter {number}", comment=f"Generated as {level.title.lower()}.")
        for number, level in enumerate(sorted(made, key=measure), 1)
    ]
    about = "These levels are generated, and stand in order of measured difficulty."
    text = write(Collection(tuple(levels), "Starter levels", "", about), "sok")
    (ROOT / "static/levels/starter.sok").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
