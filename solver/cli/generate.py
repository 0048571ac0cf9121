"""`generate`: make mazes or Sokoban levels from a seed."""

from __future__ import annotations

import argparse
import re
import time

from ..api import generate, silhouette_of
from ..formats.collection import Collection
from ..formats.limits import MAX_LEVELS
from ..level import Level
from ..making.difficulties import DIFFICULTIES
from ..making.mazes import GENERATORS
from ..making.mazes.grading import GRADES
from ..making.mazes.shapes import SHAPES
from ..making.mazes.silhouettes import Silhouette
from ..making.sokoban import Making, generate_sokoban
from ..messages import Refusal
from . import output
from .terminal import CommandError, Commands, bar, show_progress

_OPTIONS = {
    "maze": ("method", "loops", "difficulty", "shape", "shape_text", "silhouette", "gaps"),
    "sokoban": ("boxes", "difficulty"),
}


def add_parser(commands: Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser("generate", help="make mazes or Sokoban levels from a seed")
    kinds = parser.add_subparsers(title="kinds", dest="kind", required=True)
    maze, sokoban = kinds.add_parser("maze"), kinds.add_parser("sokoban")
    default = "default: %(default)s"
    _add_maze_options(maze)
    sokoban.add_argument("--size", type=_size, default="9x9", metavar="WxH", help=default)
    sokoban.add_argument("--boxes", type=int, default=3, metavar="N", help=default)
    sokoban.add_argument("--difficulty", choices=DIFFICULTIES, default="medium", help=default)
    for kind in maze, sokoban:
        kind.add_argument("--seed", type=int, metavar="N", help="default: any; the title names it")
        kind.add_argument("--count", type=int, default=1, metavar="N", help="from that seed on")
        output.add_output_options(kind)
    return parser


def _add_maze_options(maze: argparse.ArgumentParser) -> None:
    maze.add_argument(
        "--size", type=_size, metavar="WxH", help="in squares; default: 31x21, or to suit the shape"
    )
    maze.add_argument("--difficulty", choices=GRADES, help="by forks and depth of wrong branches")
    shapes = maze.add_mutually_exclusive_group()
    shapes.add_argument("--shape", choices=SHAPES)
    shapes.add_argument("--shape-text", metavar="WORD", help="in Latin letters and digits")
    shapes.add_argument("--shape-picture", metavar="FILE", help="a figure on a plain background")
    maze.add_argument("--gaps", action="store_true", help="the ends are gaps in the outer wall")
    maze.add_argument(
        "--method", choices=GENERATORS, help="default: backtracker, unless there is a difficulty"
    )
    maze.add_argument(
        "--loops", type=float, default=0, metavar="SHARE", help="of inner walls to open, 0 to 1"
    )


def run(args: argparse.Namespace) -> int:
    if not 1 <= args.count <= MAX_LEVELS:
        raise CommandError(f"--count runs from 1 to {MAX_LEVELS:,}.")
    first = time.time_ns() // 1000 % 1_000_000 if args.seed is None else args.seed
    if args.kind == "maze":
        args.silhouette = None if args.shape_picture is None else _silhouette(args.shape_picture)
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
    if args.kind == "sokoban" and args.count == 1:
        width, height = args.size
        return _with_bar(generate_sokoban(width, height, args.boxes, args.difficulty, seed))
    options = {name: getattr(args, name) for name in _OPTIONS[args.kind]}
    return generate(args.kind, seed=seed, size=args.size, **options)


def _with_bar(making: Making) -> Level:
    shown = None
    while True:
        try:
            percent = int(100 * next(making).share)
        except StopIteration as end:
            level: Level = end.value
            return level
        if percent != shown:
            shown = percent
            show_progress(bar(percent, 100))


def _silhouette(path: str) -> Silhouette:
    try:
        return silhouette_of(path)
    except Refusal as error:
        raise CommandError(f"{path}: {error}") from None


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([0-9]{1,9})(?:[x,]([0-9]{1,9}))?", text.lower())):
        raise argparse.ArgumentTypeError(f"{text!r} is no size. Write as in 31x21.")
    return int(found[1]), int(found[2] or found[1])
