"""The symbols that a reader found, each with a piece to pick."""

from __future__ import annotations

import js

from app.common.words import word
from app.panels.opening.chooser import Chooser
from app.view.events import Element, Event, Loop, element
from app.view.palette import Palette


class LegendPicker:
    _chooser: Chooser

    def __init__(self, loop: Loop) -> None:
        self._list = element("legend")
        self._symbols: list[str] = []
        loop.listen(self._list, "change", self._on_pick)

    def update(self, chooser: Chooser, palette: Palette) -> None:
        self._chooser = chooser
        legend = chooser.legend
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
        menu.append(*(js.Option.new(label, value) for value, label in self._chooser.pieces))
        return row

    def _on_pick(self, event: Event) -> None:
        self._chooser.name_symbol(event.target.name, event.target.value)
