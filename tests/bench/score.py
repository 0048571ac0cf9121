"""Score the solver on an XSB file, with no help from its code.

Each answer is replayed here. Claims and bounds are held against the lengths in `FILE.best.tsv`, if
that exists: its columns are `level`, and `moves` or `known_moves`, and the same for pushes.
Every level is taken to be solvable. The exit status is 1 if anything is wrong.

The solver's clock is its processor time, so other work on the machine changes little.
"""

import argparse
import csv
import json
import subprocess
import sys
from itertools import groupby
from pathlib import Path
from statistics import geometric_mean

STEPS = {"l": -1, "r": 1, "u": -1j, "d": 1j}
SOLVER = """
import sys, time
time.perf_counter = time.process_time
from solver.cli import main
sys.exit(main(sys.argv[1:]))
"""


def read_boards(text):
    """Each board as a dict from a square, column + row * 1j, to its symbol."""

    def is_row(line):
        return "#" in line and set(line) <= set("#@+$*. -_")

    return [
        {x + y * 1j: symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
        for is_board, rows in groupby(text.splitlines(), is_row)
        if is_board
    ]


def solves(board, solution):
    """Whether the moves are legal, have capitals for just the pushes, and finish the level."""
    boxes = {square for square in board if board[square] in "$*"}
    player = next(square for square in board if board[square] in "@+")
    for letter in solution:
        player += (step := STEPS[letter.lower()])
        if board.get(player, "#") == "#" or letter.isupper() != (player in boxes):
            return False
        if letter.isupper():
            if board.get(player + step, "#") == "#" or player + step in boxes:
                return False
            boxes ^= {player, player + step}
    return all(board[box] in ".*+" for box in boxes)


def fault_of(answer, board, unit, known):
    """What is wrong with an answer, or None. `known` is the length of some solution, or None."""
    solution, length, bound = answer["solution"], answer[unit], answer["lower_bound"]
    if answer["status"] not in ("solved", "limit"):
        return f"called {answer['status']}"
    if solution is not None:
        if not solves(board, solution):
            return "the moves are no solution"
        if (answer["moves"], answer["pushes"]) != (len(solution), sum(map(str.isupper, solution))):
            return "the moves are miscounted"
    claim = length if answer["optimal"] == unit else bound
    if any(shorter is not None and shorter < claim for shorter in (length, known)):
        return f"claims at least {claim} {unit}, but fewer will do"
    return None


def known_lengths(path, unit):
    lengths = {}
    if path.is_file():
        for row in csv.DictReader(path.read_text().splitlines(), delimiter="\t"):
            for column in f"known_{unit}", unit:
                if row.get(column, "").isdigit():
                    lengths[int(row["level"])] = int(row[column])
    return lengths


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--optimize", choices=["moves", "pushes", "none"], default="moves")
    parser.add_argument("--seconds", default="10", help="for each level")
    parser.add_argument("--every", type=int, default=1, help="take every Nth level")
    parser.add_argument("--level", type=int, nargs="+", help="take only these")
    parser.add_argument("--source", default=Path(__file__).parents[2], help="another checkout")
    args = parser.parse_args(arguments)

    boards = read_boards(args.file.read_text("latin-1"))
    numbers = args.level or range(1, len(boards) + 1, args.every)
    unit = "moves" if args.optimize == "moves" else "pushes"
    known = known_lengths(args.file.with_suffix(".best.tsv"), unit)
    command = [sys.executable, "-c", SOLVER, "solve", args.file.resolve(), "--json"]
    command += "--optimize", args.optimize, "--time-limit", args.seconds
    command += "--jobs", "1", "--cores", "1", "--level", ",".join(map(str, numbers))

    answers, faults = [], 0
    with subprocess.Popen(command, cwd=args.source, stdout=subprocess.PIPE) as solver:
        for answer in map(json.loads, solver.stdout):
            number = answer["index"]
            fault = fault_of(answer, boards[number - 1], unit, known.get(number))
            answers.append(answer)
            if fault:
                faults += 1
            figures = f"{answer[unit]} {unit}, bound {answer['lower_bound']}"
            print(f"{number}: {fault or figures}, {answer['seconds']:.1f} s", flush=True)
    faults += len(numbers) - len(answers)

    solved = [answer for answer in answers if answer["solution"]]
    proven = [answer for answer in solved if answer["optimal"] == unit]
    print(f"{len(numbers)} levels: {len(solved)} solved, {len(proven)} proven, {faults} faults")
    over_bound = [it[unit] / it["lower_bound"] for it in solved if it["lower_bound"]]
    over_known = [it[unit] / known[it["index"]] for it in solved if it["index"] in known]
    for name, ratios in ("bound", over_bound), ("known", over_known):
        if ratios:
            print(f"length over {name}: {geometric_mean(ratios):.3f}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
