"""From a command's arguments to levels."""

from __future__ import annotations

import argparse
import glob
import os
import re
import sys
from dataclasses import replace
from typing import NamedTuple

from ..api import content_of, read_content
from ..formats.collection import AmbiguousError, BoardQuestion, Collection, ReadError
from ..formats.limits import MAX_BYTES
from ..formats.link import can_hold
from ..formats.reading import adjusted, ask
from ..formats.registry import FORMATS
from ..formats.scan.choices import ReadOptions
from ..formats.scan.encoding import decode
from ..level import PLAYER, Kind, Level, Point
from ..messages import Refusal
from ..pictures.pixels import is_picture
from ..pieces import PIECES, Legend, parse_legend
from ..site.folders import ROOT
from ..site.wheels import ensure_importable
from .terminal import CommandError, counted, note, told

SOURCE_HELP = "a file or picture, - for standard input, or a link"
_LINK = re.compile(r"://|#v[0-9]|^v[0-9]+-\w{20}|^www\.|[?&]lvl=")


class NamedLevel(NamedTuple):
    """A level, and where it came from."""

    source: str
    number: int
    level: Level

    @property
    def name(self) -> str:
        title = f" ({self.level.title})" if self.level.title not in ("", str(self.number)) else ""
        return f"{short(self.source)}, level {self.number}{title}"

    def identity(self) -> dict[str, object]:
        level = self.level
        title = level.title or None
        return {"source": self.source, "index": self.number, "title": title, "kind": level.kind}

    def problems(self) -> list[str]:
        line = f"line {self.level.line}: " if self.level.line else ""
        return [line + told(problem.coded) for problem in self.level.problems]


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading")
    group.add_argument("--level", type=_ranges, metavar="3,7-9", help="which levels, from 1")
    group.add_argument(
        "--format", choices=FORMATS, metavar="NAME", help="instead of detecting it: %(choices)s"
    )
    group.add_argument("--encoding", metavar="NAME", help="instead of guessing it: gbk, cp1252")
    group.add_argument(
        "--legend",
        type=_legend,
        metavar="2=goal,3=box",
        help=f"what symbols are: {', '.join(PIECES)}",
    )
    group.add_argument(
        "--kind", choices=("maze", "sokoban"), help="what a picture shows, instead of detecting it"
    )
    group.add_argument("--swap-walls", action="store_true", help="a maze's 1 is free, 0 a wall")
    group.add_argument("--start", type=_point, metavar="ROW,COLUMN", help="a maze's start, from 1")
    group.add_argument(
        "--exit",
        type=_point,
        action="append",
        default=[],
        metavar="ROW,COLUMN",
        help="a maze's exit, from 1; repeat it for several",
    )
    group.add_argument(
        "--reading", type=int, default=0, metavar="N", help="which board to take, if asked"
    )


def short(source: str) -> str:
    if source == "-":
        return "standard input"
    return f"{source[:37]}..." if len(source) > 40 and not os.path.exists(source) else source


def expanded(source: str) -> list[str]:
    """The files that `*.xsb` stands for. Windows' shells leave that to the program."""
    if os.path.exists(source) or _LINK.search(source):
        return [source]
    return sorted(glob.glob(source.replace("[", "[[]"))) or [source]


def load(source: str, args: argparse.Namespace) -> tuple[Collection, list[NamedLevel]]:
    """The source's collection, and the levels that were asked for. Prints what was assumed."""
    first, *others = expanded(source)
    if others:
        raise CommandError(f"{source} names {len(others) + 1} files, and this command takes one.")
    source = first
    choices = _choices(args)
    try:
        content = _content(source)
        if isinstance(content, bytes) and not (args.encoding or is_picture(content)):
            ensure_importable(ROOT, note)
        collection = read_content(content, choices, args.kind)
        places = _places(collection, args.level, source)
        ask(collection, choices, places)
        collection = adjusted(collection, choices, places)
    except AmbiguousError as error:
        raise CommandError(*_question(source, error.question)) from None
    except Refusal as error:
        raise CommandError(f"{short(source)}: {told(error.message)}") from None
    for remark in collection.coded_notes:
        note(f"{short(source)}: {told(remark)}")
    entries = [NamedLevel(source, place + 1, collection[place]) for place in sorted(places)]
    for entry in entries:
        level = entry.level
        for remark in level.coded_notes:
            note(f"{entry.name}: {told(remark)}")
        if level.kind is Kind.MAZE and level.coded_notes and not level.count(PLAYER):
            note("Give the ends with --start ROW,COLUMN and --exit ROW,COLUMN.")
        if level.basis.swap_hint:
            note("--swap-walls does that swap.")
    return collection, entries


def load_one(source: str, args: argparse.Namespace) -> NamedLevel:
    _, (entry, *others) = load(source, args)
    if others:
        raise CommandError(f"{short(source)} has several levels. Choose one with --level N.")
    return entry


def as_set(collection: Collection, entries: list[NamedLevel]) -> Collection:
    """The chosen levels, to be published together."""
    for entry in entries:
        if not can_hold(entry.level):
            raise CommandError(f"{entry.name}: {entry.problems()[0]} Leave it out with --level.")
    return replace(collection, levels=tuple(entry.level for entry in entries))


def read_answer(argument: str) -> str:
    """Moves, given directly, in a file, or on standard input."""
    if argument != "-" and not os.path.isfile(argument):
        return argument
    content = _content(argument)
    if isinstance(content, str):
        return content
    ensure_importable(ROOT, note)
    return decode(content)[0]


def _content(source: str) -> str | bytes:
    if source == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    if not os.path.exists(source) and _LINK.search(source):
        return source
    return content_of(source)


def _choices(args: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        format=args.format,
        encoding=args.encoding,
        legend=tuple((args.legend or {}).items()),
        swap_walls=args.swap_walls,
        start=args.start,
        exits=tuple(args.exit),
        reading=args.reading,
    )


def _places(collection: Collection, ranges: list[range] | None, source: str) -> set[int]:
    """Of the levels that were asked for, from 0."""
    ranges = ranges or [range(1, len(collection) + 1)]
    if (highest := max(numbers[-1] for numbers in ranges)) > len(collection):
        have = counted(len(collection), "level")
        raise CommandError(f"{short(source)} has {have}, so there is no level {highest}.")
    return {number - 1 for numbers in ranges for number in numbers}


def _question(source: str, question: BoardQuestion) -> list[str]:
    offers = [f"{told(it.choices.message)}: {told(it.reason)}" for it in question.alternatives]
    return [f"{short(source)}: {told(question.cause)}", *offers]


def _ranges(text: str) -> list[range]:
    ranges = []
    for part in text.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,9})(?:-([0-9]{1,9}))?\s*", part)
        if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]):
            raise argparse.ArgumentTypeError(f"{part!r} is no level or range. Write as in 3,7-9.")
        ranges.append(range(int(found[1]), int(found[2] or found[1]) + 1))
    return ranges


def _legend(text: str) -> Legend:
    try:
        return parse_legend(text)
    except ReadError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _point(text: str) -> Point:
    if not (found := re.fullmatch(r"\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is no square. Write ROW,COLUMN, as in 2,5.")
    return int(found[1]) - 1, int(found[2]) - 1
