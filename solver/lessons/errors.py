"""An error in a learner's code, as a message and a traceback of their own lines."""

from __future__ import annotations

import errno
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from traceback import TracebackException, walk_tb

from ..messages import Message
from .console import NoKeyboard, printable
from .outcome import MAX_FRAMES, MAX_TEXT, Frame

FILENAME = "<your code>"
MODULE = "your_code"
"""Not `__main__`, so a script's own checks at its end do not run."""
OUTER_FRAMES = 3


def describe(error: BaseException) -> Message:
    if isinstance(error, NoKeyboard):
        return Message("code_asks_for_input")
    if isinstance(error, SystemExit):
        return Message("code_exited")
    if isinstance(error, MemoryError):
        return Message("code_out_of_memory")
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return Message("code_out_of_space")
    if isinstance(error, RecursionError):
        return Message("code_too_deep")
    if isinstance(error, SyntaxError):
        text = f"{type(error).__name__}: {error.msg}"
    else:
        # Python's own wording has its hints, and survives a broken `__str__`.
        wording = TracebackException.from_exception(error, limit=0).format_exception_only()
        text = "".join(wording).strip().removeprefix(f"{MODULE}.")
    code = "code_lacks_module" if isinstance(error, ModuleNotFoundError) else "code_raised"
    return Message(code, error=printable(text[:MAX_TEXT]))


def frames_of(error: BaseException, lines: Sequence[str]) -> tuple[Frame, ...]:
    """Of a long traceback, the outermost and the innermost."""
    if isinstance(error, SyntaxError) and error.filename == FILENAME and error.lineno:
        return (frame_at(lines, error.lineno)._replace(column=max(error.offset or 0, 0)),)
    frames = _own_frames(error, lines)
    return *islice(frames, OUTER_FRAMES), *deque(frames, MAX_FRAMES - OUTER_FRAMES)


def frame_at(lines: Sequence[str], line: int, function: str = "") -> Frame:
    source = lines[line - 1] if 0 < line <= len(lines) else ""
    return Frame(line, printable(source[:MAX_TEXT]), "" if function == "<module>" else function)


def _own_frames(error: BaseException, lines: Sequence[str]) -> Iterator[Frame]:
    places = (
        (line or frame.f_code.co_firstlineno, frame.f_code.co_name)
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_code.co_filename == FILENAME
    )
    for place, run in groupby(places):
        yield frame_at(lines, *place)._replace(repeats=sum(1 for _ in run))
