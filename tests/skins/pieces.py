"""Goals, boxes and players. The same `random` gives the same shape in any colour."""

from itertools import product

from .paint import ANY, BLACK, DARK, MIDDLE, SIDE, SKIN, VIVID, WHITE, Sprite, colour_in, shaded

GOALS = "dot", "dot", "dot", "ring", "ring", "cross", "cross", "tint", "tint", "brackets", "target"
GOALS += "ball", "hatch", "icon", "icon", "pad", "socket", "ball", "dot", "brackets"
BOXES = "crate", "crate", "crate", "plain", "plain", "ball", "framed", "framed", "planks", "gem"
BOXES += "icon", "cube"
PLAYERS = (
    "figure",
    "figure",
    "figure",
    "figure",
    "figure",
    "figure",
    "face",
    "disc",
    "disc",
    "icon",
    "icon",
)
_SHAPES = "disc", "disc", "disc", "square", "square", "rounded", "diamond", "star"


def goal(style, colour, random):
    sprite, shape, width = Sprite(), random.choice(_SHAPES), random.randint(2, 5)
    edge = random.choice([None, None, shaded(colour, 0.5), BLACK])
    if style == "dot":
        sprite.shape(
            shape, random.uniform(4, 12) + 2 * (shape in ("star", "diamond")), colour, edge
        )
    elif style in ("ring", "target"):
        radius = random.uniform(9, MIDDLE)
        sprite.shape(shape, radius, None, colour, width)
        if style == "target" and random.random() < 0.3:
            sprite.cross(radius * 0.8, colour, width, random.random() < 0.3)
        elif style == "target":
            sprite.shape(random.choice([shape, "disc"]), radius * random.uniform(0.2, 0.5), colour)
    elif style == "cross":
        sprite.cross(random.uniform(7, 20), colour, width + 2, random.random() < 0.2)
    elif style == "tint":
        sprite.shape("square", 24, (*colour, random.choice([150, 200, 255, 255])))
    elif style == "pad":
        sprite.shape(shape, random.uniform(13, 22), (*colour, random.choice([170, 255])), edge, 2)
    elif style == "ball":
        sprite.ball(random.uniform(7, 16), colour, edge)
    elif style == "hatch":
        for shift in range(-SIDE, SIDE, random.choice([8, 12, 16])):
            sprite.pen.line((shift, SIDE, shift + SIDE, 0), colour, width)
    elif style == "brackets":
        inset, long = random.choice([0, 1, 2, random.randint(3, 9)]), random.randint(6, 15)
        for (x, dx), (y, dy) in product(((inset, long), (47 - inset, -long)), repeat=2):
            sprite.pen.line((x + dx, y, x, y, x, y + dy), colour, width)
    elif style == "socket":
        radius = random.uniform(12, MIDDLE)
        sprite.shape(shape, radius, random.choice([None, BLACK, shaded(colour, 0.4)]), colour, 2)
        if random.random() < 0.5:
            sprite.cross(radius * 0.9, colour, 2)
    else:
        sprite.icon(random, random.uniform(12, 23), [colour, colour, colour_in(random, ANY)])
    return sprite.image


def box(style, colour, random):
    sprite, width = Sprite(), random.randint(2, 5)
    radius = random.choice([MIDDLE, MIDDLE, MIDDLE, 22, 21, 20, 18, 16, 14])
    dark = shaded(colour, random.choice([0.1, 0.4, 0.6, 0.7, 1.4]))
    near, far = MIDDLE - radius, MIDDLE + radius
    if style == "ball":
        sprite.ball(radius, colour, random.choice([None, dark]))
    elif style == "gem":
        shape = random.choice(["diamond", "hexagon", "disc", "star"])
        sprite.shape(shape, radius, colour, dark, 2)
        sprite.shape(shape, radius / 2, shaded(colour, random.uniform(1, 1.4)))
    elif style == "icon":
        colours = [colour, colour, dark, colour_in(random, ANY)]
        sprite.icon(random, max(radius, 17), colours)
    else:
        edge = random.choice([dark, dark, None]) if style == "plain" else dark
        sprite.shape(random.choice(["square", "square", "rounded"]), radius, colour, edge, 2)
    if style in ("crate", "framed"):
        inner = radius - random.choice([0, 4, 6, 8] if style == "crate" else [4, 6, 8, 11])
        sprite.shape("square", inner, shaded(colour, random.uniform(0.65, 1.15)), dark)
        strokes = [(dark, width + 3), (colour, width)][: random.randint(1, 2)]
        if style == "crate":
            is_upright = random.random() < 0.1
            for shade, thick in strokes:
                sprite.cross(inner - 1, shade, thick if len(strokes) > 1 else width, is_upright)
        elif random.random() < 0.5:
            ends = MIDDLE - inner, MIDDLE + inner, MIDDLE + inner, MIDDLE - inner
            for shade, thick in strokes:
                sprite.pen.line(ends, shade, thick + 1)
    elif style == "planks":
        for at in (near + radius * step / 2 for step in range(1, 4)):
            sprite.pen.line((near, at, far, at) if width % 2 else (at, near, at, far), dark, 2)
    elif style == "cube":
        sprite.pen.rectangle((near, far - radius * random.uniform(0.5, 1.2), far, far), dark)
    if style in ("plain", "framed", "crate") and random.random() < 0.25:
        sprite.bevel(radius, colour, width)
    return sprite.image


def player(style, colour, random):
    sprite, edge = Sprite(), random.choice([None, BLACK, shaded(colour, 0.5)])
    pen, skin = sprite.pen, random.choice([colour_in(random, SKIN)] * 4 + [colour])
    trim = random.choice([colour_in(random, ANY, DARK, VIVID)] * 3 + [colour])
    if style == "figure":
        head, top, wide = random.uniform(5, 14), random.uniform(0, 6), random.uniform(5, 13)
        neck, x = top + 2 * head - 1, MIDDLE + random.uniform(-2, 2)
        hips, feet, arm = (neck + 48) / 2, random.uniform(42, 47), random.uniform(0, 9)
        for side in -1, 1:
            pen.line(
                (x + side * wide / 2, hips, x + side * wide * 0.7, feet), trim, int(wide * 0.7)
            )
            hand = x + side * (wide + arm), neck + random.uniform(0, 12)
            pen.line((x + side * wide, neck + 2, *hand), random.choice([skin, colour]), 4)
        pen.rectangle((x - wide, neck, x + wide, hips), colour, edge)
        sprite.shape("disc", head, skin, edge, at=(x, top + head))
        hair = random.choice([colour, trim, colour_in(random, DARK)])
        pen.chord((x - head, top, x + head, top + 2 * head), 185, random.choice([355, 400]), hair)
        for side in -1, 1:
            sprite.shape("disc", head / 7, BLACK, at=(x + side * head / 2.5, top + head * 1.2))
    elif style == "icon":
        sprite.icon(random, random.uniform(18, 24), [colour, trim, skin, WHITE, BLACK])
    else:
        shape = random.choice(["disc"] * 5 + ["square", "rounded", "triangle", "diamond"])
        radius = random.uniform(15 if style == "face" else 8, 23)
        sprite.shape(shape, radius, colour, edge, 2)
        if style == "disc" and random.random() < 0.25:
            sprite.ball(radius, colour, edge)
    if style == "face":
        for x in 17, 30:
            sprite.shape("disc", random.choice([3, 4]), edge and WHITE, at=(x, 19))
            sprite.shape("disc", 2, BLACK, at=(x, 19))
        pen.arc((14, 18, 33, 35), 20, 160, BLACK, 2)
    return sprite.image
