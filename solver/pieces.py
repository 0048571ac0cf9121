"""What a square can hold, and legends, which say which piece each symbol is."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from .messages import Message, ReadError

# A cell is one byte of these flags. In a maze, PLAYER is the start and GOAL an exit.
FLOOR, WALL, GOAL, BOX, PLAYER = 0, 1, 2, 4, 8

PIECES = {
    "floor": FLOOR,
    "wall": WALL,
    "goal": GOAL,
    "box": BOX,
    "player": PLAYER,
    "box-on-goal": BOX | GOAL,
    "player-on-goal": PLAYER | GOAL,
    "start": PLAYER,
    "exit": GOAL,
}

Legend = Mapping[str, str]
"""From a symbol, which is one character, to the name of a piece."""

_PAIR = re.compile(r"\s*?(space|.)\s*=\s*([A-Za-z][A-Za-z _-]*+)(?:,|$)")


def legend_of(**symbols: str) -> dict[str, str]:
    return {symbol: piece.replace("_", "-") for piece, its in symbols.items() for symbol in its}


MAZE_DIGITS = legend_of(floor="0", wall="1")
DIGITS = MAZE_DIGITS | legend_of(box="2", goal="3", player="4")
ALL_DIGITS = DIGITS | legend_of(box_on_goal="5", player_on_goal="6")


def parse_legend(given: str | Mapping[Any, str] | None) -> dict[str, str]:
    """From `2=goal,3=box`, or from a mapping, whose symbols may be ints."""
    if isinstance(given, str):
        if rest := _PAIR.sub("", given).strip():
            raise ReadError(Message("bad_legend", text=rest[:20]))
        given = dict(_PAIR.findall(given))
    legend = {}
    for key, name in (given or {}).items():
        symbol = " " if key == "space" else str(key)
        piece = re.sub("[ _]+", "-", str(name).strip().lower())
        if len(symbol) != 1:
            raise ReadError(Message("bad_legend", text=symbol[:20]))
        if piece not in PIECES:
            raise ReadError(Message("unknown_piece", name=piece[:20], choices=tuple(PIECES)))
        legend[symbol] = piece
    return legend


def spelled(legend: Legend) -> str:
    """As `parse_legend` takes it."""
    return ",".join(f"{symbol.strip() or 'space'}={piece}" for symbol, piece in legend.items())
