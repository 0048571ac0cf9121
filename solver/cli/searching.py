"""What `solve` and `verify` share: limits as flags, and a search that shows its progress."""

from __future__ import annotations

import argparse
import json
from decimal import Decimal
from typing import Any

from ..messages import Refusal
from ..solving.driver import Solving
from ..solving.options import MEGABYTE, Options
from .terminal import CommandError, show_progress

LONGEST_JSON_NUMBER = 10**4000
"""Python's own JSON reader refuses numbers of more than 4,300 digits."""


def add_limits(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("limits", "Each is per level, and 0 means none.")
    for flag, kind, unit in (
        ("time_limit", float, "SECONDS"),
        ("node_limit", int, "N"),
        ("memory_limit", float, "MB"),
    ):
        group.add_argument(
            f"--{flag.replace('_', '-')}",
            type=kind,
            metavar=unit,
            default=getattr(Options, flag),
            help="default: %(default)s",
        )


def options_from(args: argparse.Namespace, **others: Any) -> Options:
    try:
        return Options(
            time_limit=args.time_limit,
            node_limit=args.node_limit,
            memory_limit=args.memory_limit,
            **others,
        )
    except Refusal as error:
        raise CommandError(str(error)) from None


def finish(solving: Solving, label: str) -> None:
    while not solving.advance(0.2):
        progress = solving.progress
        work = (
            f"{solving.seconds:.0f} s, {progress.nodes:,} nodes, {progress.memory // MEGABYTE} MB"
        )
        best = f"; best so far: {solving.result().moves} moves" if progress.answer else ""
        show_progress(f"{label} {work}{best}")


def count_keys(count: int | None) -> dict[str, object]:
    if count is None:
        return {"count": None, "count_text": None}
    return {
        "count": count if count < LONGEST_JSON_NUMBER else None,
        "count_text": str(Decimal(count)),
    }


def print_json(record: dict[str, object]) -> None:
    show_progress("")
    print(json.dumps(record))
