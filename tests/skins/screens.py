"""What surrounds a board on a screen, and what happens to a screenshot afterwards."""

import io
from itertools import product
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from solver.level import Level

from . import grounds, paint, pieces
from .levels import random_level
from .paint import ANY, DARK, GREY, PALE, SIDE, VIVID, Sprite
from .skin import Skin

WORDS = (
    "Level 12",
    "Moves: 0",
    "Pushes 37",
    "SOKOBAN",
    "Undo",
    "Restart",
    "File  Edit  Help",
    "Menu",
)
WORDS += "Time 00:41", "Best: 252 / 97", "Press R to try again", "<", ">", "^", "?", "7", "10"
MARGINS = 0, 0.5, 2, 3, 5, 8, 13
"""How many tiles larger than its board a screen may be."""


class Screenshot(NamedTuple):
    level: Level
    picture: Image.Image
    frame: tuple[float, float, float, float, int, int]
    """Left, top, right and bottom of the level as fractions of the picture, rows, and columns."""

    def encoded(self, format="png", **options):
        self.picture.save(buffer := io.BytesIO(), format, **options)
        return buffer.getvalue()


def screenshot(
    seed, level=None, screen=None, pitch=None, stretch=None, quality=None, margins=MARGINS, **styles
):
    """What is not given is chosen by the seed. A `quality` of 0 means no JPEG."""
    random = Random(seed)
    level = level or random_level(random)
    skin = Skin(random, **styles)
    narrow = random.uniform(0.55, 1) if skin.styles["manner"] == "letters" else 1
    stretch = stretch or narrow * random.choice([1] * 7 + [random.uniform(0.75, 1.3)])
    if screen and not pitch:
        room = min(screen[0] / level.width / stretch, screen[1] / level.height)
        pitch = room * random.uniform(0.6, 1)
    pitch = pitch or random.choice(
        [16, 20, 24, 32, 48, *(random.uniform(14, 50) for _ in range(4))]
    )
    tile = pitch * stretch, pitch
    size = round(level.width * tile[0]), round(level.height * tile[1])
    spare = (random.choice(margins) * random.uniform(0.7, 1.3) for _ in range(2))
    screen = screen or tuple(round(it + next(spare) * pitch) for it in size)
    left, top = (
        round((a - b) * random.betavariate(2, 2)) for a, b in zip(screen, size, strict=True)
    )
    bounds = left, top, left + size[0], top + size[1]

    picture = _backdrop(screen, skin, tile, bounds, random)
    _add_controls(picture, bounds, pitch, random)
    smoothing = random.choice([Image.Resampling.BILINEAR, Image.Resampling.HAMMING])
    if pitch > 22 and random.random() < 0.3:
        smoothing = Image.Resampling.NEAREST
    spill = int(pitch * 0.6)
    part = SIDE, SIDE * (1 - spill / pitch), SIDE * (level.width + 1), SIDE * (level.height + 1)
    board = skin.board(level, random).resize((size[0], size[1] + spill), smoothing, part)
    picture.paste(board, (left, top - spill), board)
    if random.random() < 0.12:  # Some games write on the outer wall.
        place = left + random.uniform(0, size[0] / 2), random.choice([top, bounds[3] - pitch])
        ink, letters = paint.colour_in(random, PALE, DARK, VIVID), paint.font(int(pitch * 0.6))
        ImageDraw.Draw(picture).text(place, random.choice(WORDS), ink, letters)
    edges = (at / length for at, length in zip(bounds, screen * 2, strict=True))
    return Screenshot(level, _worn(picture, random, quality), (*edges, level.height, level.width))


def without_board(seed):
    """A menu, a list of levels, a page of text, a maze, another game, or a tilted photograph."""
    random = Random(seed)
    if seed % 11 == 10:
        picture, angle = screenshot(seed).picture, random.choice([-1, 1]) * random.uniform(6, 40)
        table = paint.colour_in(random, DARK, GREY, ANY)
        return picture.rotate(angle, Image.Resampling.BILINEAR, expand=True, fillcolor=table)
    screen, pitch = (random.randint(240, 640), random.randint(240, 640)), random.randint(24, 60)
    picture = _backdrop(screen, Skin(random), (pitch, pitch), (0, 0, 0, 0), random)
    _add_controls(picture, (0, 0, 0, 0), pitch, random)
    random.choice([_add_blocks, _add_blocks, _add_menu, _add_text, _add_table, _add_maze])(
        picture, pitch, random
    )
    return _worn(picture, random, None)


def _add_menu(picture, pitch, random):
    (width, height), pen = picture.size, ImageDraw.Draw(picture)
    face, ink = paint.colour_in(random, GREY, ANY), paint.colour_in(random, PALE, DARK)
    half, step = width * random.uniform(0.15, 0.45), round(pitch * random.uniform(1, 1.6))
    for y in range(random.randint(0, height // 2), height - pitch, step):
        pen.rounded_rectangle((width / 2 - half, y, width / 2 + half, y + pitch), 5, face, ink)
        middle = width / 2, y + pitch / 2
        pen.text(middle, random.choice(WORDS), ink, paint.font(pitch // 2), "mm")


def _add_text(picture, pitch, random):
    lines = (" ".join(random.choices(WORDS, k=random.randrange(7))) for _ in range(20))
    ink = paint.colour_in(random, PALE, DARK)
    ImageDraw.Draw(picture).text((pitch, pitch), "\n".join(lines), ink, paint.font(pitch // 2))


def _add_table(picture, pitch, random):
    """Such as a calendar, a crossword or a chessboard."""
    pen, ink = ImageDraw.Draw(picture), paint.colour_in(random, DARK, GREY)
    fills = [paint.colour_in(random, PALE, GREY, ANY) for _ in range(2)]
    filled, written = random.choice([0, 0.25, None]), random.choice([0.2, 0.5, 1])
    xs, ys = (range(random.randrange(2 * pitch), it - pitch, pitch) for it in picture.size)
    for x, y in product(xs, ys):
        fill = fills[(x // pitch + y // pitch) % 2 if filled is None else random.random() < filled]
        pen.rectangle((x, y, x + pitch, y + pitch), fill, ink)
        if random.random() < written:
            middle = x + pitch / 2, y + pitch / 2
            pen.text(middle, random.choice("123456789ABK"), ink, paint.font(pitch * 2 // 3), "mm")


def _add_maze(picture, pitch, random):
    pen, pitch = ImageDraw.Draw(picture), pitch // random.choice([1, 2, 3])
    rows, columns = (max(2, (it // pitch - 2) // 2) for it in picture.size[::-1])
    left, trail = set(product(range(1, 2 * rows, 2), range(1, 2 * columns, 2))), [(1, 1)]
    free = set(trail)
    while trail:
        y, x = trail[-1]
        ways = [it for it in ((y, x + 2), (y + 2, x), (y, x - 2), (y - 2, x)) if it in left]
        if ways := [it for it in ways if it not in free]:
            trail.append(to := random.choice(ways))
            free |= {to, ((y + to[0]) // 2, (x + to[1]) // 2)}
        else:
            trail.pop()
    shades = random.sample([paint.colour_in(random, it, it, ANY) for it in (DARK, PALE)], 2)
    ends = {it: paint.colour_in(random, VIVID) for it in (min(free), max(free))}
    line, is_round = random.choice([None, None, (128,) * 3]), random.random() < 0.4
    for y, x in product(range(2 * rows + 1), range(2 * columns + 1)):
        square = [(it + 0.5) * pitch for it in (x, y, x + 1, y + 1)]
        pen.rectangle(square, shades[(y, x) in free], line)
        if (y, x) in ends:
            (pen.ellipse if is_round else pen.rectangle)(square, ends[y, x])


def _add_blocks(picture, pitch, random):
    screen, seed = picture.size, random.random()
    colours = [paint.colour_in(random, VIVID, ANY) for _ in range(random.choice([1, 2, 5, 7]))]
    style, has_numbers = random.choice(pieces.BOXES), random.random() < 0.5
    sprites = [pieces.box(style, colour, Random(seed)) for colour in colours]
    rows, columns = (random.randint(0, length // pitch) for length in screen[::-1])
    left, top = random.randint(0, screen[0] - columns * pitch), (screen[1] - rows * pitch) // 2
    for number, (row, column) in enumerate(product(range(rows), range(columns)), 1):
        sprite = Sprite()
        sprite.image.paste(random.choice(sprites))
        if has_numbers:
            sprite.letter(str(number), paint.WHITE, 22, 0)
        image = sprite.image.resize((pitch, pitch))
        picture.paste(image, (left + column * pitch, top + row * pitch), image)


def _backdrop(screen, skin, tile, bounds, random):
    picture = Image.new("RGB", screen, skin.backdrop)
    style = random.choice(["plain"] * 8 + ["clouds", "scene", "pattern", "tiles"])
    if style in ("clouds", "scene"):
        side = random.choice([2, 3, 6, 12, 40])
        clouds = Image.frombytes("RGB", (side, side), random.randbytes(3 * side * side))
        for _ in range(40 * (style == "scene")):
            clouds = clouds.resize((200, 200), Image.Resampling.BICUBIC)
            corners = [random.uniform(-20, 220) for _ in range(6)]
            ImageDraw.Draw(clouds).polygon(corners, paint.colour_in(random, ANY, DARK))
        strength = random.uniform(0.1, 0.8) if skin.styles["floor_shows"] == "yes" else 0.07
        picture = Image.blend(picture, clouds.resize(screen, Image.Resampling.BILINEAR), strength)
    elif style != "plain":
        if style == "pattern":
            tile = (random.uniform(0.6, 3) * tile[1],) * 2
        contrast = random.uniform(0.1, 0.4) if skin.styles["floor_shows"] == "yes" else 0.06
        image = grounds.ground(
            random.choice(grounds.FLOORS), skin.backdrop, contrast, random, random
        )
        if style == "tiles" and skin.styles["outside"] in ("floor", "wall"):
            image = skin.tile(skin.styles["outside"])
        image = image.resize([int(it + 0.99) for it in tile])
        xs, ys = (
            [round(first % step + step * at) for at in range(-1, int(length / step) + 1)]
            for first, step, length in zip(bounds, tile, screen, strict=False)
        )
        for place in product(xs, ys):
            picture.paste(image, place, image)
    return picture


def _add_controls(picture, bounds, pitch, random):
    """Bars, panels, words and rows of buttons, in the margins around the board."""
    (width, height), pen = picture.size, ImageDraw.Draw(picture)
    left, top, right, bottom = bounds
    margins = (0, 0, width, top), (0, bottom, width, height), (0, 0, left, height)
    for side, (x0, y0, x1, y1) in enumerate((*margins, (right, 0, width, height))):
        if min(x1 - x0, y1 - y0) < 4 or random.random() < 0.25:
            continue
        colour, ink = (
            paint.colour_in(random, PALE, DARK, GREY, ANY),
            paint.colour_in(random, PALE, DARK, ANY),
        )
        if random.random() < 0.6:
            share = random.choice([1, random.random(), random.random()])
            dx, dy = (x1 - x0) * (1 - share), (y1 - y0) * (1 - share)
            cuts = (0, 0, 0, -dy), (0, dy, 0, 0), (0, 0, -dx, 0), (dx, 0, 0, 0)
            panel = [a + b for a, b in zip((x0, y0, x1, y1), cuts[side], strict=True)]
            pen.rectangle(panel, colour, random.choice([None, ink]))
        for _ in range(random.randrange(5)):
            size = int(min(pitch * random.uniform(0.35, 1.4), y1 - y0)) + 1
            x, y = random.uniform(x0, x1), random.uniform(y0, max(y0, y1 - size))
            if random.random() < 0.6:
                words = random.choice(WORDS)
                if x + paint.font(size).getlength(words) < x1 or x1 == width:
                    pen.text((x, y), words, ink, paint.font(size))
                continue
            step, long = size * random.uniform(1.05, 1.5), size * random.choice([1, 1, 3])
            dx, dy = (step + long - size, 0) if side < 2 else (0, step)
            face = paint.colour_in(random, GREY, ANY)
            for at in range(random.randint(1, 6)):
                button = x + at * dx, y + at * dy, x + at * dx + long, y + at * dy + size
                if button[2] < x1 and button[3] < y1:
                    pen.rounded_rectangle([round(it) for it in button], size // 5, face, ink)
                    label = random.choice("<>^vR?+")
                    pen.text((button[0] + long / 3, button[1]), label, ink, paint.font(size))
    if random.random() < 0.3:
        pen.rectangle((0, 0, width - 1, height - 1), None, paint.colour_in(random, GREY), 3)


def _worn(picture, random, quality):
    if random.random() < 0.07:
        light = Image.frombytes("L", (3, 3), bytes(random.randint(205, 255) for _ in range(9)))
        light = light.resize(picture.size, Image.Resampling.BILINEAR)
        picture = ImageChops.multiply(picture, light.convert("RGB"))
    if random.random() < 0.05:
        grain = Image.frombytes("L", picture.size, random.randbytes(picture.width * picture.height))
        picture = ImageChops.add(picture, grain.point(lambda it: it // 16).convert("RGB"), 1, -8)
    if quality := random.choice([0, 0, 0, 0, 50, 75, 90]) if quality is None else quality:
        picture.save(buffer := io.BytesIO(), "jpeg", quality=quality)
        picture = Image.open(buffer).convert("RGB")
    return picture
