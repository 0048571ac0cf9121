"""Where one box can be pushed while the others stay put."""

from __future__ import annotations

from collections.abc import Generator

from ..level import Level, Square
from ..rules import Position


def destinations(
    level: Level, position: Position, box: Square
) -> Generator[None, None, set[Square]]:
    """Dead squares too: a player may push wherever the rules allow."""
    stride = level.width + 1  # A wall column pads each row, so sideways shifts never wrap.

    def bit(square: Square) -> int:
        return 1 << square + square // level.width

    rows = b"\1".join(row.translate(bytes([0, 1]) * 128) for row in level.rows())
    floor = int(rows.translate(bytes.maketrans(b"\0\1", b"10"))[::-1], 2)
    floor &= ~sum(map(bit, position.boxes - {box}))
    waiting = [(bit(box), bit(position.player))]
    seen = set()
    while waiting:
        at, player = waiting.pop()
        pushes = [(at >> by, at << by) for by in (1, stride)]
        pushes += [(ahead, behind) for behind, ahead in pushes]
        pushes = [(behind, ahead) for behind, ahead in pushes if behind & floor and ahead & floor]
        region = _flood(player, floor & ~at, stride, sum(behind for behind, _ in pushes))
        for behind, ahead in pushes:
            if behind & region and (push := (ahead.bit_length(), at.bit_length())) not in seen:
                seen.add(push)
                waiting.append((ahead, at))
        yield None
    return {end - 1 - (end - 1) // stride for end, _ in seen} - {box}


def _flood(region: int, free: int, stride: int, wanted: int) -> int:
    """A flood fill that stops once it covers `wanted`. In an open room that takes a few steps."""
    while wanted & ~region:
        grown = (region | region << 1 | region >> 1 | region << stride | region >> stride) & free
        if grown == region:
            break
        region = grown
    return region
