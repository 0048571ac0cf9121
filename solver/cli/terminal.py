"""The standard streams: results, notes, errors and the progress line."""

from __future__ import annotations

import argparse
import io
import os
import shutil
import sys
from typing import TypeAlias

from ..formats.plain import one_line
from ..messages import ENGLISH, Message, Value, english_plural, render

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

_BAR_WIDTH = 20
_WITH_FLAGS = ENGLISH | {
    "option": "--{name}",
    "other_legend": "Choose that with {option} {legend}.",
    "choices": "{parts}",
    "choose_legend": '--legend "{legend}"',
    "choose_start": "--start {row},{column}",
    "choose_exit": "--exit {row},{column}",
    "choose_reading": "--reading {number}",
}
"""The library's messages name keywords. These name flags."""


class CommandError(Exception):
    """Wrong usage, or something missing. Its arguments are the lines that say what to do."""


def told(message: Message) -> str:
    """In the command line's terms."""
    flagged = _for_flags(message)
    assert isinstance(flagged, Message)
    return render(flagged.code, flagged.values, _WITH_FLAGS, english_plural)


def _for_flags(value: Value) -> Value:
    """A flag has hyphens for underscores, and counts squares from 1."""
    if isinstance(value, tuple):
        return tuple(map(_for_flags, value))
    if not isinstance(value, Message):
        return value
    values = {name: _for_flags(inner) for name, inner in value.values.items()}
    if value.code == "option":
        values = {"name": str(values["name"]).replace("_", "-")}
    elif value.code in ("choose_start", "choose_exit"):
        values = {name: int(str(number)) + 1 for name, number in values.items()}
    return Message(value.code, **values)


def note(message: str) -> None:
    show_progress("")
    print(one_line(message), file=sys.stderr)


def say(*lines: str) -> None:
    """Print results, without letting a title send escapes to the terminal."""
    show_progress("")
    for line in lines:
        print(line[: len(line) - len(line.lstrip(" "))] + one_line(line))


def show_progress(text: str) -> None:
    """Spaces wipe the line, because Windows' console would print an escape code as it is."""
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        sys.stderr.write(f"\r{one_line(text)[:width]:{width}}\r")
        sys.stderr.flush()


def prepare_streams() -> None:
    """Redirected, Windows would write its code page, which lacks most titles' letters."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace", line_buffering=True)


def drop_unwritable_output() -> None:
    """Else Python would try again at exit, complain, and change the status to 120."""
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def bar(done: int, total: int) -> str:
    filled = _BAR_WIDTH * done // total
    return f"[{'#' * filled}{'-' * (_BAR_WIDTH - filled)}] {done}/{total}"
