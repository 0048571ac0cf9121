"""Tables that follow a corridor two rooms at a look.

A room's code is a byte. Its low half has a bit for each open door. In a corridor, the high half is
the exclusive or of the low halves on both sides: whoever came from one can tell the other.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from .rooms import Rooms

DOORS = {"E": 1, "S": 2, "W": 4, "N": 8}
CROSSING = 15
PASSED, STOP = 16, 32
"""Two codes without a door, which end a corridor."""

_BACK = {"E": "W", "S": "N", "W": "E", "N": "S"}

Way = tuple[Any, Any, Any]
"""A step, its moves, and a table of the next way by the code of the room that it leads to.

The end of a corridor is None, None, and a list of the ways on, or None after PASSED or STOP."""


def codes_of(rooms: Rooms, stops: list[int]) -> bytearray:
    """No way jumps over one of the stops."""
    east, south, row = _byte_for_each(rooms.east), _byte_for_each(rooms.south), 8 * rooms.stride
    doors = east | south << 1 | east << 8 + 2 | south << row + 3
    for room in stops:
        doors |= CROSSING << 8 * room
    across, down = (doors ^ doors >> 8) & east * 15, (doors ^ doors >> row) & south * 15
    both_sides = across ^ across << 8 ^ down ^ down << row
    codes = bytearray((doors | both_sides << 4).to_bytes(rooms.size, "little"))
    for room in stops:
        codes[room] = STOP
    return codes


def _byte_for_each(bits: int) -> int:
    digits = int.from_bytes(f"{bits:b}".encode())
    return digits & digits >> 5  # Of the characters 0 and 1, this leaves the last bit.


@lru_cache(maxsize=2)
def first_ways(order: str, stride: int, pitch: int) -> dict[str, Way]:
    """The ways out of a stop."""
    steps = {"E": 1, "S": stride, "W": -1, "N": -stride}
    # Both by direction and doors: of the room that is left, and of the room that is entered.
    leaving: dict[tuple[str, int], Way] = {
        (to, doors): (steps[to], to * pitch, [])
        for to in order
        for doors in range(16)
        if doors & DOORS[to]
    }
    onward = {
        (heading, doors): [to for to in order if doors & DOORS[to] and to != _BACK[heading]]
        for heading in order
        for doors in range(16)
        if doors & DOORS[_BACK[heading]]
    }
    singles: dict[str, list[Way]] = {heading: [(None, None, None)] * 16 for heading in order}
    doubles: dict[str, dict[int, Way]] = {heading: {} for heading in order}
    for (heading, doors), turns in onward.items():
        ways = [leaving[to, doors] for to in turns]
        singles[heading][doors] = ways[0] if len(ways) == 1 else (None, None, ways)
        for ahead in range(16) if len(ways) == 1 else ():
            if len(after := onward.get((turns[0], ahead), [])) == 1:
                step, moves, table = leaving[after[0], ahead]
                doubles[heading][doors | ahead << 4] = ways[0][0] + step, ways[0][1] + moves, table
    for (heading, behind), (_, _, table) in leaving.items():
        table += singles[heading] * 16
        for code, way in doubles[heading].items():
            table[code ^ behind << 4] = way
    return {to: leaving[to, CROSSING] for to in order}
