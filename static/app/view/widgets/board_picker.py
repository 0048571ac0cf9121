"""A level's possible boards, side by side. Each is a button."""

from __future__ import annotations

from app.common.scene import Scene
from app.common.viewport import Viewport
from app.common.words import word
from app.panels.opening.chooser import Chooser, OfferedBoard
from app.view.events import Element, Event, Loop, element
from app.view.painter import Painter
from app.view.palette import Palette

PREVIEW_SIDE = 600


class BoardPicker:
    _chooser: Chooser

    def __init__(self, loop: Loop) -> None:
        self._list = element("boards")
        self._boards: list[OfferedBoard] = []
        self._painters: list[Painter] = []
        loop.listen(self._list, "click", self._on_click)

    def update(self, chooser: Chooser, palette: Palette) -> None:
        self._chooser = chooser
        if chooser.boards is not self._boards:
            self._boards = chooser.boards
            buttons = list(map(self._button, self._boards))
            self._list.replaceChildren(*buttons)
            self._painters = [Painter(button.firstElementChild) for button in buttons]
        for button in self._list.children:
            button.ariaDisabled = str(chooser.is_reading).lower()
        for board, painter in zip(self._boards, self._painters, strict=True):
            whole = Viewport.whole((board.level.width, board.level.height), PREVIEW_SIDE, ratio=2)
            painter.paint(Scene.of(board.level), whole, palette)

    def _button(self, board: OfferedBoard) -> Element:
        button = element("offered-board").content.firstElementChild.cloneNode(True)
        button.value = board.number
        button.lastElementChild.textContent = board.reason
        button.ariaLabel = word("use_board", number=board.number, reason=board.reason).strip()
        return button

    def _on_click(self, event: Event) -> None:
        if not (button := event.target.closest("button")) or event.detail > 1:
            return  # The second click of a double click may hit a board that has just come.
        board = next(it for it in self._boards if it.number == int(button.value))
        level, box = board.level, button.firstElementChild.getBoundingClientRect()
        # The board is centred in its canvas's box, as large as it fits.
        size = min(box.width / level.width, box.height / level.height)
        row = (event.y - box.top - box.height / 2) / size + level.height / 2
        column = (event.x - box.left - box.width / 2) / size + level.width / 2
        self._chooser.tap(board.number, (int(row // 1), int(column // 1)))
