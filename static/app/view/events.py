"""From browser events to the model, and from there to one redraw a frame."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from functools import partial
from typing import Any

import js
from pyodide.ffi import create_once_callable, create_proxy, to_js

Element = Any
Event = Any

IS_EMBEDDED = bool(js.document.documentElement.hasAttribute("data-embedded"))
"""Whether this is one level in a frame on another page."""


def options(**values: object) -> Any:
    return to_js(values, dict_converter=js.Object.fromEntries)


def element(identifier: str) -> Element:
    return js.document.getElementById(identifier)


def focus_board() -> None:
    element("board").focus(options(preventScroll=True, focusVisible=False))


class Loop:
    """Whatever calls into Python through here is followed by `sync`, and then by a redraw."""

    def __init__(
        self,
        sync: Callable[[], None],
        draw: Callable[[float], None],
        report: Callable[[Exception], None],
    ) -> None:
        self._sync, self._draw, self._report = sync, draw, report
        self._not_passive = options(passive=False)
        self._requested = False
        self._frame = create_proxy(self._on_frame)

    def redraw(self) -> None:
        if not self._requested:
            self._requested = True
            js.requestAnimationFrame(self._frame)

    def guarded(self, handler: Callable[..., object]) -> Callable[..., None]:
        def call(*arguments: object) -> None:
            for step in partial(handler, *arguments), self._sync:
                try:
                    step()
                except Exception as error:
                    js.console.error(traceback.format_exc())
                    self._report(error)
            self.redraw()

        return call

    def lasting(self, handler: Callable[..., object]) -> Any:
        """For the life of the page: the proxy is never freed."""
        return create_proxy(self.guarded(handler))

    def listen(self, target: Element, name: str, handler: Callable[[Event], object]) -> None:
        target.addEventListener(name, self.lasting(handler), self._not_passive)

    def once(self, handler: Callable[..., object]) -> Any:
        return create_once_callable(self.guarded(handler))

    def when(
        self, promise: Any, done: Callable[[Any], object], failed: Callable[[str], object]
    ) -> None:
        def settled(future: Any) -> None:
            if error := future.exception():
                failed(str(error))
            else:
                done(future.result())

        promise.add_done_callback(self.guarded(settled))

    def _on_frame(self, milliseconds: float) -> None:
        self._requested = False
        self._draw(milliseconds / 1000)


def wheel_zoom(event: Event) -> float:
    """The factor by which one turn of the wheel, or a pinch on a touchpad, zooms."""
    pixels: float = event.deltaY * (16 if event.deltaMode else 1)  # Some wheels count in lines.
    factor: float = 1.004 ** -max(-100, min(pixels, 100))
    return factor
