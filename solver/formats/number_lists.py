"""A level as lists of ints. `number_grid.py` reads them back."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..level import GOAL, PLAYER, Kind, Level
from ..messages import Message, Refusal, sentences
from .legend import DIGITS, PIECES, legend_of, parse_legend

ALL_DIGITS = DIGITS | legend_of(box_on_goal="5", player_on_goal="6")
_MAZE_DIGITS = legend_of(floor="0", wall="1")
_NAMES = {cell: piece for piece, cell in reversed(PIECES.items())}


def to_lists(level: Level, legend: str | Mapping[Any, str] | None) -> list[list[int]]:
    if level.faults:
        raise Refusal(sentences(*level.faults))
    if level.has_costs:
        raise Refusal(Message("grid_with_costs"))
    chosen, is_maze = parse_legend(legend or {}), level.kind is Kind.MAZE
    for symbol in chosen:
        if symbol not in "0123456789":
            raise Refusal(Message("grid_needs_digits", symbol=symbol))
    usual = _MAZE_DIGITS if is_maze else ALL_DIGITS
    unnamed = {symbol: piece for symbol, piece in usual.items() if symbol not in chosen}
    digits = {PIECES[piece]: int(symbol) for symbol, piece in (unnamed | chosen).items()}
    unmarked = sum(end for end in (PLAYER, GOAL) if end not in digits) if is_maze else 0
    table = bytearray(256)
    for cell in set(level.cells):
        if (shown := cell & ~unmarked) not in digits:
            where = level.places([level.cells.index(cell)])
            if shown not in _NAMES:
                raise Refusal(Message("grid_of_heap", where=where))
            raise Refusal(Message("grid_lacks_digit", piece=_NAMES[shown], where=where))
        table[cell] = digits[shown]
    return [list(row.translate(table)) for row in level.rows()]
