"""The children of the position that a Sokoban search is expanding, as small boards."""

from __future__ import annotations

from app.common.viewport import Viewport
from app.modes.watch.sokoban import SokobanWatch
from app.modes.watch.sokoban_reel import Child

from .events import Element, element
from .painter import Painter
from .palette import Palette

SQUARES, SQUARE_PIXELS = 5, 32
"""Only the player's surroundings show, as a move changes nothing else."""


class Children:
    def __init__(self, watch: SokobanWatch) -> None:
        self._watch = watch
        template = element("family").content.firstElementChild
        self._families = [_Family(template.cloneNode(True)) for _ in range(2)]
        element("families").append(*(family.root for family in self._families))

    def update(self, palette: Palette) -> None:
        families = self._watch.families
        for number, family in enumerate(self._families):
            family.root.hidden = number >= len(families)
            if number < len(families):
                family.show(*families[number], palette)


class _Family:
    def __init__(self, root: Element) -> None:
        self.root = root
        self._name, self._details, figures = root.children
        self._figures = [(it, Painter(it.firstElementChild)) for it in figures.children]
        self._shown: object = None

    def show(self, name: str, details: str, children: list[Child], palette: Palette) -> None:
        if (state := (name, details, children, palette)) == self._shown:
            return
        self._shown = state
        self._name.textContent, self._details.textContent = name, details
        for number, (figure, painter) in enumerate(self._figures):
            figure.hidden = number >= len(children)
            if number < len(children):
                scene, fate, figure.lastElementChild.textContent = children[number]
                figure.setAttribute("data-fate", fate)
                level = scene.level
                board, player = (level.width, level.height), divmod(scene.players[0], level.width)
                painter.paint(
                    scene, Viewport.around(board, player, SQUARES, SQUARE_PIXELS), palette
                )
