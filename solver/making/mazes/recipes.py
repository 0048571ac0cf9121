"""From a person's options to a maze as a level."""

from __future__ import annotations

from math import ceil, sqrt
from random import Random

from ...drawing.thin_view import has_thin_walls, size_in_rooms, size_in_squares, way_in
from ...level import MAX_SIDE, WALL, Kind, Level
from ...messages import Message, Refusal
from ...search import Progress, Steps
from .carvers import CARVERS, carve
from .font import write_word
from .grading import Doors, Grader
from .graph import STEPS_PER_YIELD
from .hardness import measure_level
from .obstacles import scatter_obstacles
from .shapes import draw_shape
from .silhouettes import Silhouette, rooms_in
from .square import SquareMaze

GENERATORS = (*CARVERS, "obstacles")
SMALLEST_SIDE, LARGEST_SIDE = 5, MAX_SIDE[Kind.MAZE]
DEFAULT_SIZE = 31, 21
GROWTH = 1.1
"""Of each side, when a size has no harder maze to give."""
LEAST_SHAPED_ROOMS, MOST_SHAPED_SHARE = 12, 0.9


def make_maze(
    seed: int,
    *,
    size: tuple[int, int] | None = None,
    method: str | None = None,
    loops: float = 0,
    difficulty: str | None = None,
    shape: str | None = None,
    shape_text: str | None = None,
    silhouette: Silhouette | None = None,
    gaps: bool = False,
) -> Steps[Level]:
    """The options of `generate maze`. `size` is a width and a height, in squares."""
    if method not in (None, *GENERATORS):
        raise Refusal(Message("unknown_method", name=str(method), choices=GENERATORS))
    if not 0 <= loops <= 1:
        raise Refusal(Message("bad_loops"))
    outline = _outline(shape, shape_text, silhouette)
    if method == "obstacles" and (outline or difficulty or gaps):
        raise Refusal(Message("obstacles_are_plain"))
    maze = yield from _closed_rooms(size, outline)
    random = Random(seed)
    if difficulty is not None:
        grader = Grader(maze.graph, maze.start, maze.exit, method, random)
        yield from _open_doors(maze, (yield from grader.of_grade(difficulty)))
    elif method == "obstacles":
        yield from scatter_obstacles(maze, random)
    else:
        root = maze.start
        if method == "wilson" and not outline:  # Its walks find the middle sooner than a corner.
            middle_row = maze.rows[len(maze.rows) // 2]
            root = middle_row[len(middle_row) // 2]
        carver = CARVERS[method or "backtracker"]
        yield from carve(carver(maze.graph, root, random), maze.open_door)
    yield from maze.open_loops(loops, random)
    words = [difficulty, outline.name if outline else None, method]
    name = " ".join(word for word in words if word) or "backtracker"
    return maze.to_level(f"{name[0].upper()}{name[1:]} maze, seed {seed}", gaps)


def generate_maze(method: str, width: int, height: int, loops: float, seed: int) -> Steps[Level]:
    """A plain rectangle, from corner to corner."""
    return make_maze(seed, size=(width, height), method=method, loops=loops)


def make_harder(
    level: Level,
    seed: int,
    *,
    shape: str | None = None,
    shape_text: str | None = None,
    silhouette: Silhouette | None = None,
) -> Steps[Level]:
    """A new maze that measures slightly harder than this one. It is larger only if it must be.

    Unless it is given a shape, it has this one's.
    """
    hardness = yield from measure_level(level)
    if level.kind is not Kind.MAZE or hardness is None:
        raise Refusal(Message("nothing_to_beat"))
    outline = _outline(shape, shape_text, silhouette) or _outline_of(level)
    gaps = has_thin_walls(level) and way_in(level, level.players[0]) is not None
    columns, rows = (max(2, side) for side in size_in_rooms(level))
    random = Random(seed)
    while True:
        maze = yield from _closed_rooms(size_in_squares(columns, rows), outline)
        grader = Grader(maze.graph, maze.start, maze.exit, None, random)
        if doors := (yield from grader.harder_than(hardness.score)):
            yield from _open_doors(maze, doors)
            return maze.to_level(f"Harder maze, seed {seed}", gaps)
        if 2 * min(columns, rows) + 1 >= LARGEST_SIDE:
            raise Refusal(Message("no_harder_maze"))
        columns, rows = (min(ceil(it * GROWTH), LARGEST_SIDE // 2) for it in (columns, rows))


def _outline(shape: str | None, text: str | None, given: Silhouette | None) -> Silhouette | None:
    if [shape, text, given].count(None) < 2:
        raise Refusal(Message("one_shape_only"))
    if shape is not None:
        return draw_shape(shape)
    if text is not None:
        return write_word(text)
    return given.cropped() if given else None


def _outline_of(level: Level) -> Silhouette | None:
    """A pixel for each room. None for a plain rectangle, or one with only a few rooms left out."""
    if not has_thin_walls(level):
        return None
    columns, rows = size_in_rooms(level)
    rooms = b"".join(row[1 : 2 * columns : 2] for row in level.rows()[1 : 2 * rows : 2])
    ink = bytes(not cell & WALL for cell in rooms)
    is_shaped = LEAST_SHAPED_ROOMS <= ink.count(1) <= MOST_SHAPED_SHARE * len(ink)
    return Silhouette(columns, ink).cropped() if is_shaped else None


def _closed_rooms(size: tuple[int, int] | None, outline: Silhouette | None) -> Steps[SquareMaze]:
    width, height = size or (size_for(outline) if outline else DEFAULT_SIZE)
    if min(width, height) < SMALLEST_SIDE or max(width, height) > LARGEST_SIDE:
        raise Refusal(Message("generated_maze_size", least=SMALLEST_SIDE, most=LARGEST_SIDE))
    if not outline:
        return SquareMaze(width, height)
    maze = SquareMaze(width, height, (yield from rooms_in(outline, width, height)))
    yield from maze.move_ends_to_rim()
    return maze


def size_for(outline: Silhouette, rooms: int = 1000, detail: float = 2.5) -> tuple[int, int]:
    """In squares, for about so many rooms in the shape's box.

    It is at least `detail` times the size at which the shape can just be recognised.
    """
    scale = max(sqrt(rooms / len(outline.ink)), detail * outline.least_scale)
    width, height = (2 * ceil(side * scale) + 1 for side in (outline.width, outline.height))
    return min(max(width, SMALLEST_SIDE), LARGEST_SIDE), min(
        max(height, SMALLEST_SIDE), LARGEST_SIDE
    )


def _open_doors(maze: SquareMaze, doors: Doors) -> Steps[None]:
    for done, (room, others) in enumerate(doors.items(), 1):
        for other in others:
            maze.open_door(room, other)
        if done % STEPS_PER_YIELD == 0:
            yield Progress()
