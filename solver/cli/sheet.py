"""`sheet`: write levels as pages to print."""

from __future__ import annotations

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from ..drawing.sheets import PAPERS, PER_PAGE, Puzzle, level_puzzle, sheet_html
from ..level import Kind, Level
from ..messages import Message
from ..search import Result
from ..solving.driver import Solving
from ..solving.options import Options
from ..status import Status
from . import searching, sources
from .output import write_whole
from .terminal import CommandError, Commands, counted, note, told

SECONDS_FOR_SHORTEST = 2
"""After that, any Sokoban solution will do for an answer page."""


def add_parser(commands: Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser("sheet", help="write levels as pages to print")
    default = "default: %(default)s"
    parser.add_argument("source", metavar="SOURCE", help=sources.SOURCE_HELP)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE.html", help="- is standard output"
    )
    parser.add_argument("--per-page", type=int, choices=PER_PAGE, default=1, help=default)
    parser.add_argument("--answers", action="store_true", help="add answer pages at the end")
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help=default)
    parser.add_argument("--blocks", action="store_true", help="never draw a maze with thin walls")
    searching.add_limits(parser)
    sources.add_reading_options(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    options = searching.options_from(args)
    to_terminal = args.output == Path("-")
    if not to_terminal and args.output.suffix.lower() not in (".html", ".htm"):
        raise CommandError(
            f"A sheet is HTML, so name it {args.output.stem}.html. A browser prints it."
        )
    collection, entries = sources.load(args.source, args)
    for entry in entries:
        if entry.level.problems:
            raise CommandError(f"{entry.name}: {entry.problems()[0]} Leave it out with --level.")
    puzzles = [
        _with_answer(entry.level, entry.name, options, args.blocks)
        if args.answers
        else level_puzzle(entry.level, blocks=args.blocks)
        for entry in entries
    ]
    title = collection.title or "Pushpath"
    content = sheet_html(puzzles, title, args.paper, args.per_page, args.answers).encode()
    if to_terminal:
        sys.stdout.buffer.write(content)
    else:
        write_whole(args.output, content)
        note(f"Wrote {counted(len(puzzles), 'level')} to {args.output}. Print it from a browser.")
    return 0


def _with_answer(level: Level, name: str, options: Options, blocks: bool) -> Puzzle:
    if level.kind is Kind.SOKOBAN and level.solutions:
        return level_puzzle(level, min(level.solutions, key=len))
    result = _solve(level, name, options)
    if result.solution is not None:
        return level_puzzle(level, result.solution, blocks)
    note(f"{name}: {told(result.coded)}")
    is_unsolvable = result.status is Status.UNSOLVABLE
    text = Message("sheet_unsolvable") if is_unsolvable else Message("sheet_no_answer")
    return level_puzzle(level, blocks=blocks)._replace(answer_text=str(text))


def _solve(level: Level, name: str, options: Options) -> Result:
    attempts = [options]
    if level.kind is Kind.SOKOBAN and not 0 < options.time_limit <= SECONDS_FOR_SHORTEST:
        attempts = [
            replace(options, time_limit=SECONDS_FOR_SHORTEST),
            replace(options, optimize="none"),
        ]
    for attempt in attempts:
        solving = Solving(level, attempt)
        searching.finish(solving, f"{name}:")
        result = solving.result()
        if result.solution is not None or result.status is not Status.LIMIT:
            break
    return result
