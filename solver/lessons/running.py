"""Runs a learner's code on one board. Whoever calls this must be ready to kill it: it has no clock,
and it is no sandbox."""

from __future__ import annotations

import logging
import reprlib
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import index
from types import FunctionType, ModuleType
from typing import Any

from ..formats.xsb import plain_rows
from ..level import WALL, Kind, Level, Point, Square
from ..messages import Message
from .console import Input, Output, printable
from .errors import FILENAME, MODULE, describe, frame_at, frames_of
from .outcome import FUNCTIONS, MAX_ANSWER, MAX_SOURCE, MAX_VISITS, Outcome, plain_answer
from .scripts import tidied

RESERVE_BYTES = 1 << 20
"""Given back when the code fails, so that even a `MemoryError` can be described."""
EXIT_NAMES = "exit", "end", "goal", "finish", "target"
MAX_SHOWN = 48
"""Characters of the returned value. It stands in the status line, before the verdict."""


class _Visits:
    def __init__(self, level: Level) -> None:
        self._width, self._height = level.width, level.height
        self.squares: list[Square] = []
        self.count = 0
        self.is_searching = False
        """Not while the script loads: it may try its function on mazes of its own."""

    def visit(self, row: Any, column: Any = None) -> None:
        """Takes one pair as well. A square off the board is passed over."""
        try:
            row, column = map(index, row if column is None else (row, column))
        except (TypeError, ValueError):
            raise TypeError(Message("bad_visit")) from None
        if self.is_searching and 0 <= row < self._height and 0 <= column < self._width:
            self.count += 1
            if self.count <= MAX_VISITS:
                self.squares.append(row * self._width + column)


def run_code(source: str, level: Level, on_print: Callable[[str], object] | None = None) -> Outcome:
    """The level must be playable. `on_print` gets what is printed, piece by piece."""
    if len(source) > MAX_SOURCE:
        return Outcome(error=Message("code_too_long", n=MAX_SOURCE))
    output, visits, module = Output(on_print), _Visits(level), ModuleType(MODULE)
    vars(module).update(_globals(level), visit=visits.visit)
    with _surroundings(module, output), _fresh_logging():
        outcome = _run(tidied(source), level, vars(module), visits)
    output.send()
    return outcome._replace(
        output=output.text,
        unprinted=output.unprinted,
        visits=tuple(visits.squares),
        visit_count=visits.count,
    )


@contextmanager
def _surroundings(module: ModuleType, output: Output) -> Iterator[None]:
    streams, depth = (sys.stdin, sys.stdout, sys.stderr), sys.getrecursionlimit()
    vars(sys).update(stdin=Input(), stdout=output, stderr=output)
    sys.modules[MODULE] = module  # Dataclasses and pickle look it up.
    try:
        yield
    finally:
        sys.setrecursionlimit(depth)
        vars(module).clear()  # Its functions refer back to it, so its tables would stay.
        sys.modules.pop(MODULE, None)
        sys.stdin, sys.stdout, sys.stderr = streams


@contextmanager
def _fresh_logging() -> Iterator[None]:
    """Loggers would outlast the run, and their handlers would go on writing to its output."""
    root, manager = logging.root, logging.Logger.manager
    logging.root = logging.Logger.root = logging.RootLogger(logging.WARNING)
    logging.Logger.manager = logging.Manager(logging.root)
    try:
        yield
    finally:
        logging.root = logging.Logger.root = root
        logging.Logger.manager = manager


def _run(source: str, level: Level, namespace: dict[str, Any], visits: _Visits) -> Outcome:
    name, lines, function = FUNCTIONS[level.kind], source.split("\n"), None
    reserve = bytearray(RESERVE_BYTES)
    try:
        exec(compile(source, FILENAME, "exec", dont_inherit=True, optimize=0), namespace)
        if not callable(function := namespace.get(name)):
            return Outcome(error=Message("code_lacks_function", name=name))
        visits.is_searching = True
        if level.kind is Kind.MAZE:
            returned = function(_table(level, level.mask(WALL)), **_ends_for(function, level))
        else:
            returned = function(plain_rows(level))
        answer, shown = plain_answer(returned), _shown(returned)
    except BaseException as error:
        del reserve
        frames = frames_of(error, lines)
        if not frames and isinstance(function, FunctionType):  # It does not take the board.
            frames = (frame_at(lines, function.__code__.co_firstlineno, name),)
        return Outcome(error=describe(error), frames=frames)
    if isinstance(answer, str) and len(answer) > MAX_ANSWER:
        return Outcome(error=Message("answer_too_long", n=MAX_ANSWER))
    return Outcome(answer, returned=shown)


def _shown(value: object) -> str:
    brief = reprlib.Repr()  # It looks at only the start of a huge value, and survives a bad repr.
    brief.maxstring = brief.maxother = MAX_SHOWN
    text = printable(brief.repr(value))
    return text if len(text) <= MAX_SHOWN else text[: MAX_SHOWN - 3] + "..."


def _globals(level: Level) -> dict[str, object]:
    if level.kind is not Kind.MAZE:
        return {}
    start, *exits = _ends(level)
    costs = None
    if level.has_costs:
        costs = _table(level, bytes(1 + (cell >> 4) for cell in level.cells))
    return {"START": start, "EXIT": exits[0], "EXITS": exits, "COSTS": costs}


def _ends(maze: Level) -> list[Point]:
    return [divmod(square, maze.width) for square in (*maze.players, *sorted(maze.goals))]


def _ends_for(function: Callable[..., object], maze: Level) -> dict[str, Point]:
    """The ends, for those of its parameters that are named like one and could hold one."""
    if not isinstance(function, FunctionType):
        return {}
    start, first_exit, *_ = _ends(maze)
    ends = {"start": start} | dict.fromkeys(EXIT_NAMES, first_exit)
    # Not `inspect.signature`: it evaluates annotations, which may name what was never imported.
    code = function.__code__
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    last_first = reversed(names[: code.co_argcount]), reversed(function.__defaults__ or ())
    defaults = dict(zip(*last_first, strict=False)) | (function.__kwdefaults__ or {})
    return {
        name: ends[name]
        for name in names[max(1, code.co_posonlyargcount) :]
        if name in ends and isinstance(defaults.get(name), tuple | list | None)
    }


def _table(level: Level, numbers: bytes) -> list[list[int]]:
    return [list(numbers[at : at + level.width]) for at in range(0, len(numbers), level.width)]
