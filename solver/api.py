"""The functions that `import pushpath` offers. `docs/library.md` is their manual."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from operator import index
from typing import Any, Protocol, SupportsIndex
from urllib.parse import urldefrag

from . import rules
from .formats import link, number_grid
from .formats.collection import Collection, ReadError
from .formats.reading import read_text
from .formats.scan.ends import place_ends
from .formats.writing import write_text
from .level import Kind as Kind
from .level import Level, Point
from .messages import Message, Refusal
from .pictures.files import trace as trace
from .pictures.traced import Tracing as Tracing
from .search import Result
from .search import Status as Status
from .solving.batch import solve_each, solve_with
from .solving.first_moves import LimitError as LimitError
from .solving.first_moves import first_moves
from .solving.options import Options
from .solving.verdict import Verdict, compare, replay_answer


class Array(Protocol):
    """Such as NumPy's, which is never imported."""

    def tolist(self) -> Any: ...
    def __iter__(self) -> Iterator[Any]: ...


Grid = Sequence[Sequence[SupportsIndex] | Array] | Array
Pair = Sequence[SupportsIndex] | Array
Moves = str | Iterable[str] | Iterable[Pair]


def read(
    source: str | bytes,
    *,
    format: str | None = None,
    encoding: str | None = None,
    legend: str | Mapping[Any, str] | None = None,
) -> Collection:
    """The levels in a file's content or in a link. Raises `ReadError` if there are none.

    `legend` says what symbols are: "2=goal,3=box", or the same as a mapping.
    """
    return read_text(source, format, encoding, legend)


def write(levels: Level | Iterable[Level], format: str) -> str:
    """The text of a file. Raises `ValueError` if the format cannot hold a level.

    So it does if the file would be too large for `read`.
    """
    if not isinstance(levels, Collection):
        levels = Collection((levels,) if isinstance(levels, Level) else tuple(levels))
    return write_text(levels, format)


def solve(
    level: Level | Grid | str,
    *,
    start: Pair | None = None,
    exit: Pair | None = None,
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

    `start` and `exit` are (row, column) from 0, and replace a maze's own ends. `algorithm` and
    `order` choose a maze's search. `shorten` is a Sokoban solution to improve on. `cores` is how
    many processes work on a hard Sokoban level; 0 is one for each core.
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
    return solve_with(_as_level(level, start, exit), options)


def best_moves(
    level: Level | Grid | str,
    *,
    start: Pair | None = None,
    exit: Pair | None = None,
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
    return first_moves(_as_level(level, start, exit), options)


def play(
    level: Level | Grid | str, moves: Moves, *, start: Pair | None = None, exit: Pair | None = None
) -> Level:
    """The level after these moves. Raises `ValueError` at the first that cannot be made."""
    level = _as_level(level, start, exit)
    verdict = replay_answer(level, _as_text(moves))
    if level.problems:
        raise Refusal(verdict.message)
    position = rules.play(level, verdict.solution).position
    if verdict.step:
        where = level.places([position.player])
        raise Refusal(Message("cannot_play", fault=verdict.message, where=where))
    return rules.level_at(level, position)


def solve_many(
    levels: Iterable[Level | Grid | str],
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
    level: Level | Grid | str,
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


def to_link(level: Level | Grid | str, base: str = "") -> str:
    """The level's link: `base`, `#`, and the fragment. `read` takes it back."""
    return f"{urldefrag(base).url}#{link.encode(link.Link(_as_level(level)))}"


def _as_level(
    source: Level | Grid | str, start: Pair | None = None, exit: Pair | None = None
) -> Level:
    if isinstance(source, Level):
        level = source
    elif isinstance(source, str):
        level, *others = read(source)
        if others:
            raise ReadError(Message("several_levels", n=len(others) + 1))
    else:
        level = number_grid.from_lists(source)
    if level.faults:
        return level
    first, last = _as_point(start, "start"), _as_point(exit, "exit")
    return place_ends(level, first, [last] if last else [])


def _as_point(pair: Pair | None, name: str) -> Point | None:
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


def _point_as_text(pair: Pair) -> str:
    row, column = pair
    return f"{row},{column}"


def _plain(number: int) -> int:
    """One of NumPy's integers as Python's. `Options` refuses what is none."""
    return index(number) if isinstance(number, SupportsIndex) else number
