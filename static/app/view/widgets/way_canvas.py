"""The canvas with the way on the person's picture, and the input on it."""

from __future__ import annotations

import js
from pyodide.ffi import create_proxy

from app.common.viewport import sharpness
from app.panels.pictures.way_panel import WayPanel
from app.view.events import Event, Loop, element, wheel_zoom
from app.view.palette import Palette
from app.view.route_painter import RoutePainter
from solver.pictures.traced import XY


class WayCanvas:
    _panel: WayPanel

    def __init__(self, loop: Loop) -> None:
        self._canvas = canvas = element("way-canvas")
        self._painter = RoutePainter(canvas)
        self._painted: object = None
        for name in "pointerdown", "pointermove", "pointerup", "pointercancel":
            loop.listen(canvas, name, self._on_pointer)
        loop.listen(canvas, "wheel", self._on_wheel)
        loop.listen(canvas, "contextmenu", lambda event: event.preventDefault())
        loop.listen(canvas.closest("dialog"), "keydown", self._on_key)
        js.ResizeObserver.new(create_proxy(lambda *_: loop.redraw())).observe(canvas)

    def update(self, panel: WayPanel, palette: Palette) -> None:
        self._panel, canvas, lens = panel, self._canvas, panel.hands.lens
        room = max(1, canvas.clientWidth), max(1, canvas.clientHeight)
        ratio = sharpness(*room, js.devicePixelRatio)
        panel.hands.place(room)
        scene, (left, top) = panel.hands.scene(), lens.on_canvas((0, 0))
        if (state := (scene, room, ratio, left, top, lens.scale)) == self._painted:
            return
        self._painted = state
        size = round(room[0] * ratio), round(room[1] * ratio)
        if size != (canvas.width, canvas.height):
            canvas.width, canvas.height = size
        self._painter.paint(scene, (left * ratio, top * ratio), lens.scale * ratio, ratio)

    def _spot(self, event: Event) -> XY:
        box = self._canvas.getBoundingClientRect()
        return event.clientX - box.left, event.clientY - box.top

    def _on_pointer(self, event: Event) -> None:
        hands, pointer = self._panel.hands, event.pointerId
        if event.type == "pointerdown":
            self._canvas.setPointerCapture(pointer)
            self._panel.shows_more = False
            hands.press(pointer, self._spot(event), pans=event.button != 0)
        elif event.type == "pointercancel":
            hands.cancel(pointer)
        else:
            hands.move(pointer, self._spot(event))
            if event.type == "pointerup":
                hands.release(pointer)

    def _on_wheel(self, event: Event) -> None:
        event.preventDefault()
        self._panel.hands.lens.zoom(wheel_zoom(event), self._spot(event))

    def _on_key(self, event: Event) -> None:
        is_command = event.ctrlKey or event.metaKey or event.altKey
        if (event.ctrlKey or event.metaKey) and event.key == "z":
            event.preventDefault()
            self._panel.way.undo()
        is_for_picture = event.target == self._canvas and not is_command
        if is_for_picture and self._panel.hands.key(event.key, event.shiftKey):
            event.preventDefault()
