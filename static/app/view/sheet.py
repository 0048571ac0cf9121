"""A finger pulls the sheet up and down by its handle."""

from __future__ import annotations

from app.app import App

from .events import Event, Loop, element

SHORTEST_PULL = 16
"""In CSS pixels."""


class SheetPull:
    def __init__(self, app: App, loop: Loop) -> None:
        self._app, self._start = app, 0.0
        self._handle = element("handle")
        loop.listen(self._handle, "pointerdown", self._on_press)
        loop.listen(self._handle, "pointerup", self._on_release)
        loop.listen(self._handle, "click", self._on_click)
        loop.listen(element("cards"), "click", self._on_card_click)
        self._was_pulled = False

    def _on_press(self, event: Event) -> None:
        self._handle.setPointerCapture(event.pointerId)
        self._start = event.clientY

    def _on_release(self, event: Event) -> None:
        self._was_pulled = abs(event.clientY - self._start) >= SHORTEST_PULL
        if self._was_pulled:
            self._app.sheet.move(is_up=event.clientY < self._start)

    def _on_click(self, event: Event) -> None:
        """A mouse's pull ends in a click too. A key's click has no count."""
        if not (self._was_pulled and event.detail):
            self._app.sheet.toggle()

    def _on_card_click(self, event: Event) -> None:
        """What unfolds to be read gets the room for that, and gives it back."""
        if summary := event.target.closest("[data-raises] > summary"):
            self._app.sheet.move(is_up=not summary.parentElement.open)
