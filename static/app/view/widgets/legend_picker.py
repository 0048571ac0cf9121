"""The symbols that a reader found, each with a piece to pick, and the board that they make."""

from __future__ import annotations

import js

from app.common.scene import Scene
from app.common.viewport import Viewport
from app.common.words import word
from app.panels.opening.rereader import Rereader
from app.view.events import Element, Event, Loop, element
from app.view.painter import Painter
from app.view.palette import Palette

PREVIEW_SIDE = 600


class LegendPicker:
    _rereader: Rereader

    def __init__(self, loop: Loop) -> None:
        self._list = element("legend")
        self._preview = Painter(element("reading-preview"))
        self._symbols: list[str] = []
        loop.listen(self._list, "change", self._on_pick)

    def update(self, rereader: Rereader, palette: Palette) -> None:
        self._rereader = rereader
        if level := rereader.preview:
            whole = Viewport.whole((level.width, level.height), PREVIEW_SIDE)
            self._preview.paint(Scene.of(level), whole, palette)
        legend = rereader.legend
        if list(legend) != self._symbols:
            self._symbols = list(legend)
            self._list.replaceChildren(*map(self._row, legend))
        for menu, piece in zip(self._list.querySelectorAll("select"), legend.values(), strict=True):
            menu.value = piece

    def _row(self, symbol: str) -> Element:
        row = element("legend-row").content.firstElementChild.cloneNode(True)
        shown, menu = row.children
        shown.textContent = symbol.strip() or "␣"
        menu.name = symbol
        menu.ariaLabel = word("piece_for", symbol=symbol.strip() or word("space"))
        menu.append(*(js.Option.new(label, value) for value, label in self._rereader.pieces))
        return row

    def _on_pick(self, event: Event) -> None:
        self._rereader.pick(event.target.name, event.target.value)
