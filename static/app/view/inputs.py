"""Pointers, keys, files, the clipboard and the address bar, passed on to the model."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Iterable
from math import inf
from typing import Any

import js
from pyodide.ffi import to_js

from app.app import App
from app.common.host import File, Loaded
from app.common.words import word
from app.modes.pointers import TAP_SLOP

from .browser import Browser
from .events import IS_EMBEDDED, Event, Loop, element, focus_board, wheel_zoom
from .sheet import SheetPull

TEXT_BOXES = (
    "#code-editor, textarea, input:not([type=radio], [type=checkbox], [type=range], [type=file])"
)
DOUBLE_CLICK_MILLISECONDS = 500
SELECTION_MARK = "[part of a Pushpath board]"


class Inputs:
    def __init__(self, app: App, loop: Loop, browser: Browser) -> None:
        self._app, self._loop, self._browser = app, loop, browser
        self._frame, self._canvas = element("frame"), element("board")
        for name in "pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave":
            loop.listen(self._frame, name, self._on_pointer)
        loop.listen(self._frame, "wheel", self._on_wheel)
        loop.listen(self._frame, "contextmenu", self._on_context_menu)
        SheetPull(app, loop)
        loop.listen(element("board"), "blur", lambda _: app.mode.controls.release_shift())
        self._last_click = -inf, (0.0, 0.0)
        loop.listen(js.document, "click", self._note_click)
        loop.listen(js.document, "keydown", self._on_key)
        loop.listen(js.document, "keyup", self._on_key_up)
        loop.listen(
            js.window, "popstate", lambda _: app.navigator.follow_address(*browser.address())
        )
        if not IS_EMBEDDED:
            self._listen_for_levels()

    def _listen_for_levels(self) -> None:
        loop = self._loop
        for chooser in js.document.querySelectorAll("input[type=file]"):
            loop.listen(chooser, "change", self._on_file_chosen)
        for button in js.document.querySelectorAll("[data-chooses-file]"):
            loop.listen(button, "click", lambda _: element("file").click())
        for button in js.document.querySelectorAll("[data-chooses-picture]"):
            loop.listen(button, "click", lambda _: element("picture-file").click())
        loop.listen(element("paste-picture"), "click", self._on_paste_picture)
        loop.listen(js.document, "paste", self._on_paste)
        loop.listen(js.document, "copy", self._on_copy)
        loop.listen(js.document, "cut", self._on_copy)
        loop.listen(js.document, "dragover", self._on_drag_over)
        loop.listen(js.document, "drop", self._on_drop)

    def _place(self, event: Event) -> tuple[float, float]:
        """On the canvas that the pointer is over, or was last. A held pointer is the frame's."""
        if event.target.tagName == "CANVAS":
            self._canvas = event.target
        if self._canvas.hidden:
            self._canvas = element("board")
        box, ratio = self._canvas.getBoundingClientRect(), self._app.visit.viewport.ratio
        return (event.clientX - box.left) * ratio, (event.clientY - box.top) * ratio

    def _on_pointer(self, event: Event) -> None:
        pointers, kind = self._app.stage.pointers, event.type
        if kind == "pointerdown":
            if event.target.closest("#victory") or self._repeats_click(event):
                return
            self._hold_layout(True)
            event.currentTarget.setPointerCapture(event.pointerId)
            focus_board()
            pans, touch = event.button in (1, 2), event.pointerType == "touch"
            pointers.press(event.pointerId, *self._place(event), pans, touch)
        elif kind == "pointermove":
            pointers.move(event.pointerId, *self._place(event))
        elif kind == "pointerup":
            pointers.move(event.pointerId, *self._place(event))
            pointers.release(event.pointerId)
            self._hold_layout(False)
        elif kind == "pointercancel":
            pointers.cancel(event.pointerId)
            self._hold_layout(False)
        else:
            pointers.leave()

    def _hold_layout(self, holds: bool) -> None:
        """Text that comes and goes during a stroke must not move the board under the finger."""
        body = js.document.body
        body.style.gridTemplateRows = js.getComputedStyle(body).gridTemplateRows if holds else ""
        self._frame.style.flex = f"0 0 {self._frame.clientHeight}px" if holds else ""

    def _on_context_menu(self, event: Event) -> None:
        if event.target.tagName == "CANVAS":
            event.preventDefault()

    def _note_click(self, event: Event) -> None:
        if event.target.closest("button"):
            self._last_click = event.timeStamp, (event.clientX, event.clientY)

    def _repeats_click(self, event: Event) -> bool:
        """The first half of a double click may have taken its button away from over the board."""
        when, where = self._last_click
        is_near = math.dist(where, (event.clientX, event.clientY)) < TAP_SLOP
        return bool(is_near and event.timeStamp - when < DOUBLE_CLICK_MILLISECONDS)

    def _on_wheel(self, event: Event) -> None:
        # On a board that fits, the wheel scrolls the page. A pinch on a touchpad comes with Ctrl.
        zooms = event.ctrlKey or self._app.visit.viewport.needs_zoom
        if zooms and event.target.tagName == "CANVAS":
            event.preventDefault()
            self._app.visit.viewport.zoom(wheel_zoom(event), *self._place(event))

    def _on_key(self, event: Event) -> None:
        target, keyboard = event.target, self._app.keyboard
        if self._app.dialogs.open or event.altKey or target.matches(TEXT_BOXES):
            return
        if event.ctrlKey or event.metaKey:
            used = keyboard.command(event.key, event.shiftKey)
        else:
            # A slider has no use of its own for Space, and in Draw it must not make a mark.
            replays = event.key == " " and self._app.mode.space_replays
            nowhere = target.tagName == "BODY" and not self._app.mode.controls.edits
            for_board = (
                nowhere
                or event.key == "Escape"
                or (replays and target.matches("body, input[type=range]"))
            )
            used = (for_board or target.id == "board") and keyboard.press(event.key, event.shiftKey)
        if used:
            event.preventDefault()

    def _on_key_up(self, event: Event) -> None:
        if getattr(event, "key", "") == "Shift":
            self._app.mode.controls.release_shift()

    def _on_copy(self, event: Event) -> None:
        is_on_board = js.document.activeElement.id == "board"
        if is_on_board and self._app.mode.controls.copy_part(cuts=event.type == "cut"):
            event.preventDefault()
            event.clipboardData.setData("text/plain", SELECTION_MARK)

    def _on_paste(self, event: Event) -> None:
        transfer = event.clipboardData
        is_only_a_file = transfer.files.length and not transfer.getData("text/plain")
        if is_only_a_file or not js.document.activeElement.matches(TEXT_BOXES):
            event.preventDefault()
            self._take(transfer)

    def _on_paste_picture(self, event: Event) -> None:
        def lacking(cause: str = "") -> None:
            self._app.notices.complain(word("no_picture_copied"))

        clipboard: Any = getattr(js.navigator, "clipboard", None)
        if not hasattr(clipboard, "read"):  # On plain HTTP, and in older Firefox.
            lacking()
            return
        # Asked at once, as Safari allows it only during the tap.
        copied = asyncio.ensure_future(_picture_among(clipboard.read()))
        self._loop.when(
            copied, lambda it: lacking() if it is None else self._open_files([it]), lacking
        )

    def _on_drag_over(self, event: Event) -> None:
        event.preventDefault()

    def _on_drop(self, event: Event) -> None:
        into_text_box = hasattr(event.target, "matches") and event.target.matches(TEXT_BOXES)
        if event.dataTransfer.files.length or not into_text_box:
            event.preventDefault()
            self._take(event.dataTransfer)

    def _take(self, transfer: Any) -> None:
        text = transfer.getData("text/plain")
        if text == SELECTION_MARK:
            self._app.mode.controls.paste_part()
        elif transfer.files.length and not (text.strip() and transfer.types.includes("text/html")):
            # Cells from a spreadsheet come as text and as a picture of themselves.
            self._open_files(transfer.files)
        elif text.strip():
            self._app.opener.open_pasted(text)

    def _on_file_chosen(self, event: Event) -> None:
        self._open_files(event.target.files)
        event.target.value = ""  # Choosing the same file again must count as a change.

    def _open_files(self, files: Iterable[Any]) -> None:
        self._app.inbox.take([self._as_file(file) for file in files])

    def _as_file(self, file: Any) -> File:
        def load(size: int, loaded: Loaded) -> None:
            self._browser.read_blob(file.slice(0, size), loaded)

        return File(file.name, file.size, load)


async def _picture_among(clipboard_items: Any) -> Any:
    """As a file, or None."""
    for item in await clipboard_items:
        for media_type in item.types:
            if media_type.startswith("image/"):
                return js.File.new(to_js([await item.getType(media_type)]), "")
    return None
