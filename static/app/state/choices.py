"""What the person has chosen in the page's forms. It lasts as long as the tab."""

from __future__ import annotations

from dataclasses import dataclass

from solver.lessons.methods import Method
from solver.level import Kind, Level
from solver.maze.grid import DEFAULT_ORDER

from .watch_setting import MazeSetting, parse_methods


@dataclass
class SokobanChoice:
    """A `Method` as the form holds it."""

    algorithm: str
    dead_squares: bool = False
    frozen_boxes: bool = False


class Choices:
    def __init__(self) -> None:
        # Playing and solving.
        self.optimize = "moves"
        self.warns = True
        self.shows_dead_squares = False
        self.speed = 1.0
        self.shows_photo = False
        self.shows_my_game = False
        # Drawing.
        self.tool = "wall"
        self.cost = 5
        self.several_exits = False
        self.shows_shapes = False
        self.shows_report = False
        self.copied_part: Level | None = None
        # Watching a maze. An empty algorithm is the default, and an empty rival is none.
        self.algorithm = ""
        self.rival = ""
        self.order = DEFAULT_ORDER
        self.shows_map = False
        # Watching Sokoban. The second search prunes, so that a comparison shows what that saves.
        self.first = SokobanChoice("bfs")
        self.second = SokobanChoice("", dead_squares=True, frozen_boxes=True)

    @property
    def maze_setting(self) -> MazeSetting:
        return MazeSetting(self.order, self.algorithm, self.rival, self.shows_map)

    @property
    def methods(self) -> tuple[Method, ...]:
        return tuple(Method(**vars(it)) for it in (self.first, self.second) if it.algorithm)

    def toggle_my_game(self) -> None:
        self.shows_my_game = not self.shows_my_game

    def take_watched(self, text: str, kind: Kind) -> bool:
        """The searches that a link names. False if it names none that this kind of level has."""
        if kind is Kind.MAZE and (setting := MazeSetting.parse(text)):
            self.order, self.algorithm, self.rival, self.shows_map = setting
            return True
        if kind is not Kind.MAZE and (methods := parse_methods(text)):
            self.first = SokobanChoice(*methods[0])
            self.second.algorithm = ""
            if len(methods) > 1:
                self.second = SokobanChoice(*methods[1])
            return True
        return False
