"""A byte for each room, and tables that follow a corridor by it, four rooms at a look.

Directions are numbered 0 to 3, and a corridor's room has a `turn`: the exclusive or of its two
doors' numbers. Whoever knows one door can tell the other. The byte's lowest two bits are that turn.
The next pairs are the turns 1, 2 and 3 rooms away, again as the exclusive or of both sides.

A corridor ends at any other room. Its turn is 0, and the bits above say which doors it has.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import takewhile
from typing import Any

from ...directions import BY_LETTER, offsets_of
from .rooms import Rooms

HEADINGS = "ESWN"
"""Clockwise, so that a heading's number and its opposite's differ in one bit."""
LOOK = 4
PASSED, STOP = 64, 128
"""Two more codes that end a corridor."""

Way = tuple[int, str, int, list[Any]]
"""One jump along a corridor, as (step, moves, behind, onward).

`step` is added to the room's number, and `moves` are its letters. In the new room, `onward[code ^
behind]` is the next jump, or None where the corridor ends.
"""


def codes_of(rooms: Rooms, stops: int) -> bytearray:
    """No corridor leads through one of the stops."""
    east, south, stride = rooms.east, rooms.south, rooms.stride
    doors = [east, south, west := east << 1, north := south << stride]
    low, high = south ^ north, west ^ north
    corridors = _without(low | high, east ^ south ^ high | stops)
    inner = [door & corridors for door in doors]
    planes = [0] * 8
    planes[::2] = _along_corridors(low & corridors, inner, stride)
    planes[1::2] = _along_corridors(high & corridors, inner, stride)
    for direction, door in enumerate(doors):
        planes[2 + direction] |= door ^ inner[direction]
    return _transposed(planes, rooms.size)


def _without(rooms: int, others: int) -> int:
    return rooms ^ rooms & others


def _along_corridors(bits: int, doors: list[int], stride: int) -> list[int]:
    """Each room's own bit, and then the exclusive or of those 1, 2 and 3 rooms away."""
    planes = [bits]
    east = south = west = north = 0
    for _ in range(LOOK - 1):
        east, west = (bits ^ west) >> 1 & doors[0], (bits ^ east) << 1 & doors[2]
        south, north = (bits ^ north) >> stride & doors[1], (bits ^ south) << stride & doors[3]
        planes.append(bits := east ^ south ^ west ^ north)
    return planes


def _transposed(planes: list[int], size: int) -> bytearray:
    """Byte n has bit n of each of eight ints. Swapping ever smaller blocks turns 8 x 8 bits."""
    length = size // 8 + 1
    for block, pattern in (4, b"\x0f"), (2, b"\x33"), (1, b"\x55"):
        mask = int.from_bytes(pattern * length)
        for first in (first for first in range(8) if not first & block):
            differing = (planes[first] >> block ^ planes[first + block]) & mask
            planes[first] ^= differing << block
            planes[first + block] ^= differing
    codes = bytearray(8 * length)
    for first, plane in enumerate(planes):
        codes[first::8] = plane.to_bytes(length, "little")
    return codes


@lru_cache(maxsize=2)
def _first_steps(stride: int, pitch: int) -> dict[str, Way]:
    """For each heading, the step to the next room. All further jumps hang from these."""
    steps = list(offsets_of(HEADINGS, stride).values())
    tables: list[list[Way | None]] = [[] for _ in HEADINGS]

    def way(heading: int, code: int) -> Way | None:
        step, moves, behind = 0, "", 0
        for turn in takewhile(bool, (code >> shift & 3 for shift in range(0, 8, 2))):
            heading ^= 2 ^ turn
            step, moves = step + steps[heading], moves + HEADINGS[heading] * pitch
            behind = (behind | turn) << 2 & 255
        return (step, moves, behind, tables[heading]) if moves else None

    for heading, table in enumerate(tables):
        table += (way(heading, code) for code in range(256))
    return {to: (steps[n], to * pitch, 0, tables[n]) for n, to in enumerate(HEADINGS)}


def ways_out(order: str, stride: int, pitch: int) -> dict[str, list[list[Way]]]:
    """By the last move, or "" at the start, and by the code of a room that ends a corridor."""
    first = _first_steps(stride, pitch)
    opposites = [BY_LETTER[heading].opposite.compass for heading in HEADINGS]
    return {
        last: [
            [first[to] for to in order if to != back and code & 4 << HEADINGS.index(to)]
            for code in range(PASSED)
        ]
        for last, back in zip([*HEADINGS, ""], [*opposites, ""], strict=True)
    }
