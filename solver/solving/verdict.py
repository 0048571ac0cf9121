"""Check someone's own answer."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import pairwise

from .. import rules
from ..directions import BY_STEP
from ..formats.moves import is_points, read_moves, read_points
from ..level import Kind, Level, Point
from ..messages import Message, readable, sentences
from ..search import Result


@dataclass(frozen=True)
class Verdict:
    valid: bool
    coded: Message = field(repr=False)
    message: str = field(init=False)
    """The English of `coded`."""
    solution: str = ""
    """The moves that could be made, in `NSEW` or `lurd`."""
    step: int | None = None
    """The faulty step, counted from 1."""
    shortest: int | None = None
    """The fewest moves, if the search proved them within its limits."""
    count: int | None = None
    """How many solutions have that length."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "message", str(self.coded))


def replay_answer(level: Level, answer: str) -> Verdict:
    """Whether the answer solves the level. Raises `ReadError` if it is not moves at all."""
    if level.problems:
        return Verdict(False, sentences(*(problem.coded for problem in level.problems)))
    if is_points(answer):
        return _replay_points(level, read_points(answer))
    return _replay_moves(level, read_moves(answer))


def compare(level: Level, verdict: Verdict, best: Result) -> Verdict:
    """Hold a valid answer against a search for the fewest moves, or the least cost."""
    if best.cost is not None and (cost := rules.cost_of(level, verdict.solution)) is not None:
        if cost > best.cost:
            message = Message("valid_dearer", cost=cost, n=cost - best.cost)
        else:
            message = Message("valid_cheapest", cost=cost)
        return replace(verdict, coded=message)
    spare = len(verdict.solution) - (len(verdict.solution) if best.moves is None else best.moves)
    if best.optimal != "moves":
        if spare > 0:
            return replace(verdict, coded=Message("valid_longer_at_least", n=spare))
        return replace(verdict, coded=Message("valid_unproven"))
    if spare:
        message = Message("valid_longer", n=spare)
    elif best.count is None:
        message = Message("valid_shortest")
    elif best.count == 1:
        message = Message("valid_only_shortest")
    else:
        message = Message("valid_one_of_shortest", count=readable(best.count))
    return replace(verdict, coded=message, shortest=best.moves, count=best.count)


def _replay_moves(level: Level, moves: str) -> Verdict:
    position, made, obstacle = rules.play(level, moves)
    if obstacle:
        step = len(made) + 1
        return Verdict(False, Message("blocked", obstacle=obstacle, step=step), made, step)
    if rules.is_solved(level, position):
        return Verdict(True, Message("valid"), made)
    length = Message("moves", n=len(made))
    if level.kind is Kind.MAZE:
        message = Message("ends_off_exit", moves=length, where=level.places([position.player]))
    else:
        boxes = Message("boxes", n=len(position.boxes - level.goals))
        message = Message("ends_off_goals", moves=length, boxes=boxes)
    return Verdict(False, message, made)


def _replay_points(level: Level, points: list[Point]) -> Verdict:
    """People write (row, column) or (x, y), from 0 or from 1: take what gets furthest."""
    start = divmod(level.players[0], level.width)
    verdicts = []
    for listed_start in True, False:
        for base in 0, 1:
            for order in 1, -1:
                path = [(a - base, b - base)[::order] for a, b in points]
                if not listed_start:
                    path.insert(0, start)
                if path[0] == start:
                    verdicts.append(_replay_path(level, path))
    best = max(verdicts, key=lambda verdict: (verdict.valid, len(verdict.solution)))
    if best.coded == Message("jumps", step=1):
        return replace(best, coded=Message("not_from_start", where=level.places(level.players)))
    return best


def _replay_path(level: Level, path: list[tuple[int, ...]]) -> Verdict:
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)]
    jump = next((number for number, step in enumerate(steps) if step not in BY_STEP), len(steps))
    verdict = _replay_moves(level, "".join(BY_STEP[step].letter for step in steps[:jump]))
    if jump == len(steps) or verdict.step:
        return verdict
    message = Message("jumps", step=jump + 1)
    return Verdict(False, message, verdict.solution, jump + 1)
