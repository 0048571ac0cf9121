"""What the person has asked of a new maze. Make a maze and Print both work from it."""

from __future__ import annotations

from app.common.host import Host
from app.common.words import word
from app.jobs.generating import MakeMaze
from app.state.made_mazes import friendly_title, new_seed
from solver.level import MAX_SIDE, Kind
from solver.making.difficulties import DIFFICULTIES
from solver.making.mazes.font import MOST_LETTERS, lacking
from solver.making.mazes.paper import GEOMETRIES
from solver.making.mazes.recipes import GENERATORS
from solver.making.mazes.shapes import SHAPES
from solver.making.mazes.silhouettes import Silhouette

SIZES = {
    "tiny": (7, 5),
    "small": (12, 9),
    "medium": (20, 15),
    "large": (40, 30),
    "huge": (100, 75),
}
"""The rooms along the long side and the short one."""
LEAST_ROOMS, MOST_ROOMS = 2, MAX_SIDE[Kind.MAZE] // 2
SHAPE_NAMES = "rectangle", *SHAPES, "word", "picture", *GEOMETRIES
LETTER_PIXELS = 96
LEAST_ROOMS_PER_LETTER = 16
"""Of its height, for a letter that the browser draws. A Chinese character has many strokes."""


class MazeForm:
    columns: int
    rows: int

    def __init__(self, host: Host) -> None:
        self._host = host
        self.size = "medium"
        self.shape = "rectangle"
        self.difficulty = "medium"
        self.word = ""
        self.picture: Silhouette | None = None
        self.method = ""
        self.loops = 0.0
        """In percent."""
        self.seed = new_seed()
        self._lettering: tuple[str, Silhouette | None] = "", None

    @property
    def size(self) -> str:
        """Empty for a size that was typed."""
        sides = max(self.columns, self.rows), min(self.columns, self.rows)
        return next((name for name, it in SIZES.items() if it == sides), "")

    @size.setter
    def size(self, name: str) -> None:
        long, short = SIZES[name]
        self.columns, self.rows = (short, long) if self._host.is_upright() else (long, short)

    @property
    def shapes(self) -> list[tuple[str, str]]:
        return [(name, word(f"shape_{name}")) for name in SHAPE_NAMES]

    @property
    def difficulties(self) -> list[tuple[str, str]]:
        return [(name, word(f"difficulty_{name}")) for name in DIFFICULTIES]

    @property
    def methods(self) -> list[tuple[str, str]]:
        named = [(name, word(f"method_{name}")) for name in GENERATORS]
        return [("", word("method_by_difficulty")), *named]

    @property
    def is_for_paper(self) -> bool:
        return self.shape in GEOMETRIES

    @property
    def summary(self) -> str:
        size = word("size", width=self.columns, height=self.rows)
        return word(
            "maze_summary",
            shape=self._text if self.shape == "word" else word(f"shape_{self.shape}"),
            size=word(f"maze_size_{self.size}") if self.size else size,
            difficulty=word(f"difficulty_{self.difficulty}"),
        )

    @property
    def lack(self) -> str:
        """Why there is no maze to make yet."""
        if not all(LEAST_ROOMS <= side <= MOST_ROOMS for side in (self.columns, self.rows)):
            return word("bad_rooms", least=LEAST_ROOMS, most=MOST_ROOMS)
        if not 0 <= self.loops <= 100:
            return word("bad_percent")
        if self.shape == "word" and not self._text:
            return word("type_a_word")
        if self.shape == "picture" and not self.picture:
            return word("choose_a_picture")
        return ""

    def fit_screen(self) -> None:
        if size := self.size:
            self.size = size

    def another(self) -> None:
        self.seed = new_seed()

    def job(self, number: int = 0) -> MakeMaze:
        """Number 0 is the maze in view, and the others follow it on a sheet."""
        job = MakeMaze(
            seed=self.seed + number,
            columns=self.columns,
            rows=self.rows,
            difficulty=self.difficulty,
            method=self.method,
            loops=self.loops / 100,
        )
        if self.shape == "rectangle":
            return job
        if self.shape == "picture":
            return job._replace(silhouette=self.picture)
        if self.shape == "word":
            return job._replace(word=self._text, silhouette=self._drawn_word())
        return job._replace(shape=self.shape)

    def title(self, number: int = 0) -> str:
        if self.shape == "word":
            return word("word_maze_title", text=self._text)
        noun = word(f"shape_{self.shape}") if self.shape in SHAPES else ""
        return friendly_title(self.seed + number, noun)

    @property
    def _text(self) -> str:
        return " ".join(self.word.split())[:MOST_LETTERS]

    def _drawn_word(self) -> Silhouette | None:
        """The browser draws a word that Pushpath's own font lacks a letter of."""
        text = self._text
        if text != self._lettering[0]:
            drawn = None
            if lacking(text):
                width, ink = self._host.draw_word(text, LETTER_PIXELS)
                drawn = Silhouette(width, ink, least_scale=LEAST_ROOMS_PER_LETTER / LETTER_PIXELS)
            self._lettering = text, drawn
        return self._lettering[1]
