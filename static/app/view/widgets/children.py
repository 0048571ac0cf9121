"""The children of the position that a Sokoban search is expanding, as small boards."""

from __future__ import annotations

from app.common.viewport import Viewport
from app.modes.watch.sokoban import Family
from app.view.events import Element, Loop, element
from app.view.painter import Painter
from app.view.palette import Palette

SQUARES, SQUARE_PIXELS = 5, 32
"""Only the player's surroundings show, as a move changes nothing else."""


class Children:
    def __init__(self, loop: Loop) -> None:
        template = element("family").content.firstElementChild
        self._families = [_Family(template.cloneNode(True)) for _ in range(2)]
        element("families").append(*(family.root for family in self._families))

    def update(self, families: list[Family], palette: Palette) -> None:
        for number, family in enumerate(self._families):
            family.root.hidden = number >= len(families)
            if number < len(families):
                family.show(families[number], palette)


class _Family:
    def __init__(self, root: Element) -> None:
        self.root = root
        self._name, self._details, figures = root.children
        self._figures = [(it, Painter(it.firstElementChild)) for it in figures.children]
        self._shown: object = None

    def show(self, family: Family, palette: Palette) -> None:
        if (state := (family, palette)) == self._shown:
            return
        self._shown = state
        self._name.textContent, self._details.textContent, children = family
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
