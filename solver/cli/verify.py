"""`verify`: check someone's own answer."""

from __future__ import annotations

import argparse

from ..solving.driver import Solving
from ..solving.verdict import compare, replay_answer
from . import searching, sources
from .terminal import CommandError, Commands, say


def add_parser(commands: Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser("verify", help="check an answer, and compare it with the shortest")
    parser.add_argument("source", metavar="SOURCE", help=sources.SOURCE_HELP)
    parser.add_argument(
        "answer",
        metavar="ANSWER",
        help="lurd, NSEW, UDLR or coordinates; or a file that holds them; or - for standard input",
    )
    parser.add_argument("--json", action="store_true", help="print the verdict as an object")
    sources.add_reading_options(parser)
    searching.add_limits(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    options = searching.options_from(args)
    if args.source == args.answer == "-":
        raise CommandError("Standard input can give the level or the answer, not both.")
    entry = sources.load_one(args.source, args)
    verdict = replay_answer(entry.level, sources.read_answer(args.answer))
    if verdict.valid:
        solving = Solving(entry.level, options.for_checking(entry.level))
        searching.finish(solving, "Valid. Looking for a shorter one:")
        verdict = compare(entry.level, verdict, solving.result())
    if args.json:
        keys = "valid", "message", "solution", "step", "shortest"
        record = {key: getattr(verdict, key) for key in keys}
        searching.print_json(entry.identity() | record | searching.count_keys(verdict.count))
    else:
        say(verdict.message)
    return int(not verdict.valid)
