"""Export: the open level, or a whole shelf, as a file."""

from __future__ import annotations

import re
from collections.abc import Callable

from app.jobs.pictures import LabelPng
from app.jobs.pool import Pool
from app.jobs.slot import Slot
from solver.formats.registry import FORMATS, WRITTEN

from ...common.host import Host
from ...common.notices import Dialogs, Notices
from ...common.reels import MovesReel
from ...common.scene import Scene
from ...common.words import sentences, word
from ...modes.mode import Modes
from ...state.library import Library
from ...state.session import Session
from ...state.solutions import Origin, Solutions
from ...store.entries import Entry
from ..files import DrawSvg, WriteLevels
from ..heading import title_of
from ..library.shelf_panel import ShelfPanel
from .animator import Animator

_PREFERRED = "sok", "text", "json"
"""The first of these that holds the levels is chosen to begin with."""


class Exporter:
    def __init__(
        self,
        host: Host,
        pool: Pool,
        notices: Notices,
        dialogs: Dialogs,
        library: Library,
        solutions: Solutions,
        session: Session,
        shelves: ShelfPanel,
        modes: Modes,
    ) -> None:
        self._host, self._notices, self._dialogs = host, notices, dialogs
        self._library, self._solutions = library, solutions
        self._session, self._shelves, self._modes = session, shelves, modes
        self._slot = Slot(pool, notices.report)
        self.animator = Animator(host, notices)
        self._shelf: str | None = None
        """None for the open level."""
        self.format = ""

    @property
    def title(self) -> str:
        return self._library.title(self._shelf) if self._shelf else title_of(self._session.entry)

    @property
    def heading(self) -> str:
        return word("export_heading", title=self.title)

    @property
    def formats(self) -> list[tuple[str, str]]:
        kinds = {entry["kind"] for entry in self._sound_levels}
        names = [name for name in WRITTEN if kinds <= set(FORMATS[name].holds)]
        pictures = (
            [] if self._shelf else ["png", "svg", *["gif"] * (not self._session.level.problems)]
        )
        return [(name, word(f"format_{name}")) for name in names + pictures]

    def show(self) -> None:
        self._offer(None)

    def show_gif(self) -> None:
        if self._modes.current.reels or self._solution:
            self._offer(None)
            self.format = "gif"
        else:  # The dialog would cover Solve.
            self._notices.complain(word("nothing_to_animate"))

    def show_shelf(self) -> None:
        self._offer(self._shelves.shelf)

    def download(self) -> None:
        mode, stem = self._modes.current, file_stem(self.title)
        if self.format == "png":
            self._save_png(f"{stem}.png", mode.scenes(), mode.captions)
        elif self.format == "svg":
            path = self._solution
            save = self._saver(f"{stem}.svg", "image/svg+xml", "" if path else word("svg_no_path"))
            self._slot.start(DrawSvg(self._session.level, path), save)
        elif self.format == "gif":
            self._animate(self._saver(f"{stem}.gif", "image/gif"))
        else:
            levels = [it | {"solutions": self._solutions_of(it)} for it in self._sound_levels]
            written = FORMATS[self.format]
            save = self._saver(stem + written.suffix, written.mime)
            self._slot.start(WriteLevels(levels, self._about, self.format), save)

    def follow(self) -> None:
        if self._dialogs.open != "export":
            self._slot.cancel()
        if self._dialogs.open != "export" or self.format != "gif":
            self.animator.stop()

    @property
    def _solution(self) -> str:
        """The one on show, or else the best that is known."""
        mode, known = self._modes.current, self._solutions.known(self._session.entry)
        best = next((it for it in known if it.origin is not Origin.LINK), None)  # No spoiler.
        return (mode.solution and mode.path_from_start) or (best.whole if best else "")

    def _animate(self, save: Callable[[bytes], None]) -> None:
        if reels := self._modes.current.reels:
            self.animator.start(reels, save)
        elif moves := self._solution:
            self.animator.start([MovesReel(self._session.level, moves)], save)
        else:
            self._notices.complain(word("nothing_to_animate"))

    @property
    def _levels(self) -> list[Entry]:
        return self._library.levels(self._shelf) if self._shelf else [self._session.entry]

    @property
    def _sound_levels(self) -> list[Entry]:
        return [entry for entry in self._levels if not entry.get("faults")]

    @property
    def _about(self) -> dict[str, str]:
        """A level taken out of its collection keeps that collection's credit."""
        record = self._library.about(self._shelf or self._session.source.shelf)
        about = {"comment": record.get("comment", "")}
        if self._shelf:
            about |= {"title": self.title, "author": record.get("author", "")}
        return about

    def _solutions_of(self, entry: Entry) -> list[str]:
        return list(dict.fromkeys(it.whole for it in self._solutions.known(entry)))

    def _offer(self, shelf: str | None) -> None:
        self._shelf = shelf
        self.format = next((name for name in _PREFERRED if name in dict(self.formats)), "png")
        self._dialogs.show("export")

    def _save_png(self, name: str, scenes: list[Scene], captions: list[str]) -> None:
        def drawn(png: bytes | None) -> None:
            if png:
                self._slot.start(LabelPng(png, scenes[0].as_level), self._saver(name, "image/png"))
            else:
                self._notices.complain(word("picture_too_large"))

        self._host.draw_png(scenes, captions, drawn)

    def _saver(self, name: str, mime: str, note: str = "") -> Callable[[bytes], None]:
        def save(content: bytes) -> None:
            self._host.download(name, content, mime)
            self._finish(name, note)

        return save

    def _finish(self, name: str, note: str = "") -> None:
        self._dialogs.close()
        missing = len(self._levels) - len(self._sound_levels)
        left_out = word("left_out", n=missing) if missing else ""
        self._notices.say(sentences([word("exported", name=name), left_out, note]))


def file_stem(title: str) -> str:
    return re.sub(r"[^\w ()+,-]+", "-", title)[:80].strip(" -") or "level"
