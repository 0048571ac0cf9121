"""Fit the feature search's policy to the solver's own answers.

    python tests/bench/fit_policy.py LEVELS.xsb

It starts with no weights. Each round solves the levels that are still unsolved, shortens the
answers, fits the weights to all answers so far, and writes `solver/sokoban/fess/fitted.json`.
Work is counted, not timed, so a run can be repeated. It needs NumPy.

The fit is a softmax over the choices of a position, in two stages: first which box, then where it
goes. A move counts as right if the solution can be rearranged to begin with it, so that no weight
is spent on an order that does not matter.
"""

import argparse
import json
import sys
from functools import cache, partial
from itertools import groupby, islice, pairwise
from multiprocessing import Pool
from operator import itemgetter
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

from bench.counted import find_solution, with_weights  # noqa: E402
from solver import read  # noqa: E402
from solver.search import Progress, finish  # noqa: E402
from solver.sokoban.board import Board, bits, reachable  # noqa: E402
from solver.sokoban.fess.features import Outlook  # noqa: E402
from solver.sokoban.fess.macro import destinations  # noqa: E402
from solver.sokoban.fess.mover import Mover  # noqa: E402
from solver.sokoban.fess.packing import Packing  # noqa: E402
from solver.sokoban.fess.plan import find_plan  # noqa: E402
from solver.sokoban.fess.policy import Policy, Tables  # noqa: E402
from solver.sokoban.fess.sinks import SinkRule  # noqa: E402
from solver.sokoban.fess.terrain import Terrain  # noqa: E402
from solver.sokoban.optimizer import shorten  # noqa: E402
from solver.sokoban.tidying import tidy  # noqa: E402

FEWEST_BOXES, MOST_BOXES = 5, 44
FARTHEST_SHIFT, LONGEST_WAIT = 16, 30
"""In moves: how far ahead another first move is looked for, and a parked box's next."""
RIVALS = 4
"""So many other boxes' moves stand for all of theirs."""
MOVES_PER_LEVEL = 60
"""A longer solution counts as this many moves."""
MOST_MOVES = 120
SHRINKAGE = 1.5
STEPS, FIRST_RATE = 100, 0.15
"""Of the gradient descent, which is Adam with a rate that falls to 0."""
SOLVING_PER_SHORTENING = 4
FITTED = ROOT / "solver/sokoban/fess/fitted.json"


class Sample(NamedTuple):
    """Rows hold the numbers of the entries that are added up."""

    boxes: np.ndarray
    right_boxes: np.ndarray
    moves: np.ndarray
    right_moves: np.ndarray
    owners: np.ndarray


class Recorder(dict):
    """Stands in for a table, to record which of its entries the policy looks up.

    It gives an entry's number in a tuple, so the policy's sum is a tuple of all the numbers.
    """

    def __init__(self, name, numbers):
        self.name, self.numbers = name, numbers

    def __missing__(self, facts):
        entry = self.name, "".join(str(int(fact)) for fact in facts)
        self[facts] = (self.numbers.setdefault(entry, len(self.numbers)),)
        return self[facts]


class Move(NamedTuple):
    box: int
    square: int
    player: int
    """A square of the region that it leaves the player in."""


class Replay:
    """Plays macro moves out of their order, to see whether a solution allows that."""

    def __init__(self, mover):
        self.mover, self.floor, self.stride = mover, mover.board.floor, mover.board.stride
        self.play = cache(self.play)

    def play(self, position, move):
        boxes, region = position
        others = boxes ^ move.box
        if not boxes & move.box or others & (move.square | move.player):
            return None
        if move.box == move.square and region & move.player:
            return position
        area = reachable(region | move.box, self.floor ^ others, self.stride)
        found = finish(destinations(move.box, region, area, area, self.mover, self.mover.pulling))
        sides = [side for square, side in found.parting if square == move.square]
        if found.plain & move.square:
            sides.append(area ^ move.square)
        return next(((others | move.square, it) for it in sides if it & move.player), None)

    def allows(self, position, moves):
        return all(position := self.play(position, move) for move in moves)

    def join(self, position, moves, at):
        """The moves, with this one and the next to go on from it or to refill it made one."""
        one = moves[at]
        for stop, other in enumerate(moves[at + 1 :], at + 2):
            if other.box == one.square:
                joined = other._replace(box=one.box)
            elif other.square == one.box:
                joined = one._replace(box=other.box)
            else:
                continue
            between = moves[at + 1 : stop - 1]
            for stretch in [joined, *between], [*between, joined]:
                if self.allows(position, stretch + moves[stop : stop + 1]):
                    return moves[:at] + stretch + moves[stop:]
            if other.box == one.square:
                break
        return None

    def may_come_first(self, position, moves):
        """For each box, its next move if the solution can begin with that."""
        firsts = {moves[0].box: moves[0]}
        for at, move in enumerate(moves[:FARTHEST_SHIFT]):
            if move.box not in firsts and self.allows(
                position, [move, *moves[:at], *moves[at + 1 : at + 2]]
            ):
                firsts[move.box] = move
        return firsts

    def may_park(self, after, square, moves):
        """Whether the first move's box may as well wait on this square for its next."""
        for at, move in enumerate(moves[1:LONGEST_WAIT], 1):
            if move.box == moves[0].square:
                rest = [*moves[1:at], move._replace(box=square), *moves[at + 1 : at + 2]]
                return self.allows(after, rest)
        return False


def macro_path(level, solution):
    """Short solutions split a box's way to save walking. Such moves are joined again."""
    board, moves = Board(level), []
    for before, after in pairwise(board.trail(solution)):
        box, square = before & ~after, after & ~before
        first = box
        if moves and moves[-1].square == box:  # The same box goes on.
            first = moves.pop().box
        moves.append(Move(box=first, square=square, player=box))
    replay = Replay(mover := Mover(board, Progress(), pulling=False))
    path = [(board.boxes, mover.first_regions[0])]
    while (at := len(path) - 1) < len(moves):
        if joined := replay.join(path[-1], moves, at):
            moves = joined
        else:
            path.append(replay.play(path[-1], moves[at]))
    return [list(same)[-1] for _, same in groupby(path, key=itemgetter(0))]


def samples_of(level, path, pulling):
    board, numbers, samples, now = Board(level), {}, [], None
    terrain = Terrain(mover := Mover(board, Progress(), pulling))
    finish(terrain.prepare())
    packing = Packing(finish(find_plan(mover, SinkRule.MATCHED)))
    finish(packing.prepare(mover))
    policy = Policy(terrain, Tables(*(Recorder(name, numbers) for name in Tables._fields)))
    if pulling:
        path = path[::-1]
    replay = Replay(mover)
    moves = [
        Move(before & ~after, after & ~before, next(bits(board.around(after & ~before) & to or to)))
        for (before, _), (after, to) in pairwise(path)
    ]
    for number, position in enumerate(path[: min(len(moves), MOST_MOVES)]):
        now, rest = Outlook(terrain, packing, position, now), moves[number:]
        if not rest[0].box & now.movable:
            continue
        firsts = replay.may_come_first(position, rest)
        rows, places = zip(*policy.boxes(now, now.movable), strict=True)
        boxes = [1 << place - 1 for place in places]
        rivals = [box for box in boxes if box not in firsts]
        drawn = Random(number).sample(rivals, min(RIVALS, len(rivals)))
        listed = []
        for owner, box in enumerate(boxes):
            if not (first := firsts.get(box)) and box not in drawn:
                continue
            for option in finish(mover.options(box, position, now.parts)):
                for row, code in policy.moves(now, option):
                    is_right = False
                    if first:
                        after = mover.after(position[0], code)
                        square = after[0] & ~position[0]
                        is_right = square == first.square and after[1] & first.player != 0
                        is_right = is_right or (
                            first == rest[0] and replay.may_park(after, square, rest)
                        )
                    listed.append((row, is_right, owner))
        if any(is_right for _, is_right, _ in listed):
            right_boxes = np.array([box in firsts for box in boxes])
            samples.append(
                Sample(np.array(rows), right_boxes, *map(np.array, zip(*listed, strict=True)))
            )
    return list(numbers), samples


def softmax_fit(choices, right, shares, entries, offsets=0):
    """Makes the right choices of each position likely, taken together."""
    sizes, right = np.array([len(rows) for rows in choices]), np.concatenate(right)
    starts, rows = np.cumsum(sizes) - sizes, np.concatenate(choices)
    weights, momentum, spread = np.zeros((3, entries))
    for step in range(1, STEPS + 1):
        odds = np.exp(-(weights[rows].sum(1) + offsets))
        totals, hits = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        slopes = odds * (
            right * np.repeat(shares / hits, sizes) - np.repeat(shares / totals, sizes)
        )
        gradient = np.bincount(rows.ravel(), np.repeat(slopes, rows.shape[1]), entries)
        gradient += 2 * SHRINKAGE * weights
        momentum = 0.8 * momentum + 0.2 * gradient
        spread = 0.95 * spread + 0.05 * gradient**2
        rate = FIRST_RATE * (1 - step / STEPS)
        weights = weights - rate * momentum / (np.sqrt(spread) + 1e-9)
    loss = shares @ np.log(totals / hits) / shares.sum()
    blind = shares @ np.log(sizes / np.add.reduceat(right * 1, starts)) / shares.sum()
    print(f"{len(sizes)} moves: {loss:.2f} nats each, {blind:.2f} by chance")
    return weights


def fit(levels):
    numbers, samples, shares = {}, [], []
    for entries, own in levels:
        if not own:
            continue
        number = np.array([numbers.setdefault(entry, len(numbers)) for entry in entries])
        samples += (it._replace(boxes=number[it.boxes], moves=number[it.moves]) for it in own)
        shares += (min(1, MOVES_PER_LEVEL / len(own)) for _ in own)
    boxes, right_boxes, moves, right_moves, _ = zip(*samples, strict=True)
    first = softmax_fit(boxes, right_boxes, np.array(shares), len(numbers))
    offsets = [
        first[it.boxes].sum(1)[it.owners]
        - np.log(max(1, (~it.right_boxes).sum() / RIVALS)) * ~it.right_boxes[it.owners]
        for it in samples
    ]
    second = softmax_fit(
        moves, right_moves, np.array(shares), len(numbers), np.concatenate(offsets)
    )
    # Every move has one entry of `choices`. This makes a right box's best move weigh about 0.
    usual = np.median([second[it.moves].sum(1)[it.right_boxes[it.owners]].min() for it in samples])
    weights = {}
    for (table, key), weight in zip(numbers, first + second, strict=True):
        if table == "choices":
            weight -= usual
        weights[table, key] = round(10 * weight)
    return weights


def as_tables(weights):
    """The weights by table and then by key, without those that are 0."""
    tables = {name: {} for name in Tables._fields}
    for (name, key), weight in sorted(weights.items()):
        if weight:
            tables[name][key] = weight
    return tables


def solve_and_sample(level, weights, turns):
    """The samples for pushing and for pulling, or None if the level is not solved in time."""
    board = Board(level)
    with with_weights(weights):
        solution, _ = find_solution(board, turns)
    if not solution:
        return None
    solution = finish(tidy(board, Progress(), solution, "pushes"))
    for progress in islice(shorten(board, solution, "pushes"), turns // SOLVING_PER_SHORTENING):
        if progress.answer:
            solution = progress.answer.solution
    path = macro_path(level, solution)
    return {
        "pushing": samples_of(level, path, pulling=False),
        "pulling": samples_of(level, path, pulling=True),
    }


def main(arguments=None):
    parser = argparse.ArgumentParser(description="Fit the policy to the solver's own answers.")
    parser.add_argument("file", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--turns", type=int, default=10_000, help="for each level; about 1 ms each")
    parser.add_argument("--every", type=int, default=1, help="take every Nth level")
    parser.add_argument("--jobs", type=int, default=1, help="levels at once")
    parser.add_argument("-o", "--output", type=Path, default=FITTED)
    args = parser.parse_args(arguments)

    unsolved = [
        level
        for level in read(args.file.read_bytes())[:: args.every]
        if not level.problems
        and FEWEST_BOXES <= len(level.boxes) <= MOST_BOXES
        and not Board(level).is_wide
    ]
    weights, solved = {}, []
    for number in range(1, args.rounds + 1):
        task = partial(solve_and_sample, weights=weights, turns=args.turns)
        if args.jobs == 1:
            results = list(map(task, unsolved))
        else:
            with Pool(args.jobs) as pool:
                results = pool.map(task, unsolved, chunksize=1)
        unsolved = [level for level, result in zip(unsolved, results, strict=True) if not result]
        solved += filter(None, results)
        print(f"Round {number}: {len(solved)} solved, {len(unsolved)} not", flush=True)
        if not solved:
            sys.exit(
                f"No level with {FEWEST_BOXES} to {MOST_BOXES} boxes was solved: nothing to fit."
            )
        if not any(results):
            break
        weights = {
            way: as_tables(fit([it[way] for it in solved])) for way in ("pushing", "pulling")
        }
        args.output.write_text(json.dumps(weights, indent=1) + "\n")


if __name__ == "__main__":
    main()
