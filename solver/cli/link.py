"""`link`: print the address that opens a level, or a whole collection, in the page."""

from __future__ import annotations

import argparse
from urllib.parse import urldefrag

from ..api import to_link
from ..formats import collection_link
from ..formats.collection import Collection
from ..messages import Refusal
from . import sources
from .serve import DEFAULT_PORT, address
from .terminal import CommandError, Commands, say


def add_parser(commands: Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser("link", help="print each level's link, or one for all")
    parser.add_argument("source", metavar="SOURCE", help=sources.SOURCE_HELP)
    parser.add_argument(
        "--base",
        metavar="URL",
        default=address(DEFAULT_PORT),
        help="the page's address; default: %(default)s",
    )
    parser.add_argument("--collection", action="store_true", help="one link for all the levels")
    sources.add_reading_options(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    collection, entries = sources.load(args.source, args)
    if args.collection:
        say(f"{urldefrag(args.base).url}#{_fragment(collection, entries)}")
        return 0
    for entry in entries:
        try:
            say(to_link(entry.level, args.base))
        except Refusal as error:
            raise CommandError(f"{entry.name}: {error}") from None
    return 0


def _fragment(collection: Collection, entries: list[sources.NamedLevel]) -> str:
    try:
        return collection_link.encode(sources.as_set(collection, entries))
    except Refusal as error:
        advice = "`convert` writes one, and --level chooses fewer levels."
        raise CommandError(f"{sources.short(entries[0].source)}: {error} {advice}") from None
