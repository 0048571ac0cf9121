"""`convert`: write levels in another format."""

from __future__ import annotations

import argparse
from dataclasses import replace

from . import output, sources
from .terminal import CommandError, Commands


def add_parser(commands: Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser("convert", help="write levels in another format")
    parser.add_argument("source", metavar="SOURCE", help=sources.SOURCE_HELP)
    output.add_output_options(parser)
    sources.add_reading_options(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    collection, entries = sources.load(args.source, args)
    for entry in entries:
        if entry.level.faults:
            raise CommandError(f"{entry.name}: {entry.problems()[0]} Leave it out with --level.")
    output.put(replace(collection, levels=tuple(entry.level for entry in entries)), args)
    return 0
