"""Floors and walls. The same `random` gives the same pattern, and `grain` varies its details."""

from itertools import product

from .paint import BLACK, MIDDLE, SIDE, WHITE, Sprite, mixed, shaded

FLOORS = (
    "flat",
    "flat",
    "flat",
    "flat",
    "lined",
    "lined",
    "speckled",
    "speckled",
    "planks",
    "bricks",
)
FLOORS += "stones", "bevel", "diamonds", "dotted", "block"
WALLS = "flat", "flat", "lined", "bricks", "bricks", "bricks", "bricks", "bevel", "stones"
WALLS += "speckled", "block", "block", "joined", "joined", "pipes", "icon", "crate"


def ground(style, colour, contrast, random, grain, joins=(False,) * 4):
    """`joins` says on which sides a wall goes on: right, below, left and above."""
    sprite = Sprite(None if style in ("block", "pipes", "icon") else colour)
    pen, width = sprite.pen, random.choice([1, 1, 2, 2, 3, 4])
    is_light = random.random() < (0.9 if max(colour) < 60 else 0.3 if min(colour) < 200 else 0)
    line = mixed(colour, WHITE if is_light else BLACK, contrast)

    def varied():
        return shaded(colour, 1 + contrast * grain.uniform(-0.6, 0.6))

    if style == "lined":
        far = SIDE - 1 + width * random.randrange(2)
        pen.rectangle((0, 0, far, far), outline=line, width=width)
    elif style == "planks":
        for y in range(random.randrange(8), SIDE, random.choice([8, 12, 16, 24])):
            pen.line((0, y, SIDE, y), line, width)
    elif style == "diamonds":
        for shift in range(-SIDE, SIDE + 1, random.choice([12, 24, 48])):
            pen.line((shift, 0, shift + SIDE, SIDE), line, width)
            pen.line((shift, SIDE, shift + SIDE, 0), line, width)
    elif style == "dotted":
        sprite.shape(random.choice(["disc", "square"]), random.uniform(1.5, 4), line)
    elif style == "bricks":
        high, long = random.choice([(24, 48), (24, 24), (16, 24), (16, 48), (12, 24), (8, 16)])
        shift, is_even = random.choice([0, 0, 6, 12]), random.random() < 0.6
        for course, y in enumerate(range(0, SIDE, high)):
            for x in range(course % 2 * -long // 2 - shift, SIDE, long):
                pen.rectangle((x, y, x + long, y + high), line)
                face = x + width, y + width, x + long - 1, y + high - 1
                pen.rectangle(face, colour if is_even else varied())
    elif style == "stones":
        size = random.choice([8, 12, 16, 24])
        pen.rectangle((0, 0, SIDE, SIDE), line)
        for x, y in product(range(0, SIDE + 1, size), repeat=2):
            at = x + grain.uniform(-size, size) / 3, y + grain.uniform(-size, size) / 3
            sprite.shape("disc", size * 0.6, varied(), line, at=at)
    elif style == "bevel":
        sprite.bevel(MIDDLE, mixed(colour, line, 0.1), width + round(4 * contrast))
    elif style == "block":
        radius, name = random.uniform(19, 23), random.choice(["rounded", "square"])
        sprite.shape(name, radius, colour, random.choice([None, line]), width)
        if random.random() < 0.4:
            sprite.shape(name, radius - random.uniform(5, 10), varied(), line)
    elif style == "crate":
        sprite.shape("square", MIDDLE, colour, line, width)
        sprite.cross(MIDDLE, line, width, random.random() < 0.5)
    elif style == "joined":
        edge = random.choice([colour, line])
        sprite.bevel(MIDDLE, edge, random.randint(1, 8), [not it for it in joins])
    elif style == "pipes":
        radius = random.uniform(6, 18)
        for size, shade in (radius + width, line), (radius, colour):
            sprite.shape("rounded", size, shade)
            for at, joined in zip(((48, 24), (24, 48), (0, 24), (24, 0)), joins, strict=True):
                if joined:
                    pen.line((24, 24, *at), shade, round(2 * size))
    elif style == "icon":
        sprite.shape(random.choice(["disc", "rounded", "hexagon"]), random.uniform(17, 23), colour)
        sprite.icon(random, 23, [colour, line])
    if style == "speckled" or (style in ("bricks", "bevel", "planks") and random.random() < 0.3):
        size = random.choice([1, 1, 2, 4, 7])
        for _ in range(random.choice([15, 60, 120]) // size + 3):
            x, y = grain.randrange(SIDE), grain.randrange(SIDE)
            pen.rectangle((x, y, x + size, y + size), varied())
    return sprite.image
