"""Reads a grid of symbols by a given legend. A known legend supplies the symbols that it lacks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from ...level import BOX, GOAL, PLAYER, WALL, Kind, Level
from ...messages import Message
from ...pieces import PIECES, Legend, spelled
from .ends import swap_walls
from .legend import KNOWN, OPTION, Known, level_from_symbols

NO_LEGEND: Legend = MappingProxyType({})
OTHER_DIGITS = {"2": "goal", "3": "box"}
_EXCHANGED = bytes.maketrans(bytes([BOX, GOAL]), bytes([GOAL, BOX]))


class Given(NamedTuple):
    """What has been said about a grid's symbols."""

    chosen: Legend = NO_LEGEND
    """By the person."""
    stated: Legend = NO_LEGEND
    """By the file."""
    line: int = 0
    """Where the file says so."""

    @property
    def legend(self) -> Legend:
        return {**self.stated, **self.chosen}


def interpret(
    rows: Sequence[str], line: int, given: Given, known: Iterable[Known] = KNOWN.values()
) -> Level | None:
    """The first well-formed reading, or else the first. None if no legend has all the symbols."""
    symbols = set("".join(rows))
    given = given._replace(stated=_with_sums(given.stated))
    level = _best(rows, line, symbols, given, known)
    if symbols.isdisjoint(given.stated) or (level and is_well_formed(level)):
        return level
    # What looked like a legend may have been a count, or a variable.
    plain = _best(rows, line, symbols, Given(given.chosen), known)
    if plain and is_well_formed(plain):
        note = Message("stated_legend_unused", line=given.line, option=OPTION)
        return replace(plain, coded_notes=(*plain.coded_notes, note))
    return level


def with_legend_named(level: Level, given: Given, is_guess: bool = False) -> Level:
    """Name the main symbols in the basis, unless the format or the person gave them."""
    wanted = ("wall",) if level.kind is Kind.MAZE else ("box", "goal")
    named = [
        (symbol, piece)
        for symbol, piece in level.legend
        if piece in wanted and symbol not in given.chosen
        if symbol.isdigit() or symbol in given.stated or is_guess
    ]
    if not named:
        return level
    is_stated = any(symbol in given.stated for symbol, _ in level.legend)
    is_cited = any(given.stated.get(symbol) in (*wanted, "floor") for symbol, _ in level.legend)
    basis = level.basis._replace(
        legend=legend_message(tuple(named), given.line if is_cited else 0),
        is_legend_stated=is_stated,
    )
    return replace(level, basis=basis)


@lru_cache(maxsize=64)
def legend_message(legend: tuple[tuple[str, str], ...], line: int = 0) -> Message:
    codes = {"wall": "is_wall", "box": "is_box", "goal": "is_goal"}
    meanings = tuple(Message(codes[piece], symbol=symbol) for symbol, piece in legend)
    if line:
        return Message("legend_from_line", meanings=meanings, line=line)
    return Message("legend_taken", meanings=meanings)


def other_reading(level: Level) -> Level:
    """For a level that has a doubt."""
    if level.kind is Kind.MAZE:
        swapped = swap_walls(level)
        walls = tuple(pair for pair in swapped.legend if pair[1] == "wall")
        return replace(swapped, basis=swapped.basis._replace(legend=legend_message(walls)))
    legend = tuple((symbol, OTHER_DIGITS.get(symbol, piece)) for symbol, piece in level.legend)
    basis = level.basis._replace(legend=legend_message(tuple(OTHER_DIGITS.items())))
    cells = level.cells.translate(_EXCHANGED)
    return replace(level, cells=cells, legend=legend, doubt=None, basis=basis)


def is_well_formed(level: Level) -> bool:
    """A maze may get its ends from elsewhere."""
    if level.kind is Kind.MAZE and not level.faults:
        # Two starts and no exit: one mark may stand for both ends.
        return level.count(PLAYER) < 2 or (level.count(PLAYER), level.count(GOAL)) == (2, 0)
    return not level.problems


def nearest(rows: Sequence[str], given: Given, known: Iterable[Known]) -> Legend:
    """The legend that explains most squares."""
    drawn = "".join(rows)
    counts = {symbol: drawn.count(symbol) for symbol in set(drawn[:100_000])}
    legends = ({**base.legend, **given.legend} for base in known)
    return max(legends, key=lambda legend: sum(counts.get(symbol, 0) for symbol in legend))


def _best(
    rows: Sequence[str], line: int, symbols: set[str], given: Given, known: Iterable[Known]
) -> Level | None:
    first, unnamed = None, symbols - given.stated.keys() - given.chosen.keys()
    for base in known:
        if not unnamed <= base.legend.keys():
            continue
        stated = _completed(given.stated, base.legend, symbols)
        legend = {**base.legend, **stated, **given.chosen}
        level = level_from_symbols(rows, legend, line)
        if base.guess and not _is_convincing(level, rows, base):
            continue
        changed = [it for it in stated if PIECES.get(base.legend.get(it, "")) != PIECES[stated[it]]]
        found = spelled(dict(level.legend))
        if set(changed) - given.chosen.keys():
            note = Message("stated_legend", line=given.line, legend=found, option=OPTION)
            level = replace(level, coded_notes=(note,))
        elif base.guess and unnamed:
            level = replace(
                level, coded_notes=(Message("guessed_legend", legend=found, option=OPTION),)
            )
        level = with_legend_named(level, given, is_guess=base.guess)
        if is_well_formed(level):
            return level
        first = first or level
    return first


def _with_sums(stated: Legend) -> Legend:
    """Many games write a piece on a goal as the sum of their two digits."""
    legend = dict(stated)
    digits = {piece: int(symbol) for symbol, piece in stated.items() if symbol in "0123456789"}
    for piece in "box", "player":
        if piece in digits and "goal" in digits and f"{piece}-on-goal" not in digits:
            legend.setdefault(str(digits[piece] + digits["goal"]), f"{piece}-on-goal")
    return legend


def _completed(stated: Legend, base: Legend, symbols: set[str]) -> Legend:
    """A file that says only "0 is a wall" means that 1 is floor: the two have changed places."""
    legend = {symbol: piece for symbol, piece in stated.items() if symbol in symbols}
    named = set(stated.values())
    for symbol, piece in list(legend.items()):
        if symbol.isdigit() and base.get(symbol, piece) not in named:
            for other in symbols - legend.keys():
                if other.isdigit() and base.get(other) == piece:
                    legend[other] = base[symbol]
    return legend


def _is_convincing(level: Level, rows: Sequence[str], base: Known) -> bool:
    if level.problems:
        return False
    if base.walled:
        cells, width = level.cells, level.width
        border = cells[:width] + cells[-width:] + cells[::width] + cells[width - 1 :: width]
        return set(border) == {WALL}
    return not base.trail or _leads_to_an_exit(level, rows, base.trail)


def _leads_to_an_exit(level: Level, rows: Sequence[str], trail: str) -> bool:
    """Scattered marks could as well be obstacles."""
    stride = level.width + 1
    drawn = "".join(row.ljust(stride) for row in ("", *rows, ""))
    untried = [level.fenced_index(level.players[0])]
    seen, exits = set(untried), set(map(level.fenced_index, level.goals))
    while untried:
        at = untried.pop()
        around = {at - 1, at + 1, at - stride, at + stride} - seen
        if around & exits:
            return True
        seen |= around
        untried += (square for square in around if drawn[square] in trail)
    return False
