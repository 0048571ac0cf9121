"""The functions that `import pushpath` offers. `docs/library.md` is their manual."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from operator import index
from typing import Any, Protocol, SupportsIndex
from urllib.parse import urldefrag

from . import rules
from .formats import link, number_grid
from .formats.collection import AmbiguousError as AmbiguousError
from .formats.collection import Collection, ReadError
from .formats.costs import with_costs
from .formats.limits import MAX_BYTES
from .formats.reading import ask, read_text, read_unasked, settled
from .formats.scan.choices import ReadOptions
from .formats.scan.ends import place_ends
from .formats.writing import write_text
from .level import Kind as Kind
from .level import Level, Point
from .making.mazes import make_maze
from .making.mazes.from_picture import silhouette_in
from .making.mazes.silhouettes import Silhouette
from .making.sokoban import generate_sokoban
from .messages import Message, Refusal
from .pictures.files import decoded, read_picture
from .pictures.files import trace as trace
from .pictures.pixels import is_picture
from .pictures.traced import Tracing as Tracing
from .pieces import parse_legend
from .report import analysis
from .report.contents import DEFAULT_WORK, Report
from .search import Result, finish
from .solving.batch import solve_each, solve_with
from .solving.first_moves import LimitError as LimitError
from .solving.first_moves import first_moves
from .solving.options import Options
from .solving.verdict import Verdict, compare, replay_answer
from .status import Status as Status

WORK_PER_SECOND = 150
"""Of a report's time limit, so that all its stages together usually fit in it."""


class ArrayLike(Protocol):
    """Such as NumPy's, which is never imported."""

    def tolist(self) -> Any: ...
    def __iter__(self) -> Iterator[Any]: ...


GridLike = Sequence[Sequence[SupportsIndex] | ArrayLike] | ArrayLike
PointLike = Sequence[SupportsIndex] | ArrayLike
LegendLike = str | Mapping[Any, str] | None
Moves = str | Iterable[str] | Iterable[PointLike]


def read(
    source: str | bytes,
    *,
    format: str | None = None,
    encoding: str | None = None,
    legend: LegendLike = None,
    swap_walls: bool = False,
    start: PointLike | None = None,
    exit: PointLike | None = None,
    reading: int = 0,
) -> Collection:
    """The levels in a file's content or in a link. Raises `ReadError` if there are none.

    `legend` says what symbols are: "2=goal,3=box", or the same as a mapping. Where the text leaves
    a choice, it raises `AmbiguousError`, which names the keywords that choose each reading.
    """
    if not isinstance(source, str | bytes | bytearray):
        raise ReadError(Message("path_as_text"))
    choices = _choices(legend, start, exit)
    choices = choices._replace(format=format, encoding=encoding, swap_walls=swap_walls)
    return read_text(source, choices._replace(reading=reading))


def load(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    encoding: str | None = None,
    legend: LegendLike = None,
    swap_walls: bool = False,
    start: PointLike | None = None,
    exit: PointLike | None = None,
    reading: int = 0,
    kind: str | None = None,
) -> Collection:
    """The levels in any file or picture, with the keywords of `read`.

    `kind` says whether a picture shows a "maze" or "sokoban".
    """
    choices = _choices(legend, start, exit)
    choices = choices._replace(format=format, encoding=encoding, swap_walls=swap_walls)
    choices = choices._replace(reading=reading)
    return settled(read_content(content_of(path), choices, kind), choices)


def content_of(path: str | os.PathLike[str]) -> bytes:
    """Of a file that is too large, only enough to tell that it is."""
    with open(path, "rb") as file:
        return file.read(MAX_BYTES + 1)


def read_content(content: str | bytes, choices: ReadOptions, kind: str | None) -> Collection:
    """Text or a picture, before any question is asked. The command line shares this with `load`."""
    if isinstance(content, bytes) and is_picture(content):
        return read_picture(content, _as_kind(kind) if kind else None)
    return read_unasked(content, choices)


def generate(
    kind: str, *, seed: int | None = None, size: int | PointLike | str | None = None, **options: Any
) -> Level:
    """A new "maze" or "sokoban" level. The same seed and options give the same level.

    `size` is (width, height). The other options are those of the command `generate`.
    """
    seed = time.time_ns() // 1000 % 1_000_000 if seed is None else index(seed)
    if _as_kind(kind) is Kind.MAZE:
        if (picture := options.pop("shape_picture", None)) is not None:
            options["silhouette"] = silhouette_of(picture)
        return finish(make_maze(seed, size=None if size is None else _as_size(size), **options))
    width, height = _as_size((9, 9) if size is None else size)
    boxes, difficulty = options.pop("boxes", 3), options.pop("difficulty", "medium")
    return finish(generate_sokoban(width, height, boxes, difficulty, seed, **options))


def silhouette_of(path: str | os.PathLike[str]) -> Silhouette:
    content = content_of(path)
    if len(content) > MAX_BYTES:
        raise ReadError(Message("file_too_large", megabytes=MAX_BYTES >> 20))
    return finish(silhouette_in(decoded(content))).cropped()


def analyze(
    level: Level | GridLike | str, *, time_limit: float = 60, work: int | None = None
) -> Report:
    """Why a level has no solution, what in it does no work, and how it plays.

    `work` is each stage's turns of a millisecond or two. A time limit of 0 is none.
    """
    seconds = Options(time_limit=time_limit).time_limit or Options.time_limit
    if work is None:
        work = max(DEFAULT_WORK, int(min(seconds * WORK_PER_SECOND, 2**62)))
    if work < 1:
        raise Refusal(Message("bad_work", option=Message("option", name="work")))
    began = time.perf_counter()
    with closing(analysis.analyze(_as_level(level), work)) as reports:
        for report in reports:  # noqa: B007
            if 0 < time_limit <= time.perf_counter() - began:
                break
    return report


def write(levels: Level | Iterable[Level], format: str) -> str:
    """The text of a file. Raises `ValueError` if the format cannot hold a level.

    So it does if the file would be too large for `read`.
    """
    if not isinstance(levels, Collection):
        levels = Collection((levels,) if isinstance(levels, Level) else tuple(levels))
    return write_text(levels, format)


def solve(
    level: Level | GridLike | str,
    *,
    start: PointLike | None = None,
    exit: PointLike | None = None,
    legend: LegendLike = None,
    costs: GridLike | None = None,
    optimize: str = "moves",
    time_limit: float = 60,
    node_limit: int = 0,
    memory_limit: float = 512,
    all_shortest: bool = False,
    algorithm: str | None = None,
    order: str = "ESWN",
    shorten: str | None = None,
    cores: int = 1,
) -> Result:
    """Solve a level, a list of lists, or the text of one level. A limit of 0 is none.

    `start` and `exit` are (row, column) from 0, and replace a maze's own ends. `costs` is a grid
    of the maze's shape, with what it costs to enter each square. `algorithm` and `order`
    choose a maze's search. `shorten` is a Sokoban solution to improve on. `cores` is how many
    processes work on a hard Sokoban level; 0 is one for each core.
    """
    options = Options(
        optimize=optimize,
        time_limit=time_limit,
        node_limit=node_limit,
        memory_limit=memory_limit,
        all_shortest=all_shortest,
        algorithm=algorithm,
        order=order,
        shorten=shorten,
        cores=_plain(cores),
    )
    return solve_with(_as_level(level, start, exit, legend, costs), options)


def best_moves(
    level: Level | GridLike | str,
    *,
    start: PointLike | None = None,
    exit: PointLike | None = None,
    legend: LegendLike = None,
    costs: GridLike | None = None,
    optimize: str = "moves",
    time_limit: float = 60,
    node_limit: int = 0,
    memory_limit: float = 512,
    all_shortest: bool = False,
    algorithm: str | None = None,
    order: str = "ESWN",
    shorten: str | None = None,
    cores: int = 1,
) -> list[str]:
    """Every first move of a shortest solution, with the arguments of `solve`.

    A solved or unsolvable level has none. Raises `LimitError` if a limit stops the proof, and
    `ValueError` if the level cannot be played.
    """
    options = Options(
        optimize=optimize,
        time_limit=time_limit,
        node_limit=node_limit,
        memory_limit=memory_limit,
        all_shortest=all_shortest,
        algorithm=algorithm,
        order=order,
        shorten=shorten,
        cores=_plain(cores),
    )
    return first_moves(_as_level(level, start, exit, legend, costs), options)


def play(
    level: Level | GridLike | str,
    moves: Moves,
    *,
    start: PointLike | None = None,
    exit: PointLike | None = None,
) -> Level:
    """The level after these moves. Raises `ValueError` at the first that cannot be made."""
    level = _as_level(level, start, exit)
    verdict = replay_answer(level, _as_text(moves))
    if level.problems:
        raise Refusal(verdict.coded)
    position = rules.play(level, verdict.solution).position
    if verdict.step:
        where = level.places([position.player])
        raise Refusal(Message("cannot_play", fault=verdict.coded, where=where))
    return rules.level_at(level, position)


def solve_many(
    levels: Iterable[Level | GridLike | str],
    executor: Executor | None = None,
    *,
    optimize: str = "moves",
    time_limit: float = 60,
    node_limit: int = 0,
    memory_limit: float = 512,
    cores: int = 1,
) -> Iterator[tuple[int, Result]]:
    """Each level's place, from 0, and its result, in the order in which they finish."""
    options = Options(
        optimize=optimize,
        time_limit=time_limit,
        node_limit=node_limit,
        memory_limit=memory_limit,
        cores=_plain(cores),
    )
    return solve_each(map(_as_level, levels), options, executor)


def verify(
    level: Level | GridLike | str,
    answer: Moves,
    *,
    time_limit: float = 60,
    node_limit: int = 0,
    memory_limit: float = 512,
) -> Verdict:
    """Replay an answer, and hold it against the shortest that is found within the limits."""
    level = _as_level(level)
    verdict = replay_answer(level, _as_text(answer))
    if not verdict.valid:
        return verdict
    options = Options(time_limit=time_limit, node_limit=node_limit, memory_limit=memory_limit)
    return compare(level, verdict, solve_with(level, options.for_checking(level)))


def to_link(level: Level | GridLike | str, base: str = "") -> str:
    """The level's link: `base`, `#`, and the fragment. `read` takes it back."""
    return f"{urldefrag(base).url}#{link.encode(link.Link(_as_level(level)))}"


def _as_level(
    source: Level | GridLike | str,
    start: PointLike | None = None,
    exit: PointLike | None = None,
    legend: LegendLike = None,
    costs: GridLike | None = None,
) -> Level:
    choices = _choices(legend, start, exit)
    if isinstance(source, Level):
        level = source
    elif isinstance(source, str):
        collection = read_unasked(source, choices)
        if len(collection) > 1:
            raise ReadError(Message("several_levels", n=len(collection)))
        ask(collection, choices)
        level = collection[0]
    elif isinstance(source, os.PathLike):
        raise ReadError(Message("path_as_text"))
    else:
        level = number_grid.from_lists(source, dict(choices.legend))
    if level.faults:
        return level
    level = place_ends(level, choices.start, list(choices.exits))
    return level if costs is None else with_costs(level, costs)


def _choices(legend: LegendLike, start: PointLike | None, exit: PointLike | None) -> ReadOptions:
    first, last = _as_point(start, "start"), _as_point(exit, "exit")
    pairs = tuple(parse_legend(legend).items())
    return ReadOptions(legend=pairs, start=first, exits=(last,) if last else ())


def _as_kind(kind: str) -> Kind:
    if kind not in (Kind.MAZE, Kind.SOKOBAN):
        raise Refusal(Message("unknown_level_kind", name=str(kind)))
    return Kind(kind)


def _as_size(size: Any) -> tuple[int, int]:
    """From (31, 21), "31x21", or 21 for a square."""
    try:
        if isinstance(size, str):
            size = [int(side) for side in size.lower().split("x")]
        sides = list(map(index, size)) if isinstance(size, Iterable) else [index(size)]
        width, height = sides if len(sides) > 1 else sides + sides
    except (TypeError, ValueError):
        raise Refusal(Message("not_a_size", text=repr(size)[:40])) from None
    return width, height


def _as_point(pair: PointLike | None, name: str) -> Point | None:
    try:
        if not (numbers := [] if pair is None else list(map(index, pair))):
            return None
        row, column = numbers
    except (TypeError, ValueError):
        raise Refusal(Message("not_a_point", name=name, text=repr(pair)[:40])) from None
    return row, column


def _as_text(moves: Moves) -> str:
    """From letters or words, or from squares."""
    if isinstance(moves, str):
        return moves
    return " ".join(move if isinstance(move, str) else _point_as_text(move) for move in moves)


def _point_as_text(pair: PointLike) -> str:
    row, column = pair
    return f"{row},{column}"


def _plain(number: int) -> int:
    """One of NumPy's integers as Python's. `Options` refuses what is none."""
    return index(number) if isinstance(number, SupportsIndex) else number
