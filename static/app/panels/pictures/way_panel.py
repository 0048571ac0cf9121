"""The dialog with the way on a picture: its words, and keeping, saving and sharing the picture."""

from __future__ import annotations

from collections.abc import Callable
from math import sqrt

from app.common.host import Loaded
from app.common.route_scene import RouteScene, whole
from app.common.words import word
from app.jobs.scope import Scope
from app.state.context import Context
from app.store.source import Source

from .corrector import to_data
from .hands import CROP, ERASER, PEN, Hands
from .keeper import PHOTO_PIXELS, Keeper
from .way import PictureWay

LARGEST_KEPT_FILE = 1_000_000
"""A larger one is kept as a JPEG of `PHOTO_PIXELS` at most."""
SAVED_SIDES = 1200, 2800
"""The least and the most pixels of a saved picture's longer side."""
JPEG = "image/jpeg"
_TOOL_HINTS = {PEN: "way_how_to_pen", ERASER: "way_how_to_erase", CROP: "way_how_to_crop"}


class WayPanel:
    def __init__(
        self, context: Context, keeper: Keeper, kept_as: str, source: Source, way: PictureWay
    ) -> None:
        self._host, self._notices, self._keeper = context.host, context.notices, keeper
        self._kept_as, self._source, self.way = kept_as, source, way
        self.hands = Hands(way)
        self.shows_more = False
        self.can_share = self._host.can_share_files()
        self._scope = context.scope.child()
        self._is_dropped = False
        self._hinted: object = None
        """The tool, and the corrections as they were when it was picked."""

    def run_in(self, scope: Scope) -> None:
        self._scope.close()
        self._scope, self.shows_more = scope, False
        self.hands.let_go()
        self.way.run_in(scope)
        self._keep()
        scope.on_change(lambda: self.way.corrector.settled, self._keep)
        scope.on_change(lambda: self.hands.tool, self._hint)
        scope.on_close(self._keep)

    def drop(self) -> None:
        """It stops, and stores nothing more."""
        self._is_dropped = True
        self._scope.close()

    @property
    def status(self) -> str:
        """A tool says what it does, until it has been used."""
        tool = self.hands.tool
        if tool in _TOOL_HINTS and self._hinted == (tool, self.way.corrector.settled):
            return word(_TOOL_HINTS[tool])
        return self.way.status

    def ask_for_ends(self) -> None:
        self.shows_more = False
        self.hands.ask_for_ends()

    def swap_ends(self) -> None:
        self.shows_more = False
        self.way.swap_ends()

    def save(self) -> None:
        self._send(self._host.download)

    def share(self) -> None:
        self._send(self._host.share_file)

    def _hint(self) -> None:
        self._notices.clear()
        self._hinted, self.shows_more = (self.hands.tool, self.way.corrector.settled), False

    def _send(self, deliver: Callable[[str, bytes, str], None]) -> None:
        """As much of the route as is revealed, so that a nudge can be passed on too."""

        def drawn(content: bytes | None) -> None:
            if content:
                deliver(word("way_file", name=self._source.stem) + ".jpg", content, JPEG)
            else:
                self._notices.complain(word("way_not_saved"))

        self.shows_more = False
        scene = self.way.scene()._replace(walls=None)
        left, top, right, bottom = scene.bounds
        side, (least, most) = max(right - left, bottom - top), SAVED_SIDES
        self._host.draw_jpeg(scene, max(least, min(side, most)) / side, drawn)

    def _keep(self) -> None:
        way = self.way
        details = {
            "name": self._source.name,
            "is_grid": way.grid is not None,
            "is_open": not self._scope.is_closed,
            "corrections": to_data(way.corrector.settled, way.pixels.width),
        }
        if not self._is_dropped:
            self._keeper.keep(self._kept_as, details, self._encode)

    def _encode(self, done: Loaded) -> None:
        content, pixels = self._source.content, self.way.pixels
        assert isinstance(content, bytes)
        if len(content) <= LARGEST_KEPT_FILE:
            done(content)
        else:
            scale = min(1, sqrt(PHOTO_PIXELS / (pixels.width * pixels.height)))
            self._host.draw_jpeg(RouteScene(pixels, whole(pixels)), scale, done)
