"""The open level for elsewhere: in a frame on another page, or as a QR code for a phone."""

from __future__ import annotations

from html import escape

from app.common.words import word
from app.modes.stage import Stage
from app.panels.address import fragment_for
from app.store.entries import title_of
from solver.formats.link import Link

from .sharing import Sharing, is_local

FRAME_WIDTH, CONTROLS_HEIGHT = 480, 110
LONGEST_IN_QR_CODE = 2953
"""What the largest code holds."""


class Embedding:
    def __init__(self, stage: Stage, sharing: Sharing) -> None:
        context = stage.context
        self._stage, self._sharing = stage, sharing
        self._host, self._notices, self._dialogs = context.host, context.notices, context.dialogs

    @property
    def markup(self) -> str:
        level, page = self._stage.mode.level, self._host.page_address()
        shape = min(max(level.height / max(1, level.width), 0.5), 1.25)
        attributes = {
            "src": f"{page}?embed#{fragment_for(Link(level))}",
            "title": word("window_title", title=title_of(self._stage.entry)),
            "width": FRAME_WIDTH,
            "height": round(FRAME_WIDTH * shape) + CONTROLS_HEIGHT,
            "loading": "lazy",
            "style": "border: 0; max-width: 100%",
        }
        pairs = " ".join(f'{name}="{escape(str(value))}"' for name, value in attributes.items())
        return f"<iframe {pairs}></iframe>"

    def full_page(self) -> str:
        """From a frame, with the game so far."""
        page, moves = self._host.page_address(), self._stage.visit.board.game.made
        return f"{page}#{fragment_for(Link(self._stage.mode.level, moves))}"

    @property
    def remark(self) -> str:
        return word("page_is_local") if is_local(self._host.page_address()) else ""

    def copy_markup(self) -> None:
        def done(copied: bool) -> None:
            self._notices.say(word("markup_copied" if copied else "copy_refused"))

        self._host.copy(self.markup, done)

    def show_qr_code(self) -> None:
        def drawn(is_drawn: bool) -> None:
            if not is_drawn:
                self._notices.complain(word("library_missing"))

        if len((address := self._sharing.address).encode()) > LONGEST_IN_QR_CODE:
            self._notices.complain(word("too_long_for_qr", most=LONGEST_IN_QR_CODE))
        else:
            self._dialogs.show("qr")
            self._host.show_qr_code(address, drawn)
