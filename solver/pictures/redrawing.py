"""Checks a grid by drawing it again, and comparing that with the picture.

A picture is held as the bits of one int, so that a shift moves all of it.
"""

from __future__ import annotations

from itertools import pairwise
from math import ceil

from .grid import Bands, columns_of

MOST_STRAY_INK = 0.04
"""The share of a picture's ink that a grid may leave unexplained: letters, arrows or specks."""
LEAST_LINE = 0.7
"""A difference as long as this share of a corridor's width may be a wall."""
NARROW_CORRIDOR = 10
"""With fewer pixels than this, the slack at both ends would hide a missed wall."""
TINY_CORRIDOR = 3
"""With fewer than this, any slack would let every grid pass."""
_DIGITS = bytes.maketrans(b"\0\1", b"01")


def matches(
    walls: list[bytes], down: Bands, across: Bands, ink: list[bytes], pale_ink: list[bytes]
) -> bool:
    """Whether the walls are what the ink shows. `pale_ink` also has what may be a faint wall."""
    slack = ceil(max(down.slack, across.slack))
    corridor = min(down.corridor_width, across.corridor_width)
    if corridor < TINY_CORRIDOR:
        slack = 0
    stride = len(ink[0]) + slack + 1  # The spare bits keep a sideways shift in its row.
    drawn = _bits(_drawn(walls, down, across), stride)
    seen, pale = _bits(ink, stride), _bits(pale_ink, stride)
    beyond_walls = ~_grown(drawn, slack, stride)
    missing = drawn & ~_grown(seen, slack, stride)
    if (seen & beyond_walls | missing).bit_count() > MOST_STRAY_INK * seen.bit_count():
        return False
    for bands, step in (across, 1), (down, stride):
        length = max(3, round(LEAST_LINE * (bands.corridor_width - 2 * slack)))
        if _has_line(pale & beyond_walls, length, step) or _has_line(missing, length, step):
            return False
    if corridor < NARROW_CORRIDOR and pale != seen:
        turned = columns_of(walls), across, down, columns_of(pale_ink)
        return not (_has_barred_gap(walls, down, across, pale_ink) or _has_barred_gap(*turned))
    return True


def _has_barred_gap(walls: list[bytes], down: Bands, across: Bands, ink: list[bytes]) -> bool:
    """Whether ink runs down through the middle of some gap in a thin wall."""
    for row, y in zip(walls[1::2], down.middles[1::2], strict=True):
        for is_wall, x in zip(row[::2], across.middles[::2], strict=True):
            if not is_wall and all(1 in line[max(x - 1, 0) : x + 2] for line in ink[y - 1 : y + 2]):
                return True
    return False


def _drawn(walls: list[bytes], down: Bands, across: Bands) -> list[bytes]:
    bands = enumerate(pairwise(across.edges))
    columns = [column for column, (start, stop) in bands for _ in range(start, stop)]
    lines: list[bytes] = []
    for row, (start, stop) in zip(walls, pairwise(down.edges), strict=True):
        lines += [bytes(map(row.__getitem__, columns))] * (stop - start)
    return lines


def _bits(rows: list[bytes], stride: int) -> int:
    return int(b"".join(row.translate(_DIGITS).ljust(stride, b"0") for row in rows), 2)


def _grown(bits: int, reach: int, stride: int) -> int:
    for step in 1, stride:
        done = 0
        while done < reach:
            shift = min(done + 1, reach - done)
            bits |= bits << shift * step | bits >> shift * step
            done += shift
    return bits


def _has_line(bits: int, length: int, step: int) -> bool:
    """Each round keeps the pixels that begin a line up to twice as long as before."""
    done = 1
    while bits and done < length:
        shift = min(done, length - done)
        bits &= bits >> shift * step
        done += shift
    return bool(bits)
