"""The rows of bookmarks. Their buttons act through `data-action`, as any other does."""

from __future__ import annotations

import js

from app.common.words import word
from app.modes.play.bookmarker import Bookmarker, Row
from app.view.events import Element, Event, Loop, element, focus_board
from app.view.palette import Palette


class BookmarkList:
    def __init__(self, loop: Loop) -> None:
        self._list = element("bookmarks")
        self._rows: list[Row] = []
        loop.listen(element("bookmark-name"), "keydown", self._on_key)

    def update(self, bookmarker: Bookmarker, palette: Palette) -> None:
        """Rows are filled anew and not replaced, so that the keyboard's focus stays."""
        if (rows := bookmarker.rows) == self._rows:
            return
        self._rows, items = rows, self._list.children
        had_focus = self._list.contains(js.document.activeElement)
        while items.length < len(rows):
            self._list.append(element("bookmark").content.firstElementChild.cloneNode(True))
        while items.length > len(rows):
            self._list.lastElementChild.remove()
        for item, row in zip(items, rows, strict=True):
            _fill(item, row)
        focused = js.document.activeElement
        if had_focus and (focused.hidden or not self._list.contains(focused)):
            focus_board()

    def _on_key(self, event: Event) -> None:
        if event.key == "Enter" and not event.isComposing:
            event.preventDefault()
            event.stopPropagation()
            element("add-bookmark").click()
            focus_board()


def _fill(item: Element, row: Row) -> None:
    go, keep, delete = item.children
    name, length = go.children
    name.textContent, length.textContent = row.name, row.length
    go.setAttribute("aria-current", "true" if row.is_current else "false")
    keep.textContent = word("keep_line")
    delete.setAttribute("aria-label", word("delete_bookmark", name=row.name))
    keep.hidden, delete.hidden = row.is_kept, not row.is_kept
    for button in item.children:
        button.setAttribute("data-arg", row.id)
