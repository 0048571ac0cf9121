"""`trace`: find a way through a picture of a maze, on the picture itself."""

from __future__ import annotations

import argparse
import json
import re
import sys
from pathlib import Path

from ..formats.collection import ReadError
from ..formats.limits import MAX_BYTES
from ..pictures.files import decoded, png_with_route, traced
from ..pictures.traced import XY, TraceStatus, Tracing
from .terminal import CommandError, Commands, note, say

EXIT_STATUS = {
    TraceStatus.FOUND: 0,
    TraceStatus.NO_WAY: 1,
    TraceStatus.NEEDS_ENDS: 2,
    TraceStatus.NO_MAZE: 2,
}
_NUMBER = r"\s*([0-9]{1,9}(?:\.[0-9]+)?)\s*"


def add_parser(commands: Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser("trace", help="find a way through a picture of any maze")
    parser.add_argument("picture", metavar="PICTURE", help="a file, or - for standard input")
    for end in "start", "exit":
        parser.add_argument(
            f"--{end}", type=_position, metavar="X,Y", help="in pixels, from 0 at the top left"
        )
    parser.add_argument("-o", "--output", metavar="FILE.png", help="the picture with its route")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    return parser


def run(args: argparse.Namespace) -> int:
    if args.output:
        _check_output(Path(args.output), Path(args.picture))
    try:
        pixels = decoded(_content(args.picture))
        tracing = traced(pixels, args.start, args.exit)
    except ReadError as error:
        name = "standard input" if args.picture == "-" else args.picture
        raise ReadError(f"{name}: {error}") from None
    if args.output and tracing.route:
        Path(args.output).write_bytes(png_with_route(pixels, tracing))
    status = EXIT_STATUS[tracing.status]
    if args.json:
        say(json.dumps(_as_data(tracing)))
    elif status < 2:
        say(str(tracing.message), *_details(tracing))
    if status == 2:
        note(f"{tracing.message} Use --start X,Y and --exit X,Y, in pixels.")
    elif tracing.route and not (args.json or args.output):
        note("-o FILE.png draws it on the picture.")
    return status


def _content(source: str) -> bytes:
    if source == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with open(source, "rb") as file:
        return file.read(MAX_BYTES + 1)


def _check_output(output: Path, picture: Path) -> None:
    if output.suffix.lower() != ".png":
        raise CommandError(f"{output}: The picture is written as PNG, so end its name in .png.")
    if output.exists() and picture.exists() and output.samefile(picture):
        raise CommandError(f"{output}: That would replace the picture. Choose another name.")


def _details(tracing: Tracing) -> list[str]:
    start, exit = (f"{x:.0f},{y:.0f}" for x, y in filter(None, (tracing.start, tracing.exit)))
    return [
        f"The ends are at {start} and {exit}.",
        *(str(doubt.message) for doubt in tracing.doubts),
    ]


def _as_data(tracing: Tracing) -> dict[str, object]:
    return {
        "status": tracing.status,
        "message": str(tracing.message),
        "start": tracing.start,
        "exit": tracing.exit,
        "doubts": [doubt._asdict() | {"message": str(doubt.message)} for doubt in tracing.doubts],
        "route": tracing.route,
    }


def _position(text: str) -> XY:
    if not (found := re.fullmatch(f"{_NUMBER},{_NUMBER}", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is no pixel. Write X,Y, as in 120,45.")
    return float(found[1]), float(found[2])
