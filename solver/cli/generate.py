"""`generate`: make mazes or Sokoban levels from a seed."""

from __future__ import annotations

import argparse
import re
import time

from ..formats.collection import MAX_LEVELS, Collection
from ..level import Level
from ..making.difficulties import DIFFICULTIES
from ..making.mazes import GENERATORS, generate_maze
from ..making.sokoban import generate_sokoban
from ..messages import Refusal
from ..search import finish
from . import output
from .terminal import CommandError, Commands, bar, show_progress


def add_parser(commands: Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser("generate", help="make mazes or Sokoban levels from a seed")
    kinds = parser.add_subparsers(title="kinds", dest="kind", required=True)
    maze, sokoban = kinds.add_parser("maze"), kinds.add_parser("sokoban")
    default = "default: %(default)s"
    maze.add_argument("--method", choices=GENERATORS, default="backtracker", help=default)
    maze.add_argument(
        "--loops", type=float, default=0, metavar="SHARE", help="of inner walls to open, 0 to 1"
    )
    sokoban.add_argument("--boxes", type=int, default=3, metavar="N", help=default)
    sokoban.add_argument("--difficulty", choices=DIFFICULTIES, default="medium", help=default)
    for kind, size in (maze, "31x21"), (sokoban, "9x9"):
        kind.add_argument("--size", type=_size, default=size, metavar="WxH", help=default)
        kind.add_argument("--seed", type=int, metavar="N", help="default: any; the title names it")
        kind.add_argument("--count", type=int, default=1, metavar="N", help="from that seed on")
        output.add_output_options(kind)
    return parser


def run(args: argparse.Namespace) -> int:
    if not 1 <= args.count <= MAX_LEVELS:
        raise CommandError(f"--count runs from 1 to {MAX_LEVELS:,}.")
    first = time.time_ns() // 1000 % 1_000_000 if args.seed is None else args.seed
    levels = []
    for done in range(args.count):
        show_progress(bar(done, args.count))
        try:
            levels.append(_make(args, first + done))
        except Refusal as error:
            raise CommandError(str(error)) from None
        if done == 0 and args.kind == "maze" and args.count > 1:
            # Mazes of one size take the same room, so the first tells whether all will fit.
            output.check(Collection(tuple(levels) * args.count), args)
    show_progress("")
    output.put(Collection(tuple(levels)), args)
    return 0


def _make(args: argparse.Namespace, seed: int) -> Level:
    width, height = args.size
    if args.kind == "maze":
        return finish(generate_maze(args.method, width, height, args.loops, seed))
    return finish(generate_sokoban(width, height, args.boxes, args.difficulty, seed))


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([0-9]{1,9})(?:[x,]([0-9]{1,9}))?", text.lower())):
        raise argparse.ArgumentTypeError(f"{text!r} is no size. Write as in 31x21.")
    return int(found[1]), int(found[2] or found[1])
