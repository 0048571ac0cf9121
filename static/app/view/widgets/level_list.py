"""The library's grid, or its list. Only the rows in view exist, so its length costs nothing."""

from __future__ import annotations

from math import ceil

import js

from app.common.scene import INKS, Scene, ground_of
from app.common.viewport import Viewport
from app.common.words import word
from app.panels.library.shelf_panel import LevelRow, ShelfPanel
from app.store import entries
from app.view.events import Element, Event, Loop, element
from app.view.painter import Painter
from app.view.palette import Palette, new_canvas
from solver.level import BOX, GOAL, PLAYER, WALL

ROW_HEIGHT, STACKED_ROW_HEIGHT, NARROWEST_ROW = 72, 124, 520
CARD_HEIGHT, NARROWEST_CARD = 160, 112
SPARE_ROWS = 1
THUMBNAIL_SIDE = 200
LARGEST_PAINTED = 64
"""A larger board gets a pixel for each square, or for some of them."""

_THUMBNAIL_INKS = bytes(
    next(
        (
            INKS.index(ink)
            for flag, ink in ((WALL, "wall"), (PLAYER, "player"), (BOX, "box"), (GOAL, "goal"))
            if cell & flag
        ),
        0,
    )
    for cell in range(256)
)


class LevelList:
    _panel: ShelfPanel

    def __init__(self, loop: Loop) -> None:
        self._scroller, self._list = element("level-scroller"), element("level-list")
        self._template = element("level-row").content.firstElementChild
        self._shown: dict[str, tuple[object, Element]] = {}
        self._name_before = ""
        self._layout, self._first_in_view = (0, 0), 0
        self._painter = Painter(new_canvas(1, 1))
        loop.listen(self._scroller, "scroll", lambda _: None)
        loop.listen(self._list, "input", lambda event: self._panel.rename(event.target.value))
        loop.listen(self._list, "focusout", self._on_renamed)
        loop.listen(self._list, "keydown", self._on_renamed)

    def update(self, panel: ShelfPanel, palette: Palette) -> None:
        self._panel = panel
        is_list = panel.arranges
        columns = 1 if is_list else max(1, self._scroller.clientWidth // NARROWEST_CARD)
        is_stacked = is_list and self._scroller.clientWidth < NARROWEST_ROW
        self._list.toggleAttribute("data-stacked", is_stacked)
        row_height = STACKED_ROW_HEIGHT if is_stacked else ROW_HEIGHT
        height = row_height if is_list else CARD_HEIGHT
        self._list.style.height = f"{ceil(len(panel.matches) / columns) * height}px"
        if (columns, height) != self._layout and panel.scroll_to is None:
            panel.scroll_to = self._first_in_view + columns
        self._layout = columns, height
        if panel.scroll_to is not None:
            self._scroller.scrollTop = (panel.scroll_to // columns - 1) * height
            panel.scroll_to = None
        self._first_in_view = int(self._scroller.scrollTop) // height * columns
        first = max(0, self._first_in_view - SPARE_ROWS * columns)
        last = first + (self._scroller.clientHeight // height + 2 * SPARE_ROWS + 2) * columns
        rows = {row.entry["id"]: row for row in panel.rows(first, last)}
        for level_id in self._shown.keys() - rows.keys():
            self._shown.pop(level_id)[1].remove()
        for at, (level_id, row) in enumerate(rows.items()):
            shown, item = self._shown.get(level_id) or (None, self._template.cloneNode(True))
            self._put(item, at)
            state = row, first + at, palette, panel.shelf, panel.renaming == level_id, self._layout
            if state != shown:
                down, across = divmod(first + at, columns)
                style = item.style
                style.top, style.left = f"{down * height}px", f"{100 * across / columns}%"
                style.height, style.width = f"{height}px", f"{100 / columns}%"
                self._fill(item, row, palette)
            self._shown[level_id] = state, item

    def _put(self, item: Element, at: int) -> None:
        """An element that is moved loses the focus, which belongs to the level, not to its slot."""
        if (there := self._list.children.item(at)) != item:
            focused = js.document.activeElement
            self._list.insertBefore(item, there)
            if item.contains(focused):
                focused.focus()

    def _fill(self, item: Element, row: LevelRow, palette: Palette) -> None:
        panel, find = self._panel, item.querySelector
        find(".number").textContent = str(row.number + 1)
        find(".name").textContent = row.title
        find(".details").textContent = row.details
        find(".best").textContent = row.best
        item.setAttribute("data-solved", str(row.solved).lower())
        find(".mark").hidden = not row.solved
        find(".pick").setAttribute("aria-current", str(row.current).lower())
        for button in item.querySelectorAll("button"):
            button.setAttribute("data-arg", row.entry["id"])
            if label := button.getAttribute("data-label"):
                reorders = button.hasAttribute("data-reorders")
                button.title = button.ariaLabel = word(label, title=row.title)
                is_usable = panel.is_collection if reorders else panel.is_editable
                button.hidden = not (panel.arranges and is_usable)
        box, renaming = find("input"), panel.renaming == row.entry["id"]
        was_renaming = not box.hidden
        find(".pick").hidden, box.hidden = renaming, not renaming
        if renaming and not was_renaming:
            box.value = self._name_before = row.entry.get("title", "")
            box.focus()
            box.select()
        elif was_renaming and not renaming:
            find(".pick").focus()
        self._thumbnail(find("canvas"), row, palette)

    def _thumbnail(self, canvas: Element, row: LevelRow, palette: Palette) -> None:
        level = entries.to_level(row.entry)
        if 0 < max(level.width, level.height) <= LARGEST_PAINTED:
            ground = ground_of(level, hide_outside=bool(level.boxes and level.players))
            whole = Viewport.whole((level.width, level.height), THUMBNAIL_SIDE)
            self._painter.paint(Scene(level, ground, level.players, level.boxes), whole, palette)
            canvas.width, canvas.height = whole.canvas
            canvas.getContext("2d").drawImage(self._painter.canvas, 0, 0)
            return
        every = 1 + max(level.width, level.height) // THUMBNAIL_SIDE | 1
        rows = [cells[::every] for cells in level.rows()[::every]] or [b"\0"]
        canvas.width, canvas.height = len(rows[0]), len(rows)
        image = palette.image(b"".join(rows).translate(_THUMBNAIL_INKS), len(rows[0]))
        canvas.getContext("2d").putImageData(image, 0, 0)

    def _on_renamed(self, event: Event) -> None:
        key = getattr(event, "key", "Enter")
        if event.target.tagName == "INPUT" and key in ("Enter", "Escape"):
            event.preventDefault()
            if key == "Escape":
                self._panel.rename(self._name_before)
            self._panel.stop_renaming()
