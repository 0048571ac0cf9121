"""A report's fields as findings that people can read."""

from __future__ import annotations

from collections.abc import Iterator

from ..level import Kind, Level
from ..messages import Message, readable, sentences
from ..status import Status
from .contents import Bounds, Finding, Layout, Report, Squares, Topic


def findings(level: Level, report: Report) -> tuple[Finding, ...]:
    if report.status is Status.INVALID:
        return tuple(Finding(Topic.PROBLEM, it.coded, it.squares) for it in level.problems)
    found = [*_solvability(level, report), *_waste(level, report), *_play(report)]
    if report.layout:
        found += _maze(report, report.layout)
    return tuple(sorted(found, key=lambda finding: list(Topic).index(finding.kind)))


def _about(level: Level, code: str, squares: Squares) -> Message:
    return Message(code, n=len(squares), where=level.places(squares))


def _solvability(level: Level, report: Report) -> Iterator[Finding]:
    if report.verdict:
        yield Finding(Topic.VERDICT, report.verdict)
    elif report.is_finished:
        yield Finding(Topic.VERDICT, Message("undecided"), proven=False)
    if boxes := report.boxes_at_fault:
        doubt = None if report.is_fault_minimal else Message("maybe_fewer_at_fault")
        message = sentences(_about(level, "boxes_at_fault", boxes), doubt)
        yield Finding(Topic.BOXES_AT_FAULT, message, boxes)
    if goals := report.unreachable_goals:
        yield Finding(Topic.UNREACHABLE_GOALS, _about(level, "unreachable_goals", goals), goals)
    if report.edit:
        yield Finding(Topic.EDIT, report.edit.message, report.edit.squares)
    elif report.is_beyond_one_edit:
        code = "no_single_wall" if level.kind is Kind.MAZE else "no_single_edit"
        yield Finding(Topic.EDIT, Message(code))


def _waste(level: Level, report: Report) -> Iterator[Finding]:
    if boxes := report.idle_boxes:
        yield Finding(Topic.IDLE_BOXES, _about(level, "idle_boxes", boxes), boxes, proven=False)
    if floor := report.spare_floor:
        yield Finding(Topic.SPARE_FLOOR, _about(level, "spare_floor", floor), floor, proven=False)


def _play(report: Report) -> Iterator[Finding]:
    if report.moves:
        yield Finding(Topic.MOVES, Message("report_moves", amount=_amount(report.moves)))
    if report.pushes:
        yield Finding(Topic.PUSHES, Message("report_pushes", amount=_amount(report.pushes)))
    if report.cost is not None:
        yield Finding(Topic.COST, Message("report_cost", amount=readable(report.cost)))
    if report.count:
        yield Finding(Topic.COUNT, Message("shortest_count", count=readable(report.count)))
    if report.box_changes is not None:
        yield Finding(Topic.BOX_CHANGES, Message("box_changes", n=report.box_changes), proven=False)
    if pushes := report.first_pushes:
        fatal = [push.box for push in pushes if push.is_fatal]
        unknown = sum(push.is_fatal is None for push in pushes)
        message = sentences(
            Message("fatal_first_pushes", n=len(fatal), of=len(pushes)),
            Message("open_first_pushes", n=unknown) if unknown else None,
        )
        yield Finding(Topic.FIRST_PUSHES, message, tuple(dict.fromkeys(fatal)), proven=not unknown)
    if report.difficulty:
        message = sentences(report.difficulty.message, Message("difficulty_untested"))
        yield Finding(Topic.DIFFICULTY, message, proven=False)


def _amount(bounds: Bounds) -> Message:
    least, most = bounds
    if most is None:
        return Message("amount_at_least", least=least)
    return readable(most) if least == most else Message("amount_between", least=least, most=most)


def _maze(report: Report, layout: Layout) -> Iterator[Finding]:
    total, squares = layout.unreachable_floor
    if total:
        yield Finding(Topic.UNREACHABLE_FLOOR, Message("unreachable_floor", n=total), squares)
    total, squares = layout.dead_ends
    yield Finding(Topic.DEAD_ENDS, Message("dead_ends", n=total), squares)
    yield Finding(Topic.LOOPS, Message("loops_round_walls", n=layout.loops))
    if report.solution:
        moves, straight = len(report.solution), layout.straight_way
        message = Message("no_detour")
        if moves > straight:
            message = Message(
                "detour", n=moves - straight, straight=straight, ratio=moves / straight
            )
        # With costs, another path may be as cheap and yet shorter.
        yield Finding(Topic.DETOUR, message, proven=report.cost is None)
