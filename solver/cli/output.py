"""Where `convert` and `generate` put their levels."""

from __future__ import annotations

import argparse
import os
import shutil
import sys
from pathlib import Path

from ..formats.collection import Collection
from ..formats.registry import FORMATS, WRITTEN
from ..formats.writing import write_text
from ..level import Kind
from ..messages import Refusal
from .terminal import CommandError, counted, note


def add_output_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="default: standard output"
    )
    parser.add_argument(
        "--to", choices=WRITTEN, help="the format to write; default: as the file's name says"
    )


def check(collection: Collection, args: argparse.Namespace) -> None:
    """Raises whatever `put` would raise of the levels, and writes nothing."""
    _content(collection, _format(collection, args))


def put(collection: Collection, args: argparse.Namespace) -> None:
    path, format = _path(args), _format(collection, args)
    content = _content(collection, format)
    if any(level.solutions for level in collection) and format not in ("sok", "rle", "json"):
        note(f"The format {format} has no place for solutions. sok and json keep them.")
    if any(level.snapshots for level in collection) and format not in ("sok", "rle", "json"):
        note(f"The format {format} has no place for snapshots. sok and json keep them.")
    if path is None:
        sys.stdout.buffer.write(content)
    else:
        write_whole(path, content)
        note(f"Wrote {counted(len(collection), 'level')} to {path}.")


def write_whole(path: Path, content: bytes) -> None:
    """The file is replaced in one step, or left as it was."""
    if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
        path.write_bytes(content)
        return
    target = path.resolve()
    draft = target.with_name(f".pushpath-{os.getpid()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise CommandError(f"{path} was not written: {error.strerror}.") from None
    finally:
        draft.unlink(missing_ok=True)


def _content(collection: Collection, format: str) -> bytes:
    try:
        return write_text(collection, format).encode()
    except Refusal as error:
        raise CommandError(str(error)) from None


def _path(args: argparse.Namespace) -> Path | None:
    return None if args.output == Path("-") else args.output


def _format(collection: Collection, args: argparse.Namespace) -> str:
    if args.to:
        return str(args.to)
    path = _path(args)
    if path is None or path.suffix.lower() == ".txt":
        return "text" if collection[0].kind is Kind.MAZE else "sok"
    for name in WRITTEN:
        if FORMATS[name].suffix == path.suffix.lower():
            return name
    raise CommandError(f"{path} does not name a format. Add --to with one of {', '.join(WRITTEN)}.")
