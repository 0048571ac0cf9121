"""`generate`: make mazes or Sokoban levels from a seed."""

from __future__ import annotations

import argparse
import re
import time

from ..formats.collection import MAX_BYTES, MAX_LEVELS, Collection, ReadError
from ..level import Level
from ..making.difficulties import DIFFICULTIES
from ..making.mazes import GENERATORS, make_maze
from ..making.mazes.from_picture import silhouette_in
from ..making.mazes.grading import GRADES
from ..making.mazes.shapes import SHAPES
from ..making.mazes.silhouettes import Silhouette
from ..making.sokoban import generate_sokoban
from ..messages import Refusal
from ..pictures.files import decoded
from ..search import finish
from . import output
from .terminal import CommandError, Commands, bar, show_progress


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
    if args.kind == "sokoban":
        width, height = args.size
        return finish(generate_sokoban(width, height, args.boxes, args.difficulty, seed))
    steps = make_maze(
        seed,
        size=args.size,
        method=args.method,
        loops=args.loops,
        difficulty=args.difficulty,
        shape=args.shape,
        shape_text=args.shape_text,
        silhouette=args.silhouette,
        gaps=args.gaps,
    )
    return finish(steps)


def _silhouette(path: str) -> Silhouette:
    with open(path, "rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise CommandError(f"{path} is larger than {MAX_BYTES >> 20} MB. Scale the picture down.")
    try:
        return finish(silhouette_in(decoded(content))).cropped()
    except (ReadError, Refusal) as error:
        raise CommandError(f"{path}: {error}") from None


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([0-9]{1,9})(?:[x,]([0-9]{1,9}))?", text.lower())):
        raise argparse.ArgumentTypeError(f"{text!r} is no size. Write as in 31x21.")
    return int(found[1]), int(found[2] or found[1])
