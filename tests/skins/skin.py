"""How one game draws its board."""

from functools import cache
from random import Random

from PIL import Image, ImageEnhance

from solver.level import BOX, GOAL, PLAYER, WALL

from . import grounds, paint, pieces
from .levels import beside, cells_of, flooded, inside, live_points
from .paint import ANY, DARK, GOLD, GREEN, GREY, PALE, RED, SAND, SIDE, VIVID, WOOD, Sprite

STYLES = {
    "floor": grounds.FLOORS,
    "wall": grounds.WALLS,
    "goal": pieces.GOALS,
    "box": pieces.BOXES,
    "player": pieces.PLAYERS,
    "placed": [
        *["recoloured"] * 9,
        *["darker", "same"] * 3,
        *["marked", "outlined", "overdrawn", "see-through", "other"],
    ],
    "backed": ["none"] * 20 + ["player", "player", "goal", "goal", "player goal box placed"],
    "player_on_goal": ["same"] * 7 + ["recoloured"],
    "outside": ["backdrop"] * 6 + ["floor"] * 4 + ["wall", "other"],
    "manner": ["smooth"] * 14 + ["pixels"] * 4 + ["blocks", "letters"],
    "depth": ["none"] * 14 + ["shadows", "shadows", "fronts", "fronts", "raised", "raised"],
    "variety": ["none"] * 14 + ["chequered", "floors"] * 2 + ["walls", "both", "littered"],
    "hints": ["none"] * 22 + ["reach", "dead", "both", "path"],
    "floor_shows": ["yes"] * 5 + ["no"],
    "wall_shows": ["yes"] * 30 + ["no"],
    "goal_under_player": ["yes"] * 3 + ["no"],
}
COLOURS = {
    "floor": (GREY, GREY, SAND, DARK, PALE, GREEN, ANY, ANY),
    "wall": (GREY, GREY, RED, WOOD, DARK, ANY, ANY),
    "box": (WOOD, WOOD, WOOD, GOLD, GOLD, VIVID, ANY),
    "goal": (RED, GREEN, GOLD, PALE, VIVID, VIVID, ANY),
    "placed": (GREEN, GREEN, RED, WOOD, GOLD, VIVID, ANY),
    "player": (VIVID, VIVID, ANY),
}


class Skin:
    """Random styles and colours. Name a style to choose it: `wall="bricks"`."""

    def __init__(self, random, **styles):
        self.styles = {part: random.choice(names) for part, names in STYLES.items()} | styles
        self._seed, self.colours = random.random(), {}
        for part, families in COLOURS.items():
            while part not in self.colours:
                colour = paint.colour_in(random, *families)
                if all(paint.gap(colour, it) > least for it, least in self._rivals(part, random)):
                    self.colours[part] = colour
        if random.random() < 0.15 and self.styles["manner"] != "blocks":
            self.colours["placed"] = self.colours["goal"]
        self.backdrop = paint.colour_in(random, DARK, PALE, GREY, ANY)
        if self.styles["floor_shows"] == "no":
            self.backdrop = self.colours["floor"]
        self._pixels = random.choice([8, 12, 16, 16, 24])
        self._height = random.randint(5, 20)
        self._gutter = random.choice([0] * 9 + [1, 2, 3])
        self.tile = cache(self._drawn)

    def _rivals(self, part, random):
        """Things of one colour can still differ in shape, unless all are plain blocks."""
        has_shape = self.styles["manner"] != "blocks" and self.styles.get(part) != "tint"
        for other, colour in self.colours.items():
            must_differ = other == "floor" or (part, other) == ("placed", "box")
            if must_differ or not has_shape or random.random() < 0.7:
                yield colour, 70 if part == "wall" else 100

    def board(self, level, random):
        """With a square to spare on each side, and transparent where the backdrop shows."""
        picture = Image.new("RGBA", ((level.width + 2) * SIDE, (level.height + 2) * SIDE))
        cells, room, styles = cells_of(level), inside(level), self.styles
        hints, depth = self._hints(cells, room, random), styles["depth"]
        walls = {point for point, cell in cells.items() if cell == WALL}
        if styles["outside"] == "wall":
            walls = cells.keys() - room

        def put(point, *key, lift=0):
            sprite = self.tile(*key)
            if lift:
                sprite = sprite.resize((SIDE, SIDE + lift))
            place = (point[1] + 1) * SIDE, (point[0] + 1) * SIDE - lift
            (picture.paste if key[0] == "floor" else picture.alpha_composite)(sprite, place)

        for point, cell in cells.items():
            joins = tuple(it in walls for it in beside(point))
            variant = random.randrange(4) * (styles["variety"] in ("floors", "both"))
            variant += 4 * (styles["variety"] == "chequered") * (sum(point) % 2)
            is_paved = point in room or styles["outside"] == "floor"
            if styles["floor_shows"] == "yes" and (is_paved or point in walls):
                if is_paved or styles["wall_shows"] == "yes":
                    put(point, "floor", variant)
            elif styles["outside"] == "other" and not is_paved:
                put(point, "other")
            if point in walls and "yes" in (styles["wall_shows"], self._lacks_floor):
                variant = random.randrange(4) * (styles["variety"] in ("walls", "both"))
                put(point, "wall", variant, joins, lift=self._height // 2 * (depth == "raised"))
            if point in room and depth == "shadows":
                put(point, "shadow", 0, joins)
            if is_paved and not cell and styles["variety"] == "littered" and random.random() < 0.15:
                put(point, "litter", random.randrange(2))
            for hint in hints.get(point, ()):
                put(point, hint)
            if cell & GOAL and (not cell & PLAYER or styles["goal_under_player"] == "yes"):
                put(point, "goal")
            lift = self._height * (depth in ("fronts", "raised") and self._seed < 0.6)
            if cell & BOX:
                put(point, "placed" if cell & GOAL else "box", lift=lift)
            if cell & PLAYER:
                is_other = bool(cell & GOAL) and styles["player_on_goal"] == "recoloured"
                put(point, "player", is_other, lift=lift or self._height * (self._seed > 0.95))
        return picture

    @property
    def _lacks_floor(self):
        """Walls can only be left out where the floor shows the room's shape."""
        return (
            "yes" if self.styles["floor_shows"] == "no" or self.styles["outside"] == "floor" else ""
        )

    def _hints(self, cells, room, random):
        """Some games mark where the player can walk, or where a box would be lost."""
        style, found = self.styles["hints"], {}
        player, goals = ([it for it in room if cells[it] & flag] for flag in (PLAYER, GOAL))
        walk = flooded(player, {it for it in room if not cells[it] & BOX})[1:]
        if style in ("dead", "both"):
            found = {point: ["dead"] for point in room - set(live_points(goals, room))}
        if style == "path":
            walk = walk[: random.randint(3, 12)]
        for point in walk * (style in ("reach", "both", "path")):
            found.setdefault(point, []).append("reach")
        return found

    def _drawn(self, part, variant=0, joins=(True,) * 4):
        manner = self.styles["manner"]
        if manner == "letters" and part in COLOURS:
            image = self._letter(part)
        elif manner == "blocks" and part in COLOURS:
            image = Sprite(self.colours[part]).image
        elif part in ("floor", "wall", "other"):
            image = self._ground(part, variant, joins)
        elif part in COLOURS:
            image = self._piece(part)
            if variant:
                image = pieces.player(self.styles[part], self.colours["placed"], self._random(part))
            if part in self.styles["backed"]:
                ground = paint.colour_in(self._random("backed"), PALE, PALE, DARK, ANY)
                image = Image.alpha_composite(Sprite(ground).image, image)
        elif part == "litter":
            image = self._litter(variant)
        else:
            image = self._overlay(part, joins)
        if manner == "pixels":
            small = image.resize((self._pixels,) * 2, Image.Resampling.BOX)
            image = small.resize((SIDE, SIDE), Image.Resampling.NEAREST)
        if inset := self._gutter:
            image = image.resize((SIDE - 2 * inset,) * 2)
            image = image.crop((-inset, -inset, SIDE - inset, SIDE - inset))
        return image

    def _random(self, *purpose):
        return Random(f"{self._seed}{purpose}")

    def _letter(self, part):
        random, sprite = self._random(part), Sprite()
        letters = {
            "floor": "   .",
            "wall": "####XH",
            "goal": "..xo+",
            "box": "$$$BO",
            "placed": "**$",
        }
        letter, manner = random.choice(letters.get(part, "@@@P&")), self._random()
        if part == "floor" or (part == "wall" and random.random() < 0.3):
            sprite = Sprite(self.colours[part])
            letter = " "
        elif part != "wall":
            sprite = Sprite(self.colours["floor"])
        colour = self.colours["wall" if manner.random() < 0.4 else part]
        sprite.letter(
            letter, colour, manner.choice([34, 40, 46]), manner.randrange(2) + (letter == ".")
        )
        return sprite.image

    def _ground(self, part, variant, joins):
        random, grain = self._random(part), self._random(part, variant % 4)
        if part == "other":
            colour, style = self.backdrop, random.choice(grounds.FLOORS)
        else:
            colour, style = self.colours[part], self.styles[part]
        contrast = random.uniform(0.25, 0.8) if part == "wall" else random.uniform(0.2, 0.65) ** 2
        chequer, mottle = random.choice([0.82, 0.9, 0.95, 1.1]), random.choice([0, 0.04, 0.1])
        if variant:
            colour = paint.shaded(
                colour, chequer if variant == 4 else 1 + grain.uniform(-1, 1) * mottle
            )
        image = grounds.ground(style, colour, contrast, random, grain, joins)
        if part == "wall" and self.styles["depth"] in ("fronts", "raised") and not joins[1]:
            style = random.choice(["flat", "bricks", "planks"])
            colour = random.choice([paint.shaded(colour, 0.6), paint.colour_in(random, ANY)])
            front = grounds.ground(style, colour, contrast, random, grain)
            top = SIDE - round(1.4 * self._height)
            image.paste(front.crop((0, top, SIDE, SIDE)), (0, top))
        return image

    def _piece(self, part):
        styles, colours = self.styles, self.colours
        if part != "placed":
            return getattr(pieces, part)(styles[part], colours[part], self._random(part))
        style, random = styles["placed"], self._random(part)
        if style == "recoloured":
            return pieces.box(styles["box"], colours[part], self._random("box"))
        if style == "other":
            return pieces.box(random.choice(pieces.BOXES), colours[part], random)
        sprite = Sprite()
        sprite.image.paste(self._piece("box"))
        if style == "darker":
            factor = random.uniform(0.5, 0.75) if max(colours["box"]) > 130 else 1.7
            return ImageEnhance.Brightness(sprite.image).enhance(factor)
        if style == "overdrawn":
            sprite.image.alpha_composite(self._piece("goal").resize((36, 36)), (6, 6))
        if style == "see-through":
            sprite.image.putalpha(sprite.image.getchannel("A").point(lambda it: it * 0.6))
        if style == "outlined":
            sprite.shape("square", 22, None, colours[part], random.randint(2, 5))
        if style == "marked":
            sprite.shape(random.choice(["disc", "diamond"]), random.uniform(6, 11), colours["goal"])
        return sprite.image

    def _litter(self, variant):
        """Pebbles, cracks or flowers, which mean nothing."""
        random, sprite = self._random("litter", variant), Sprite()
        colour = paint.mixed(self.colours["floor"], paint.colour_in(random, ANY), 0.5)
        for _ in range(random.randint(1, 5)):
            at = random.uniform(6, 42), random.uniform(6, 42)
            sprite.shape(random.choice(["disc", "star"]), random.uniform(2, 5), colour, at=at)
        return sprite.image

    def _overlay(self, part, joins):
        random, sprite = self._random(part), Sprite()
        if part == "shadow":
            shade, reach = (0, 0, 0, random.randint(40, 110)), self._height * 0.6
            for strip, shows in ((0, 0, reach, SIDE), joins[2]), ((0, 0, SIDE, reach), joins[3]):
                if shows:
                    sprite.pen.rectangle(strip, shade)
        elif part == "dead" or random.random() < 0.2:
            tint = paint.colour_in(random, RED, DARK, VIVID)
            sprite.shape("square", 24, (*tint, random.randint(30, 80)))
        else:
            colour = paint.colour_in(random, VIVID, GREY, PALE)
            sprite.shape(random.choice(["disc", "square"]), random.uniform(2.5, 6), colour)
        return sprite.image
