"""On a phone the cards are a sheet, which can be pulled up over the board."""

from __future__ import annotations

from app.common.words import word


class Sheet:
    def __init__(self) -> None:
        self.is_raised = False

    @property
    def label(self) -> str:
        return word("sheet_lower" if self.is_raised else "sheet_raise")

    def toggle(self) -> None:
        self.is_raised = not self.is_raised

    def move(self, is_up: bool) -> None:
        self.is_raised = is_up
