"""The command line. Only this, `site/` and `cores.py` touch files, processes or sockets."""

from __future__ import annotations

import argparse
import errno
import sys
from collections.abc import Sequence
from contextlib import suppress

from ..formats.collection import ReadError
from ..site.runtime import RuntimeUnavailable
from . import analyze, build, convert, generate, link, listing, serve, sheet, solve, trace, verify
from .terminal import CommandError, drop_unwritable_output, note, prepare_streams, told

COMMANDS = (serve, build, solve, trace, analyze, listing, link, verify, convert, generate, sheet)


def main(arguments: Sequence[str] | None = None) -> int:
    prepare_streams()
    try:
        return _run(arguments)
    except KeyboardInterrupt:
        status, lines = 130, ["Interrupted."]
    except ReadError as error:
        status, lines = 2, [told(error.message)]
    except (CommandError, RuntimeUnavailable) as error:
        status, lines = 2, list(map(str, error.args))
    except OSError as error:
        if _is_closed_pipe(error):  # The reader has had enough, as `head` does.
            drop_unwritable_output()
            return 1
        cause = f"{error.strerror or error}."
        status, lines = 2, [f"{error.filename}: {cause}" if error.filename else cause]
    with suppress(OSError):
        for line in lines:
            note(line)
    drop_unwritable_output()
    return status


def _run(arguments: Sequence[str] | None) -> int:
    parser = argparse.ArgumentParser(
        prog="pushpath", description="Solve mazes and Sokoban levels, here or in the browser."
    )
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for command in COMMANDS:
        command.add_parser(commands).set_defaults(run=command.run)
    try:
        args = parser.parse_args(arguments)
        return int(args.run(args))
    finally:
        sys.stdout.flush()


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)
