"""Draws random Sokoban levels as screenshots of games that do not exist.

`screenshot(seed)` gives a level and its picture. `python tests/skins.py FOLDER FIRST COUNT` writes
them to a folder, for `bench/screenshots.py`.
"""

import colorsys
import io
import sys
from pathlib import Path
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from solver.level import BOX, GOAL, PLAYER, WALL, Kind, Level

SIDE = 48
STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)
STYLES = {
    "floor": ["flat", "lined", "speckled", "chequered", "planks"],
    "wall": ["flat", "bricks", "bevel", "stones", "joined"],
    "goal": ["dot", "ring", "cross", "tint", "brackets", "diamond"],
    "box": ["crate", "plain", "ball", "framed"],
    "placed": ["recoloured", "recoloured", "darker", "marked"],
    "player": ["figure", "figure", "face", "disc"],
    "outside": ["backdrop", "backdrop", "floor", "wall"],
}


class Screenshot(NamedTuple):
    level: Level
    picture: Image.Image
    frame: tuple[float, float, float, float, int, int]
    """Left, top, right and bottom of the level as fractions of the picture, rows, and columns."""

    def encoded(self, format="png", **options):
        self.picture.save(buffer := io.BytesIO(), format, **options)
        return buffer.getvalue()


def reachable(level):
    """The cell at each point that no wall parts from the player, counted from the first ones."""
    points = [divmod(level.players[0], level.width)]
    found = {points[0]: level.cells[level.players[0]]}
    for row, column in points:
        for y, x in ((row + dy, column + dx) for dy, dx in STEPS):
            is_new = 0 <= y < level.height and 0 <= x < level.width and (y, x) not in found
            if is_new and (cell := level.cells[y * level.width + x]) != WALL:
                found[y, x] = cell
                points.append((y, x))
    top, left = map(min, zip(*found, strict=True))
    return {(y - top, x - left): cell for (y, x), cell in found.items()}


def random_level(random):
    """Rooms that overlap, with boxes pulled away from their goals, so that it has a solution."""
    height, width = random.randint(5, 10), random.randint(5, 14)
    floor = {(height // 2, width // 2)}
    while len(floor) < 0.6 * height * width:
        y, x = random.choice(sorted(floor))
        rows, columns = random.choice([(1, 4), (4, 1), (2, 3), (3, 2), (2, 2)])
        top, left = y - random.randrange(rows), x - random.randrange(columns)
        room = {(top + dy, left + dx) for dy in range(rows) for dx in range(columns)}
        floor |= {(y, x) for y, x in room if 0 <= y < height and 0 <= x < width}
    player, *goals = random.sample(sorted(floor), 1 + random.randint(2, 2 + len(floor) // 10))
    boxes = set(goals)
    for _ in range(600):
        (y, x), (dy, dx) = player, random.choice(STEPS)
        if (ahead := (y + dy, x + dx)) in floor - boxes:
            if (behind := (y - dy, x - dx)) in boxes and random.random() < 0.7:
                boxes ^= {behind, player}
            player = ahead
    if 2 * len(boxes - set(goals)) <= len(boxes):
        return random_level(random)
    walls = {(y + dy, x + dx) for y, x in floor for dy in (-1, 0, 1) for dx in (-1, 0, 1)} - floor
    ys, xs = zip(*walls, strict=True)

    def moved(points):
        return [(y - min(ys), x - min(xs)) for y, x in points]

    size = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    pieces = {"goals": moved(goals), "walls": moved(walls), "boxes": moved(boxes)}
    return Level.from_coordinates(Kind.SOKOBAN, *size, player=moved([player])[0], **pieces)


def shaded(colour, factor):
    return tuple(min(255, round(shade * factor + 40 * max(factor - 1, 0))) for shade in colour)


class Skin:
    """A style for each piece, in random colours. Name a style to choose it: `wall="bricks"`."""

    def __init__(self, random, **styles):
        self.styles = {part: random.choice(names) for part, names in STYLES.items()} | styles
        self.colours, self.grain = {}, random.random()
        for part in "floor", "wall", "goal", "box", "placed", "player", "backdrop":
            while part not in self.colours:
                vividness = random.uniform(0, 0.5) + 0.4 * (part not in ("floor", "backdrop"))
                shades = colorsys.hsv_to_rgb(random.random(), vividness, random.uniform(0.15, 1))
                colour = tuple(round(255 * shade) for shade in shades)
                if all(sum(map(_gap, colour, other)) > 100 for other in self.colours.values()):
                    self.colours[part] = colour
        self.inset = random.choice([0, 2, 4, 7])

    def board(self, level):
        picture = Image.new("RGB", (level.width * SIDE, level.height * SIDE))
        outside = _outside(level)
        for square, cell in enumerate(level.cells):
            row, column = divmod(square, level.width)
            ground = self.styles["outside"] if square in outside else "floor"
            tile = Image.new("RGB", (SIDE, SIDE), self.colours["backdrop"])
            pen = ImageDraw.Draw(tile)
            if cell == WALL or ground == "wall":
                self._wall(pen, [_is_wall(level, row + dy, column + dx) for dy, dx in STEPS])
            elif ground == "floor":
                self._floor(pen, (row + column) % 2)
            if cell & GOAL:
                self._goal(pen)
            if cell & BOX:
                self._box(pen, self.styles["placed"] if cell & GOAL else None)
            if cell & PLAYER:
                self._player(pen)
            picture.paste(tile, (column * SIDE, row * SIDE))
        return picture

    def _floor(self, pen, is_odd):
        style, colour, random = self.styles["floor"], self.colours["floor"], Random(self.grain)
        pen.rectangle(
            (0, 0, 47, 47), shaded(colour, 0.92 if style == "chequered" and is_odd else 1)
        )
        if style == "lined":
            pen.rectangle((0, 0, 48, 48), outline=shaded(colour, 0.75))
        for _ in range(90 * (style == "speckled")):
            x, y = random.randrange(47), random.randrange(47)
            pen.rectangle((x, y, x + 1, y + 1), shaded(colour, random.uniform(0.7, 1.3)))
        for y in range(5, 48 * (style == "planks"), 12):
            pen.line((0, y, 47, y), shaded(colour, 0.7))

    def _wall(self, pen, joins):
        style, colour, random = self.styles["wall"], self.colours["wall"], Random(self.grain)
        light, dark = shaded(colour, 1.4), shaded(colour, 0.55)
        pen.rectangle((0, 0, 47, 47), colour)
        if style == "bricks":
            for course in range(4):
                for x in range(course % 2 * -12, 48, 24):
                    pen.rectangle((x, course * 12, x + 23, course * 12 + 11), outline=dark)
        for _ in range(12 * (style == "stones")):
            x, y = random.randrange(-4, 38), random.randrange(-4, 38)
            pen.ellipse((x, y, x + 15, y + 13), shaded(colour, random.uniform(0.8, 1.3)), dark)
        sides = (43, 0, 47, 47), (0, 43, 47, 47), (0, 0, 4, 47), (0, 0, 47, 4)
        for side, shade, is_joined in zip(sides, (dark, dark, light, light), joins, strict=True):
            if style == "bevel" or (style == "joined" and not is_joined):
                pen.rectangle(side, shade)

    def _goal(self, pen):
        style, colour = self.styles["goal"], self.colours["goal"]
        if style == "dot":
            pen.ellipse((18, 18, 29, 29), colour)
        elif style == "ring":
            pen.ellipse((9, 9, 38, 38), outline=colour, width=4)
        elif style == "cross":
            pen.line((13, 13, 34, 34), colour, 5)
            pen.line((13, 34, 34, 13), colour, 5)
        elif style == "tint":
            pen.rectangle((0, 0, 47, 47), colour)
        elif style == "diamond":
            pen.polygon([(23.5, 12), (35, 23.5), (23.5, 35), (12, 23.5)], colour)
        else:
            for x, dx, y, dy in ((*a, *b) for a in ((4, 9), (43, -9)) for b in ((4, 9), (43, -9))):
                pen.line((x + dx, y, x, y, x, y + dy), colour, 4)

    def _box(self, pen, placed):
        style = self.styles["box"]
        colour = self.colours["placed" if placed == "recoloured" else "box"]
        colour = shaded(colour, (0.6 if max(colour) > 140 else 1.7) if placed == "darker" else 1)
        dark, near, far = shaded(colour, 0.5), self.inset, 47 - self.inset
        if style == "ball":
            pen.ellipse((near, near, far, far), colour, dark, 2)
            pen.ellipse((15, 13, 21, 19), shaded(colour, 1.6))
        else:
            pen.rectangle((near, near, far, far), colour, dark, 2)
        if style == "crate":
            pen.line((near, near, far, far), dark, 3)
            pen.line((near, far, far, near), dark, 3)
        if style == "framed":
            pen.rectangle((near + 7, near + 7, far - 7, far - 7), shaded(colour, 0.8), dark)
        if placed == "marked":
            pen.ellipse((16, 16, 31, 31), self.colours["goal"])

    def _player(self, pen):
        style, colour = self.styles["player"], self.colours["player"]
        if style == "figure":
            pen.ellipse((16, 3, 31, 18), (240, 200, 160), "black")
            pen.rectangle((11, 19, 36, 33), colour, "black")
            for x in 15, 26:
                pen.rectangle((x, 34, x + 6, 45), shaded(colour, 0.4))
        else:
            pen.ellipse((8, 8, 39, 39), colour, shaded(colour, 0.5))
        if style == "face":
            for x in 16, 27:
                pen.ellipse((x, 16, x + 5, 22), "white", "black")
            pen.arc((15, 18, 32, 34), 20, 160, "black", 2)


def screenshot(seed, level=None, screen=None, stretch=None, noise=None, quality=None, **styles):
    """What is not given is chosen by the seed. A `quality` of 0 means no JPEG."""
    random = Random(seed)
    level = level or random_level(random)
    skin = Skin(random, **styles)
    screen = screen or random.choice([(480, 360), (800, 600), (540, 1200), (1280, 720)])
    stretch = stretch or random.choice([1, 1, 1, random.uniform(0.75, 1.3)])
    noise = random.choice([0, 0, 4]) if noise is None else noise
    quality = random.choice([0, 0, 60, 85]) if quality is None else quality

    picture = with_toolbars(screen, skin.colours["backdrop"], random)
    space = screen[0] - 16, screen[1] - 110
    pitch = min(space[0] / level.width / stretch, space[1] / level.height) * random.uniform(0.7, 1)
    size = round(level.width * pitch * stretch), round(level.height * pitch)
    left, top = (
        8 + random.randint(0, space[0] - size[0]),
        50 + random.randint(0, space[1] - size[1]),
    )
    smoothing = random.choice([Image.Resampling.BILINEAR, Image.Resampling.LANCZOS])
    picture.paste(skin.board(level).resize(size, smoothing), (left, top))
    if noise:
        grain = Image.frombytes("RGB", screen, random.randbytes(3 * screen[0] * screen[1]))
        picture = ImageChops.add(picture, grain.point(lambda it: it * noise // 64), 1, -2 * noise)
    if quality:
        picture.save(buffer := io.BytesIO(), "jpeg", quality=quality)
        picture = Image.open(buffer).convert("RGB")
    corners = left, top, left + size[0], top + size[1]
    edges = (at / length for at, length in zip(corners, screen * 2, strict=True))
    return Screenshot(level, picture, (*edges, level.height, level.width))


def with_toolbars(screen, backdrop, random):
    """An app's window without its board."""
    (width, height), bar = screen, tuple(random.randrange(256) for _ in range(3))
    picture = Image.new("RGB", screen, backdrop)
    pen, ink = ImageDraw.Draw(picture), "black" if sum(bar) > 380 else "white"
    pen.rectangle((0, 0, width - 1, height - 1), outline=bar, width=random.randint(1, 6))
    pen.rectangle((0, 0, width, 40), bar)
    pen.text((12, 8), f"Level {random.randint(1, 99)}    Moves: 0", ink, font_size=20)
    step = random.randint(48, 90)
    for x, letter in zip(range(12, width - step, step), "<>URM?", strict=False):
        pen.rounded_rectangle((x, height - 52, x + step - 8, height - 12), 6, bar, ink)
        pen.text((x + 12, height - 44), letter, ink, font_size=20)
    return picture


def _gap(first, second):
    return abs(first - second)


def _is_wall(level, row, column):
    is_within = 0 <= row < level.height and 0 <= column < level.width
    return is_within and level.cells[row * level.width + column] == WALL


def _outside(level):
    found = [(-1, -1)]
    left = {(y, x) for y in range(-1, level.height + 1) for x in range(-1, level.width + 1)}
    for row, column in found:
        for point in left.intersection((row + dy, column + dx) for dy, dx in STEPS):
            left.remove(point)
            found += [point] * (not _is_wall(level, *point))
    return {y * level.width + x for y, x in found if y >= 0 and 0 <= x < level.width}


if __name__ == "__main__":
    from solver import write

    folder, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    folder.mkdir(parents=True, exist_ok=True)
    for seed in range(first, first + count):
        drawn = screenshot(seed)
        (folder / f"{seed}.png").write_bytes(drawn.encoded())
        (folder / f"{seed}.xsb").write_text(write([drawn.level], "xsb"))
