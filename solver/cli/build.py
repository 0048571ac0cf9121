"""`build`: write the static site."""

from __future__ import annotations

import argparse
import os
from dataclasses import replace
from pathlib import Path

from ..formats.collection import Collection
from ..site.files import site_files
from ..site.folders import PACKAGE, ROOT, STATIC
from ..site.preparation import prepare_site
from . import sources
from .terminal import CommandError, Commands, note, say


def add_parser(commands: Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser("build", help="write the static site")
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--levels", metavar="FILE", help="a collection that the site opens on")
    sources.add_reading_options(parser)
    return parser


def run(args: argparse.Namespace) -> int:
    folder: Path = args.folder
    target = folder.resolve()
    if target == ROOT or any(target.is_relative_to(source) for source in (STATIC, PACKAGE)):
        raise CommandError(f"{folder} holds the site's sources. Choose another folder.")
    own_set = _own_set(args) if args.levels is not None else None
    prepare_site(note)
    for name, content in site_files(own_set=own_set).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content())
    say(f"Wrote the site to {folder}. Any static host can serve it, under any path.")
    return 0


def _own_set(args: argparse.Namespace) -> Collection:
    """One without a title is named after its file, as in the page."""
    collection, entries = sources.load(args.levels, args)
    for entry in entries:
        if entry.level.problems and not entry.level.faults:
            note(f"{entry.name}: {entry.problems()[0]} It opens in the editor.")
    stem = Path(args.levels).stem if os.path.isfile(args.levels) else ""
    return replace(sources.as_set(collection, entries), title=collection.title or stem)
