"""A legend says which piece each symbol is. A new dialect is one more row of `KNOWN`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ...level import Kind, Level
from ...messages import Message, ReadError
from ...pieces import DIGITS, PIECES, Legend, legend_of
from .boards import broken, level_from_rows

OPTION = Message("option", name="legend")


class Known(NamedTuple):
    legend: Legend
    guess: bool = False
    """Only taken where it gives a well-formed level, and then with a note."""
    walled: bool = False
    """Its boards are full rectangles with a wall all round."""
    trail: str = ""
    """Symbols that are floor if they lead from the start to an exit."""


STANDARD = legend_of(
    floor=" -_", wall="#", goal=".", box="$b", player="@p", box_on_goal="*B", player_on_goal="+P"
)
MAZE = legend_of(floor="0. ", wall="1#")
MARKERS = [
    legend_of(start=start + start.lower(), exit=exit + exit.lower())
    for start, exits in (("S", "EGFX"), ("A", "B"), ("P", "GE"))
    for exit in exits
]
_TRAIL = "+Xxo*·•<>^v"

# Of those that give a well-formed level, the first has it.
KNOWN = {
    **{f"maze {number}": Known(MAZE | markers) for number, markers in enumerate(MARKERS)},
    "digits": Known(DIGITS),
    "xsb": Known(STANDARD),
    "ampersand": Known(
        legend_of(
            floor=" ", wall="#", goal=".", box="B", player="&", box_on_goal="X", player_on_goal="%+"
        )
    ),
    "x-walls": Known(
        legend_of(
            floor=" ", wall="X", goal=".", box="*", player="@", box_on_goal="&", player_on_goal="+"
        )
    ),
    "drawn path": Known(
        legend_of(floor=f". {_TRAIL}", wall="#█", start="SA", exit="EGFB"), guess=True, trail=_TRAIL
    ),
    "gym-sokoban": Known(
        legend_of(
            floor="1", wall="0", goal="2", box="4", player="5", box_on_goal="3", player_on_goal="6"
        ),
        guess=True,
        walled=True,
    ),
    "language models": Known(
        legend_of(
            floor="_ ", wall="#", goal="O", box="X", player="P", box_on_goal="√", player_on_goal="S"
        ),
        guess=True,
    ),
    "O to X": Known(legend_of(floor=". ", wall="#", start="O", exit="X"), guess=True),
    "reasoning-gym": Known(
        legend_of(
            floor="- ", wall="+", goal="X", box="@", player="*", box_on_goal="$", player_on_goal="%"
        ),
        guess=True,
    ),
    "letters": Known(legend_of(floor=". ", wall="#", goal="TG", box="B", player="SP"), guess=True),
    "PuzzleScript": Known(
        legend_of(floor=". ", wall="#", goal="Oo", box="*", player="Pp", box_on_goal="@"),
        guess=True,
    ),
    "dashes": Known(legend_of(floor="-_ ", wall="#█", start="SsA", exit="EeGgFfB"), guess=True),
}


def marker_legend(letters: set[str]) -> Legend:
    """Which of a maze's letters is the start, and which are exits."""
    for markers in MARKERS:
        if letters <= markers.keys():
            return markers
    raise ReadError(Message("unknown_markers", letters=tuple(sorted(letters))))


def symbols_of(legend: Legend, flag: int) -> str:
    return "".join(symbol for symbol, piece in legend.items() if PIECES[piece] & flag)


def level_from_symbols(
    rows: Sequence[str], legend: Legend, line: int, kind: Kind | None = None
) -> Level:
    """The legend must have every symbol. Without a `kind`, the pieces tell it."""
    found = _found(rows, legend)
    table = _cell_table(found)
    cells = [row.translate(table).encode("latin-1") for row in rows]
    return level_from_rows(kind or _kind(found, legend), cells, line, found)


def unexplained(
    rows: Sequence[str], legend: Legend, kind: Kind, fault: Message, line: int
) -> Level:
    """A level that could not be read, with its symbols, so that someone can say what they are."""
    return replace(broken(kind, fault, line), legend=_found(rows, legend))


def _found(rows: Sequence[str], legend: Legend) -> tuple[tuple[str, str], ...]:
    return tuple([(symbol, legend.get(symbol, "")) for symbol in sorted(set("".join(rows)))])


@lru_cache(maxsize=64)
def _cell_table(found: tuple[tuple[str, str], ...]) -> dict[int, int]:
    return {ord(symbol): PIECES[piece] for symbol, piece in found}


def _kind(found: tuple[tuple[str, str], ...], legend: Legend) -> Kind:
    pieces = {piece for _, piece in found}
    if pieces & {"box", "box-on-goal"}:
        return Kind.SOKOBAN
    is_maze = pieces & {"start", "exit"} or "box" not in legend.values()
    return Kind.MAZE if is_maze else Kind.SOKOBAN
