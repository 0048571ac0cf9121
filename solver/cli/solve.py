"""`solve`: print a solution for each level."""

from __future__ import annotations

import argparse
import os
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ..drawing.boards import to_svg, to_text
from ..formats.moves import read_moves
from ..level import Kind
from ..maze.grid import DEFAULT_ORDER
from ..maze.searches import ALGORITHMS
from ..messages import readable
from ..search import Result
from ..solving.batch import solve_each
from ..solving.cores import solving_on_cores
from ..solving.options import GOALS, Options
from ..status import Status
from ..ties import MAX_LISTED
from . import searching, sources
from .output import write_whole
from .sources import NamedLevel
from .terminal import CommandError, Commands, bar, counted, note, say, show_progress, told
from .workers import Workers

Results = Generator[tuple[int, Result], None, None]


def add_parser(commands: Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser("solve", help="find the shortest solutions")
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=sources.SOURCE_HELP)
    parser.add_argument("--optimize", choices=GOALS, default="moves", help="default: moves")
    parser.add_argument(
        "--algorithm", choices=ALGORITHMS, help="for mazes; default: bfs, or dijkstra with costs"
    )
    parser.add_argument(
        "--order",
        type=str.upper,
        default=DEFAULT_ORDER,
        help="in which a maze's neighbours are tried; default: %(default)s",
    )
    parser.add_argument(
        "--shorten", metavar="MOVES", help="a Sokoban solution to improve on, or a file with one"
    )
    parser.add_argument("--show", action="store_true", help="draw the board with the path")
    parser.add_argument("--svg", type=Path, metavar="FILE", help="save the board with the path")
    parser.add_argument(
        "--all",
        action="store_true",
        help=f"count all shortest solutions, and list the first {MAX_LISTED}",
    )
    parser.add_argument(
        "--jobs", type=int, default=1, metavar="N", help="levels at once; 0 is one for each core"
    )
    parser.add_argument(
        "--cores",
        type=int,
        default=1,
        metavar="N",
        help="cores for each Sokoban level; 0 shares all among the jobs; default: 1",
    )
    parser.add_argument("--json", action="store_true", help="print one object for each level")
    sources.add_reading_options(parser)
    searching.add_limits(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    options = searching.options_from(
        args,
        optimize=args.optimize,
        all_shortest=args.all,
        algorithm=args.algorithm,
        order=args.order,
        shorten=args.shorten and read_moves(sources.read_answer(args.shorten)),
        cores=args.cores,
    )
    if args.show and args.json:
        raise CommandError("--show is for people and --json for programs. Choose one.")
    if args.jobs < 0:
        raise CommandError("--jobs must be 0 (one for each core) or more.")
    paths = [path for source in args.sources for path in sources.expanded(source)]
    entries = [entry for source in paths for entry in sources.load(source, args)[1]]
    # Where either is 0, it takes the cores that the other leaves.
    machine = os.cpu_count() or 1
    jobs = min(args.jobs or max(1, machine // (args.cores or 1)), len(entries))
    options = replace(options, cores=args.cores or max(1, machine // max(1, jobs)))
    if len(entries) > 1 and (args.svg or args.shorten):
        raise CommandError("--svg and --shorten are for one level. Choose it with --level N.")

    def report(entry: NamedLevel, result: Result) -> None:
        (_print_json if args.json else _print_text)(entry, result)
        if args.show and result.status is not Status.INVALID:
            say(*to_text(entry.level, result.solution or ""))
        if args.svg and entry.level.cells:
            write_whole(args.svg, to_svg(entry.level, result.solution or "").encode())
            if result.solution is None:
                note(f"{args.svg} shows the board without a path, as there is no solution to draw.")

    waiting: dict[int, Result] = {}
    printed = solved = 0
    results = _here(entries, options) if jobs == 1 else _on_workers(entries, options, jobs)
    try:
        with closing(results):
            for at, result in results:
                waiting[at] = result
                solved += result.status is Status.SOLVED
                while printed in waiting:
                    report(entries[printed], waiting.pop(printed))
                    printed += 1
                show_progress(f"{bar(printed + len(waiting), len(entries))}, {solved} solved")
    finally:
        # After Ctrl-C, these are done but stand behind a level that is not.
        for at in sorted(waiting):
            report(entries[at], waiting[at])
        show_progress("")
    return int(solved < len(entries))


def _here(entries: list[NamedLevel], options: Options) -> Results:
    for at, entry in enumerate(entries):
        with solving_on_cores(entry.level, options) as solving:
            try:
                searching.finish(solving, f"{bar(at, len(entries))}, level {entry.number}:")
            except KeyboardInterrupt:
                if solving.result().status is Status.SOLVED:
                    yield at, solving.result()
                raise
        yield at, solving.result()


def _on_workers(entries: list[NamedLevel], options: Options, jobs: int) -> Results:
    show_progress(bar(0, len(entries)))
    with Workers(jobs) as workers:
        yield from solve_each((entry.level for entry in entries), options, workers)


def _message(entry: NamedLevel, result: Result) -> str:
    return " ".join(entry.problems()) or told(result.coded)


def _print_json(entry: NamedLevel, result: Result) -> None:
    keys = "status", "solution", "moves", "pushes", "cost", "optimal", "nodes", "seconds"
    searching.print_json(
        entry.identity()
        | {key: getattr(result, key) for key in keys}
        | {"lower_bound": result.lower_bound, "message": _message(entry, result)}
        | searching.count_keys(result.count)
        | {"solutions": result.solutions}
    )


def _print_text(entry: NamedLevel, result: Result) -> None:
    walled_in = result.status is Status.UNSOLVABLE and entry.level.kind is Kind.MAZE
    message = _message(entry, result)
    if walled_in:
        message = f"{message.removesuffix('.')}. {counted(result.nodes, 'square')} visited."
    say(f"{entry.name}: {message}")
    if result.count and result.solutions:
        listed = len(result.solutions)
        cut = f"; the first {listed}" if listed < result.count else ""
        say(f"Shortest solutions: {readable(result.count)}{cut}", *result.solutions)
    elif result.solution:
        say(result.solution)
