"""Colours, and a square to draw shapes on."""

import colorsys
from functools import cache
from math import cos, pi, sin

from PIL import Image, ImageDraw, ImageFont

SIDE = 48
MIDDLE = (SIDE - 1) / 2
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
# The ranges of hue, saturation and value.
WOOD, GOLD = ((0.05, 0.11), (0.5, 0.9), (0.45, 0.95)), ((0.11, 0.17), (0.6, 1), (0.8, 1))
RED, GREEN = ((-0.03, 0.05), (0.55, 1), (0.5, 1)), ((0.24, 0.42), (0.5, 1), (0.45, 1))
GREY, SAND = ((0, 1), (0, 0.12), (0.2, 0.9)), ((0.07, 0.15), (0.1, 0.4), (0.7, 1))
DARK, PALE = ((0, 1), (0, 0.5), (0, 0.15)), ((0, 1), (0, 0.05), (0.9, 1))
VIVID, ANY = ((0, 1), (0.6, 1), (0.6, 1)), ((0, 1), (0, 1), (0.1, 1))
SKIN = (0.04, 0.11), (0.2, 0.5), (0.7, 1)


def colour_in(random, *families):
    hue, saturation, value = (random.uniform(*span) for span in random.choice(families))
    return tuple(round(255 * it) for it in colorsys.hsv_to_rgb(hue % 1, saturation, value))


def mixed(colour, other, share):
    return tuple(round(a + share * (b - a)) for a, b in zip(colour, other, strict=True))


def shaded(colour, factor):
    return tuple(min(255, round(shade * factor + 70 * max(factor - 1, 0))) for shade in colour)


def gap(colour, other):
    return sum(abs(a - b) for a, b in zip(colour, other, strict=True))


@cache
def font(size):
    return ImageFont.load_default(size)


class Sprite:
    """Transparent where nothing is drawn."""

    def __init__(self, ground=None):
        self.image = Image.new("RGBA", (SIDE, SIDE), ground or (0, 0, 0, 0))
        self.pen = ImageDraw.Draw(self.image)

    def shape(self, name, radius, fill=None, outline=None, width=1, at=(MIDDLE, MIDDLE)):
        (x, y), pen, radius = at, self.pen, max(radius, 1)
        bounds = x - radius, y - radius, x + radius, y + radius
        if name == "disc":
            pen.ellipse(bounds, fill, outline, width)
        elif name == "square":
            pen.rectangle(bounds, fill, outline, width)
        elif name == "rounded":
            pen.rounded_rectangle([round(it) for it in bounds], radius // 3, fill, outline, width)
        else:
            corners = {"triangle": 3, "diamond": 4, "hexagon": 6, "star": 10}[name]
            reaches = (radius, radius / 2 if name == "star" else radius) * corners
            turns = (2 * pi * corner / corners for corner in range(corners))
            points = [
                (x + r * sin(a), y - r * cos(a)) for a, r in zip(turns, reaches, strict=False)
            ]
            pen.polygon(points, fill, outline, width)

    def cross(self, radius, colour, width, is_upright=False):
        for dx, dy in ((1, 0), (0, 1)) if is_upright else ((1, 1), (1, -1)):
            ends = [(MIDDLE + it * dx, MIDDLE + it * dy) for it in (-radius, radius)]
            self.pen.line(ends, colour, width)

    def bevel(self, radius, colour, width, sides=(True,) * 4):
        """Right, bottom, left and top."""
        near, far = MIDDLE - radius, MIDDLE + radius
        strips = [
            (far - width, near, far, far),
            (near, far - width, far, far),
            (near, near, near + width, far),
            (near, near, far, near + width),
        ]
        for strip, factor, shows in zip(strips, (0.65, 0.55, 1.25, 1.35), sides, strict=True):
            if shows:
                self.pen.rectangle(strip, shaded(colour, factor))

    def ball(self, radius, colour, outline=None):
        self.shape("disc", radius, shaded(colour, 0.7), outline)
        for share, factor in (0.8, 1), (0.5, 1.2), (0.2, 1.8):
            place = MIDDLE - radius * (1 - share) / 2.5
            self.shape("disc", radius * share, shaded(colour, factor), at=(place, place))

    def letter(self, letter, colour, size, weight):
        self.pen.text((24, 24), letter, colour, font(size), "mm", stroke_width=weight)

    def icon(self, random, radius, colours):
        """A heap of shapes that stands for any thing: a cart, a key, a flag or an animal."""
        is_mirrored, outline = random.random() < 0.55, random.choice([None, None, BLACK])
        is_hollow = random.random() < 0.12
        for part in range(random.randint(3, 8)):
            size = radius * random.uniform(0.5, 0.85) / (1 + 0.35 * part)
            wide, high = (min(radius, size * random.uniform(0.6, 1.4)) for _ in range(2))
            reach = 1 if part else 0.4
            dx, dy = ((radius - it) * random.uniform(-reach, reach) for it in (wide, high))
            colour = shaded(random.choice(colours[: part + 1]), random.uniform(0.7, 1.25))
            draw = random.choice([self.pen.ellipse, self.pen.ellipse, self.pen.rectangle])
            for x in (MIDDLE + dx, MIDDLE - dx)[: 1 + is_mirrored]:
                bounds = x - wide, MIDDLE + dy - high, x + wide, MIDDLE + dy + high
                draw(bounds, *((None, colours[0], 2) if is_hollow else (colour, outline)))
