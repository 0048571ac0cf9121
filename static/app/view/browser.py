"""The browser as the model's `Host`."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import js
from pyodide.ffi import to_js

from app.common.host import CodeWorker, Decoded, Gif, Loaded, QrModules
from app.common.pace import Pace
from app.common.scene import Scene
from solver.messages import Message, ReadError
from solver.pictures.pixels import check_size

from .events import IS_EMBEDDED, Loop, element, options
from .picture import Picture
from .picture_storage import PictureStorage
from .pixels import pixels_of

if TYPE_CHECKING:
    from app.common.route_scene import RouteScene

JPEG_QUALITY = 0.8


class Browser:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self.picture_store = PictureStorage(loop)
        self._pace = Pace()
        self._late_address: tuple[str, str, bool] | None = None
        self._fetched_shares: dict[str, float] = {}
        self._on_progress = loop.lasting(self._fetched_shares.__setitem__)

    def page_address(self) -> str:
        """Without the query, where other sites put what they know of the visitor."""
        return str(js.location.href).partition("#")[0].partition("?")[0]

    def address(self) -> tuple[str, str]:
        """The fragment and the state of the current history entry."""
        self._late_address = None
        state = js.history.state
        return js.location.hash[1:], state if isinstance(state, str) else ""

    def set_address(self, fragment: str, state: str, new_entry: bool) -> None:
        if self._late_address:
            self._late_address = fragment, state, new_entry or self._late_address[2]
            return
        if wait := self._pace.seconds_to_wait(time.monotonic()):
            self._late_address = fragment, state, new_entry
            self.after(wait + 0.001, self._catch_up)
            return
        self._pace.count_change(time.monotonic())
        change = js.history.pushState if new_entry else js.history.replaceState
        page = self.page_address() + ("?embed" if IS_EMBEDDED else "")
        change(state, "", page + (f"#{fragment}" if fragment else ""))

    def _catch_up(self) -> None:
        late, self._late_address = self._late_address, None
        if late:
            self.set_address(*late)

    def copy(self, text: str, done: Callable[[bool], None]) -> None:
        if clipboard := getattr(js.navigator, "clipboard", None):
            self._loop.when(clipboard.writeText(text), lambda _: done(True), lambda _: done(False))
        else:
            done(False)

    def can_share(self) -> bool:
        return bool(getattr(js.navigator, "share", None))

    def share(self, title: str, address: str, text: str) -> None:
        # If the sheet is dismissed or refused, the link is still on show and on the clipboard.
        self._loop.when(
            js.navigator.share(options(title=title, url=address, text=text)), bool, bool
        )

    def can_share_files(self) -> bool:
        can_share = getattr(js.navigator, "canShare", None)
        return bool(can_share and can_share(_as_shared("a.jpg", b"", "image/jpeg")))

    def share_file(self, name: str, content: bytes, mime: str) -> None:
        def failed(cause: str) -> None:
            if "AbortError" not in cause:  # That is the person closing the sheet.
                self.download(name, content, mime)

        self._loop.when(js.navigator.share(_as_shared(name, content, mime)), bool, failed)

    def choose_file(self) -> None:
        element("file").click()

    def download(self, name: str, content: bytes, mime: str) -> None:
        anchor = js.document.createElement("a")
        blob = js.Blob.new(to_js([content]), options(type=mime))
        address = anchor.href = js.URL.createObjectURL(blob)
        anchor.download = name
        anchor.click()
        self.after(60, lambda: js.URL.revokeObjectURL(address))

    def draw_png(
        self, scenes: list[Scene], captions: list[str], done: Callable[[bytes | None], None]
    ) -> None:
        self._encode(Picture().of(scenes, captions), "image/png", done)

    def draw_jpeg(self, scene: RouteScene, scale: float, done: Loaded) -> None:
        from .route_painter import picture_of

        self._encode(picture_of(scene, scale), "image/jpeg", done)

    def _encode(self, canvas: Any, mime: str, done: Loaded) -> None:
        def drawn(blob: Any) -> None:
            if blob:
                self.read_blob(blob, done)
            else:
                done(None)

        canvas.toBlob(self._loop.once(drawn), mime, JPEG_QUALITY)

    def start_gif(self, ready: Callable[[Gif | None], None]) -> None:
        from .gif import GifWriter

        loop = self._loop
        loop.when(
            js.pushpathImport("gif"), lambda it: ready(GifWriter(loop, it)), lambda _: ready(None)
        )

    def show_qr_code(self, text: str, done: Callable[[bool], None]) -> None:
        def draw(module: Any) -> None:
            module.drawQrCode(element("qr-code"), text)
            done(True)

        self._loop.when(js.pushpathImport("qr-code"), draw, lambda _: done(False))

    def make_qr_codes(
        self, texts: list[str], done: Callable[[list[QrModules] | None], None]
    ) -> None:
        def make(module: Any) -> None:
            done([module.qrModules(text).to_py() for text in texts])

        self._loop.when(js.pushpathImport("qr-code"), make, lambda _: done(None))

    def print(self) -> None:
        js.print()

    def draw_figure_png(self, svg: str, done: Callable[[bytes | None], None]) -> None:
        from .paper import figure_canvas

        self._encode(figure_canvas(svg), "image/png", done)

    def draw_word(self, text: str, size: int) -> tuple[int, bytes]:
        from .lettering import draw_word

        return draw_word(text, size)

    def choose_picture(self, loaded: Loaded) -> None:
        # Kept, as Safari drops the choice of an input that nothing refers to.
        chooser = self._chooser = js.document.createElement("input")
        chooser.type, chooser.accept = "file", "image/*"
        chooser.onchange = self._loop.once(lambda _: self.read_blob(chooser.files.item(0), loaded))
        chooser.click()

    def is_upright(self) -> bool:
        return bool(js.innerHeight > js.innerWidth)

    def locale(self) -> str:
        return str(js.navigator.language)

    def start_code_worker(self, heard: Callable[[str, str], None]) -> CodeWorker:
        from .code_worker import CodeWorkerLink

        return CodeWorkerLink(self._loop, heard)

    def after(self, seconds: float, then: Callable[[], None]) -> None:
        js.setTimeout(self._loop.once(then), 1000 * seconds)

    def decode_picture(
        self, content: bytes, most_pixels: int, done: Callable[[Decoded | Message | None], None]
    ) -> None:
        from solver.pictures.orientation import upright, without_orientation

        content, orientation = without_orientation(content)

        def decoded(bitmap: Any) -> None:
            found: Decoded | Message
            try:
                check_size(bitmap.width, bitmap.height)
                pixels = upright(pixels_of(bitmap, most_pixels), orientation)
                found = Decoded(pixels, bitmap.width * bitmap.height)
            except ReadError as error:
                found = error.message
            bitmap.close()
            done(found)

        decoding = js.createImageBitmap(js.Blob.new(to_js([content])))
        self._loop.when(decoding, decoded, lambda _: done(None))

    def today(self) -> str:
        now = js.Date.new()
        return f"{now.getFullYear()}-{now.getMonth() + 1:02}-{now.getDate():02}"

    def is_touched(self) -> bool:
        return bool(js.matchMedia("(pointer: coarse)").matches)

    def prefers_stillness(self) -> bool:
        return bool(js.matchMedia("(prefers-reduced-motion: reduce)").matches)

    def fetch(self, path: str, done: Callable[[bytes | None], None]) -> None:
        def ended(content: bytes | None) -> None:
            self._fetched_shares.pop(path, None)
            done(content)

        fetching = js.pushpathFetch(path, self._on_progress)
        self._loop.when(fetching, lambda data: ended(data.to_bytes()), lambda _: ended(None))

    def fetched_share(self, path: str) -> float | None:
        return self._fetched_shares.get(path)

    def read_blob(self, blob: Any, done: Callable[[bytes | None], None]) -> None:
        self._loop.when(
            blob.arrayBuffer(), lambda data: done(data.to_bytes()), lambda _: done(None)
        )


def _as_shared(name: str, content: bytes, mime: str) -> Any:
    return options(files=[js.File.new(to_js([content]), name, options(type=mime))])
