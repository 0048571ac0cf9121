"""What a room looks like, in numbers."""

from __future__ import annotations

from ...report.positions import Floorplan
from ...sokoban.board import Bitboard, regions, shift


def corridor_squares(plan: Floorplan) -> int:
    """The floor that is in no free 2 x 2 block."""
    pairs = plan.floor & plan.floor >> 1
    top_lefts = pairs & pairs >> plan.stride
    tops = top_lefts | top_lefts << 1
    return (plan.floor & ~(tops | tops << plan.stride)).bit_count()


def open_squares(plan: Floorplan) -> int:
    """The floor that has floor on all eight sides."""
    middles = plan.floor
    for offset in 1, plan.stride:
        middles &= middles << offset & middles >> offset
    return middles.bit_count()


def corners(plan: Floorplan) -> int:
    """How often the walls turn. A ragged room has many."""
    upright_edges = plan.floor ^ plan.floor << 1
    return (upright_edges ^ upright_edges << plan.stride).bit_count()


def pinches(plan: Floorplan) -> int:
    """The points at which two walls touch by their corners alone."""
    upright_edges = plan.floor ^ plan.floor << 1
    level_edges = plan.floor ^ plan.floor << plan.stride
    return (upright_edges & upright_edges << plan.stride & level_edges).bit_count()


def nooks(plan: Floorplan) -> Bitboard:
    """The dead ends that hold no goal."""
    one_way = two_ways = 0
    for offset in plan.offsets:
        has_way = shift(plan.floor, offset)
        two_ways |= one_way & has_way
        one_way |= has_way
    return plan.floor & ~two_ways & ~plan.goals


def goal_groups(plan: Floorplan) -> int:
    return len(list(regions(plan.goals, plan.stride)))


def stray_boxes(boxes: Bitboard, stride: int) -> int:
    """Those with no other box within two squares in a line, or next to them aslant."""
    near = 0
    for offset in 1, 2, stride - 1, stride, stride + 1, 2 * stride:
        near |= boxes << offset | boxes >> offset
    return (boxes & ~near).bit_count()
