"""A board may be shown turned a quarter clockwise. That is a view only: no move or file changes."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from solver.level import Point, Square

from . import drawing
from .scene import Scene, Slide

TO_VIEW = str.maketrans("urdlURDLNESW", "rdluRDLUESWN")
TO_BOARD = str.maketrans("rdluRDLUESWN", "urdlURDLNESW")
_FACING = {"up": "right", "right": "down", "down": "left", "left": "up", "": ""}


def point_in_view(point: Point, board_height: int) -> Point:
    return point[1], board_height - 1 - point[0]


def point_on_board(point: Point, board_height: int) -> Point:
    return board_height - 1 - point[1], point[0]


def turned(scene: Scene) -> Scene:
    """Of a game. What only the editor and the searches show is left out."""
    level, slide = scene.level, scene.slide

    def square(at: Square) -> Square:
        row, column = point_in_view(divmod(at, level.width), level.height)
        return row * level.height + column

    def squares(some: Iterable[Square]) -> list[Square]:
        return [square(at) for at in some]

    return Scene(
        _turned_level(level),
        _turned_ground(scene.ground, level.width),
        squares(scene.players),
        frozenset(squares(scene.boxes)),
        behind=squares(scene.behind),
        ahead=squares(scene.ahead),
        next_push=squares(scene.next_push),
        faults=squares(scene.faults),
        held=None if scene.held is None else square(scene.held),
        destinations=squares(scene.destinations),
        has_thin_walls=scene.has_thin_walls,
        facing=_FACING[scene.facing],
        slide=Slide(slide.right, -slide.down, None if slide.box is None else square(slide.box)),
        marks={name: squares(marked) for name, marked in scene.marks.items()},
    )


_turned_level = lru_cache(maxsize=1)(drawing.rotate)


@lru_cache(maxsize=1)
def _turned_ground(ground: bytes, width: int) -> bytes:
    return b"".join(ground[column::width][::-1] for column in range(width))
