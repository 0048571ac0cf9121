"""Black lines on white, in a dialog: the maze that is being made, or the pages to print."""

from __future__ import annotations

from typing import TYPE_CHECKING

from app.view.events import Loop, element
from app.view.palette import Palette
from app.view.paper import svg_element

if TYPE_CHECKING:
    from app.panels.making.maze_maker import MazeMaker
    from app.panels.printing.printer import Printer

MOST_PAGES_SHOWN = 12


class MazePreview:
    """While the next is being made, the last one stays, so that nothing flickers."""

    def __init__(self, loop: Loop) -> None:
        self._shown: object = None

    def update(self, maker: MazeMaker, palette: Palette) -> None:
        if maker.is_busy or (figure := maker.figure) is self._shown:
            return
        self._shown = figure
        pictures = [svg_element(figure.to_svg(maker.title))] if figure else []
        element("maze-preview").replaceChildren(*pictures)


class PagesPreview:
    def __init__(self, loop: Loop) -> None:
        self._shown: list[str] = []

    def update(self, printer: Printer, palette: Palette) -> None:
        if printer.is_busy or (pages := printer.pages[:MOST_PAGES_SHOWN]) == self._shown:
            return
        self._shown = pages
        element("pages-preview").replaceChildren(*map(svg_element, pages))
