"""The jobs that run in the worker. The page names them, and never imports this module."""

from __future__ import annotations

from typing import Any

from solver import verdict
from solver.formats.collection import Collection
from solver.formats.reading import read_text
from solver.formats.registry import FORMATS
from solver.formats.writing import write_text
from solver.level import Level
from solver.solving import Options, Solving

from . import stored
from .jobs import Task

SLICE_SECONDS = 0.03


def solve(level: Level, options: dict[str, Any]) -> Task:
    """Yields the nodes, the seconds, and the result so far whenever that has changed."""
    solving = Solving(level, Options(**options))
    answer = None
    while not solving.advance(SLICE_SECONDS):
        news = solving.progress.answer is not answer
        answer = solving.progress.answer
        yield solving.progress.nodes, solving.seconds, solving.result() if news else None
    return solving.result()


def check_answer(level: Level, answer: str) -> Task:
    """Yields the replay's verdict, and returns it held against the shortest solution."""
    replayed = verdict.replay_answer(level, answer)
    yield replayed
    if not replayed.valid:
        return replayed
    solving = Solving(level, Options(time_limit=10, all_shortest=True))
    while not solving.advance(SLICE_SECONDS):
        yield None
    return verdict.compare(replayed, solving.result())


def read(content: str | bytes, choices: dict[str, Any]) -> Task:
    """Returns the collection as it is stored, and the reader's notes."""
    collection = read_text(content, **choices)
    levels = []
    for level in collection:
        levels.append(stored.from_level(level))
        if len(levels) % 200 == 0:
            yield None
    about = {"title": collection.title, "author": collection.author, "comment": collection.comment}
    return about | {"levels": levels}, collection.notes


def write(entries: list[stored.Entry], about: dict[str, str], format: str) -> Task:
    """Returns the file's suffix and its content."""
    yield None
    collection = Collection(tuple(map(stored.to_level, entries)), notes=(), **about)
    return FORMATS[format].suffix, write_text(collection, format).encode()
