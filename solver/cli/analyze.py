"""`analyze`: why a level has no solution, what in it does no work, and how it plays."""

from __future__ import annotations

import argparse
from collections.abc import Iterable
from time import perf_counter
from typing import NamedTuple

from ..api import WORK_PER_SECOND, analyze
from ..level import Level, Square
from ..messages import Message, Refusal
from ..report.contents import DEFAULT_WORK, Bounds, Report, Topic, easiest_first
from ..report.twins import twins
from ..search import finish
from ..solving.options import Options
from ..status import Status
from . import searching, sources
from .sources import NamedLevel
from .terminal import CommandError, Commands, bar, say, show_progress, told


class Analyzed(NamedTuple):
    entry: NamedLevel
    report: Report
    seconds: float
    same_as: int | None
    """The first level that this one repeats."""


def add_parser(commands: Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser("analyze", help="report on each level, for its designer")
    parser.add_argument("source", metavar="SOURCE", help=sources.SOURCE_HELP)
    parser.add_argument("--json", action="store_true", help="print one object for each level")
    parser.add_argument(
        "--sort", choices=["difficulty"], help="easiest first, instead of in the file's order"
    )
    sources.add_reading_options(parser)
    group = parser.add_argument_group("limits", "Each is per level.")
    group.add_argument(
        "--time-limit",
        type=float,
        metavar="SECONDS",
        default=Options.time_limit,
        help="0 is none; default: %(default)s",
    )
    group.add_argument(
        "--work",
        type=int,
        metavar="N",
        help=f"turns of a millisecond or two for each stage; default: {WORK_PER_SECOND} for each "
        f"second of the time limit, and at least {DEFAULT_WORK}",
    )
    return parser


def run(args: argparse.Namespace) -> int:
    entries = sources.load(args.source, args)[1]
    groups = finish(twins([entry.level for entry in entries]))
    numbers = [[entries[at].number for at in group] for group in groups]
    originals = {copy: first for first, *copies in numbers for copy in copies}
    show = _print_json if args.json else _print_text
    held_back, solved = [], 0
    try:
        for at, entry in enumerate(entries):
            show_progress(f"{bar(at, len(entries))}, level {entry.number}")
            same_as = originals.get(entry.number)
            done = Analyzed(entry, *_report(entry.level, args), same_as)
            solved += done.report.status is Status.SOLVED
            if args.sort:
                held_back.append(done)
            else:
                show(done)
    finally:
        for done in sorted(held_back, key=lambda it: easiest_first(it.report.difficulty)):
            show(done)
        show_progress("")
    if not args.json:
        say(*(told(Message("twin_levels", numbers=tuple(group))) for group in numbers))
    return int(solved < len(entries))


def _report(level: Level, args: argparse.Namespace) -> tuple[Report, float]:
    began = perf_counter()
    try:
        report = analyze(level, time_limit=args.time_limit, work=args.work)
    except Refusal as error:
        raise CommandError(told(error.message)) from None
    return report, perf_counter() - began


def _message(done: Analyzed) -> str:
    return " ".join(done.entry.problems()) or told(done.report.verdict or Message("undecided"))


def _print_text(done: Analyzed) -> None:
    entry, report = done.entry, done.report
    say(f"{entry.name}: {_message(done)}")
    if report.status is not Status.INVALID:
        details = (it for it in report.findings if it.kind is not Topic.VERDICT)
        say(*(f"  {told(finding.message)} [{finding.basis}]" for finding in details))
    if not report.is_finished:
        say("  The time limit cut this report short.")


def _print_json(done: Analyzed) -> None:
    entry, report = done.entry, done.report
    edit, layout, difficulty = report.edit, report.layout, report.difficulty

    def point(square: Square) -> list[int]:
        return [it + 1 for it in divmod(square, entry.level.width)]

    def points(squares: Iterable[Square]) -> list[list[int]]:
        return list(map(point, squares))

    record = {
        "status": report.status,
        "message": _message(done),
        "finished": report.is_finished,
        "seconds": done.seconds,
        "boxes_at_fault": points(report.boxes_at_fault),
        "fault_is_minimal": report.is_fault_minimal if report.boxes_at_fault else None,
        "unreachable_goals": points(report.unreachable_goals),
        "edit": edit
        and {
            "message": told(edit.message),
            "squares": points(edit.squares),
            "solution": edit.solution,
        },
        "solution": report.solution,
        "idle_boxes": points(report.idle_boxes),
        "spare_floor": points(report.spare_floor),
        "box_changes": report.box_changes,
        **_bound_keys("moves", report.moves),
        **_bound_keys("pushes", report.pushes),
        "cost": report.cost,
        **searching.count_keys(report.count),
        "first_pushes": [
            {"box": point(push.box), "to": point(push.target), "fatal": push.is_fatal}
            for push in report.first_pushes
        ],
        "difficulty": difficulty and difficulty.score,
        "unreachable_floor": layout and layout.unreachable_floor.total,
        "dead_ends": layout and layout.dead_ends.total,
        "loops": layout and layout.loops,
        "straight_way": layout and layout.straight_way,
        "same_as": done.same_as,
        "findings": [
            {
                "kind": it.kind,
                "message": told(it.message),
                "squares": points(it.squares),
                "proven": it.proven,
            }
            for it in report.findings
        ],
    }
    searching.print_json(entry.identity() | record)


def _bound_keys(unit: str, bounds: Bounds | None) -> dict[str, int | None]:
    least, most = bounds or (None, None)
    return {unit: most, f"{unit}_lower_bound": least}
