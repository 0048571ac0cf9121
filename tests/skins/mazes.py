"""Draws square, round and six-sided mazes, and spoils them as a camera does."""

import io
from collections import defaultdict
from itertools import pairwise, product
from math import cos, pi, sin
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

FINE = 2
"""Lines are drawn this many times too large, and then smoothed by scaling down."""


class DrawnMaze(NamedTuple):
    picture: Image.Image
    route: np.ndarray
    """[point]: x and y, through the middle of each room and each door."""
    half: float
    """Half a room's width."""

    def encoded(self, format="png", **options):
        self.picture.save(buffer := io.BytesIO(), format, **options)
        return buffer.getvalue()

    def is_followed_by(self, route):
        """Whether each stays within a corridor of the other, but for the last steps at the ends."""
        true, traced = (_evenly(it, self.half / 2) for it in (self.route, np.array(route)))
        gaps = np.linalg.norm(true[:, None] - traced, axis=2)
        for points, misses in (true, gaps.min(1)), (traced, gaps.min(0)):
            to_an_end = np.linalg.norm(points[:, None] - true[[0, -1]], axis=2).min(1)
            if (misses > np.where(to_an_end < 4 * self.half, 4, 1.5) * self.half).any():
                return False
        return True


def _evenly(points, spacing):
    walked = np.r_[0, np.cumsum(np.hypot(*np.diff(points, axis=0).T))]
    stops = np.r_[np.arange(0, walked[-1], spacing), walked[-1]]
    return np.column_stack([np.interp(stops, walked, it) for it in points.T])


# A room is its corners, in units of about one room's width.
def square_rooms(size):
    return [
        [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] for y, x in product(range(size), repeat=2)
    ]


def six_sided_rooms(size):
    corners = [(sin(turn * pi / 3) / 3**0.5, cos(turn * pi / 3) / 3**0.5) for turn in range(6)]
    middles = [(x + y % 2 / 2, y * 3**0.5 / 2) for y, x in product(range(size), repeat=2)]
    return [[(x + dx, y + dy) for dx, dy in corners] for x, y in middles]


def round_rooms(size):
    """The first room is the one in the centre."""

    def count(ring):
        return 8 * 2 ** int(np.log2(ring))

    def arc(radius, first, last, parts):
        turns = (2 * pi * part / parts for part in range(first, last + 1))
        return [(radius * cos(turn), radius * sin(turn)) for turn in turns]

    rooms = [arc(1.5, 0, 7, 8)]
    for ring in range(1, size // 2 + 1):
        split = count(ring + 1) // count(ring)
        for at in range(count(ring)):
            outer = arc(ring + 1.5, at * split, (at + 1) * split, count(ring + 1))
            rooms.append(arc(ring + 0.5, at, at + 1, count(ring)) + outer[::-1])
    return rooms


SHAPES = {"square": square_rooms, "round": round_rooms, "six-sided": six_sided_rooms}


def drawn_maze(shape, seed=0, size=7, pitch=24, wall=2, ink="black", paper="white", doors=True):
    """It runs from the first room to the last. Each has a door out, if it lies at the edge."""
    random, rooms = Random(seed), SHAPES[shape](size)
    rooms_at = defaultdict(list)
    for number, corners in enumerate(rooms):
        rounded = [(round(x, 4), round(y, 4)) for x, y in corners]
        for side in pairwise(rounded + rounded[:1]):
            rooms_at[tuple(sorted(side))].append(number)
    sides_of = defaultdict(list)
    for side, numbers in rooms_at.items():
        for number in numbers:
            sides_of[number].append(side)

    walls, routes, stack = set(rooms_at), {0: [np.mean(rooms[0], 0)]}, [0]
    while stack:
        room = stack[-1]
        ways = [(side, it) for side in sides_of[room] for it in rooms_at[side] if it not in routes]
        if not ways:
            stack.pop()
            continue
        side, other = random.choice(ways)
        walls.remove(side)
        routes[other] = [*routes[room], np.mean(side, 0), np.mean(rooms[other], 0)]
        stack.append(other)
    last = len(rooms) - 1
    for room in (0, last) if doors else ():
        walls -= {next((side for side in sides_of[room] if len(rooms_at[side]) == 1), None)}

    corners = np.concatenate(rooms)
    origin = corners.min(0) - 2
    width, height = ((corners.max(0) + 2 - origin) * pitch).astype(int)
    picture = Image.new("RGB", (FINE * width, FINE * height), paper)
    pen = ImageDraw.Draw(picture)
    for side in walls:
        ends = [tuple(it) for it in (np.array(side) - origin) * pitch * FINE]
        pen.line(ends, ink, round(wall * FINE))
        for x, y in ends:
            reach = (wall * FINE - 1) / 2
            pen.ellipse((x - reach, y - reach, x + reach, y + reach), ink)
    return DrawnMaze(picture.reduce(FINE), (np.array(routes[last]) - origin) * pitch, pitch / 2)


def photographed(maze, seed=0, tilt=0, perspective=0, shadow=0, noise=0, blur=0, quality=0):
    """`tilt` is in degrees. `shadow` is the share of light that half of the paper loses."""
    random, picture = np.random.default_rng(seed), maze.picture
    width, height = picture.size
    side = int(1.3 * max(picture.size))
    turn = np.radians(tilt)
    matrix = (
        np.array([[1, 0, side / 2], [0, 1, side / 2], [0, 0, 1]])
        @ np.array(
            [[cos(turn), -sin(turn), 0], [sin(turn), cos(turn), 0], [0, perspective / height, 1]]
        )
        @ np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]])
    )
    back = np.linalg.inv(matrix)
    picture = picture.transform(
        (side, side),
        Image.Transform.PERSPECTIVE,
        (back / back[2, 2]).ravel()[:8].tolist(),
        Image.Resampling.BILINEAR,
        fillcolor=picture.getpixel((0, 0)),
    )
    shades = np.asarray(picture.filter(ImageFilter.GaussianBlur(blur)), np.float32)
    ys, xs = np.mgrid[:side, :side] - side / 2
    angle = random.uniform(0, 2 * pi)
    shades *= 1 - shadow * np.clip((xs * cos(angle) + ys * sin(angle)) / 6, 0, 1)[..., None]
    shades = 0.85 * shades + 15 + noise * random.standard_normal(shades.shape, np.float32)
    picture = Image.fromarray(shades.clip(0, 255).astype(np.uint8))
    if quality:
        picture.save(buffer := io.BytesIO(), "jpeg", quality=quality)
        picture = Image.open(buffer).convert("RGB")
    moved = np.column_stack([maze.route, np.ones(len(maze.route))]) @ matrix.T
    return DrawnMaze(picture, moved[:, :2] / moved[:, 2:], maze.half)


def random_photo(seed):
    random = Random(seed)
    pitch = random.choice([12, 16, 22, 30, 44])
    ink, paper = random.choice(
        [
            ("black", "white"),
            ("navy", "ivory"),
            ("gray", "white"),
            ("white", "#223"),
            ("red", "white"),
        ]
    )
    wall = max(1.5, pitch * random.choice([0.06, 0.12, 0.25]))
    maze = drawn_maze(
        random.choice(list(SHAPES)), seed, random.randint(6, 14), pitch, wall, ink, paper
    )
    return photographed(
        maze,
        seed,
        tilt=random.uniform(-45, 45),
        perspective=random.uniform(0, 0.35),
        shadow=random.choice([0, 0.25, 0.5]),
        noise=random.choice([0, 4, 10]),
        blur=random.uniform(0, 1),
        quality=random.choice([0, 50, 85]),
    )
