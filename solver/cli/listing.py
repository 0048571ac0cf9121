"""`list`: what a source holds."""

from __future__ import annotations

import argparse

from ..level import BOX, Kind
from . import sources
from .searching import print_json
from .terminal import Commands, counted, say, told


def add_parser(commands: Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser("list", help="list the levels and their problems")
    parser.add_argument("source", metavar="SOURCE", help=sources.SOURCE_HELP)
    parser.add_argument("--json", action="store_true", help="print one object for each level")
    sources.add_reading_options(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    for entry in sources.load(args.source, args)[1]:
        level = entry.level
        boxes = level.count(BOX) if level.kind is Kind.SOKOBAN and level.cells else None
        if args.json:
            details = {
                "author": level.author or None,
                "width": level.width or None,
                "height": level.height or None,
                "boxes": boxes,
                "problems": entry.problems(),
                "notes": list(map(told, level.coded_notes)),
            }
            print_json(entry.identity() | details)
            continue
        size = f"{level.width} x {level.height}" if level.cells else ""
        pieces = "" if boxes is None else counted(boxes, "box", "boxes")
        author = f" by {level.author}" if level.author else ""
        say(f"{entry.number:4}  {level.kind:8}{size:12}{pieces:10}{level.title}{author}")
        say(*(f"      {problem}" for problem in entry.problems()))
    return 0
