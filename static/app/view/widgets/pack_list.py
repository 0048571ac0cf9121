"""The course's packs, each with the player's progress."""

from __future__ import annotations

from app.panels.library.levels_dialog import PackRow
from app.state.shipped import PACKS
from app.view.events import Loop, element
from app.view.palette import Palette


class PackList:
    def __init__(self, loop: Loop) -> None:
        template = element("pack-row").content.firstElementChild
        self._buttons = [template.cloneNode(True) for _ in PACKS]
        element("packs").append(*self._buttons)
        self._shown: list[PackRow] = []

    def update(self, packs: list[PackRow], palette: Palette) -> None:
        if packs == self._shown:
            return
        self._shown = packs
        for button, pack in zip(self._buttons, packs, strict=True):
            button.setAttribute("data-arg", pack.shelf)
            title, stars, bar, progress = button.children
            title.textContent, stars.textContent = pack.title, pack.stars
            progress.textContent = pack.progress
            bar.max, bar.value = max(1, pack.total), pack.solved
