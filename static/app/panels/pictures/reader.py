"""Owns the last picture, and each reading of it. Neither is stored, or leaves the device."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from app.common.host import Decoded
from app.common.mode_names import DRAW
from app.common.notices import explain
from app.common.results import is_from_picture
from app.common.scene import Photo
from app.common.words import tell, word
from app.jobs.job import Failure, Refused
from app.jobs.libraries import NUMPY
from app.jobs.pictures import ReadPicture
from app.modes.stage import Stage
from app.state.library import LevelRef
from app.store.source import Source
from solver.level import Kind, Level
from solver.messages import Message
from solver.pictures.pixels import HEIC_BRANDS, MAX_PIXELS, Pixels

if TYPE_CHECKING:
    from solver.pictures.sighting import BoardFrame, Sighting

DIALOG = "picture"
PASTED_NAME = "image"
"""What browsers call a picture from the clipboard."""
TIFF_SIGNATURES = b"II*\0", b"MM\0*"
SCREENSHOT_PIXELS = 8_400_000
"""Just over a 4K screen. Only a maze needs more, and is then decoded again."""


class PictureReader:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._context = context = stage.context
        self._host, self._notices, self._dialogs = context.host, context.notices, context.dialogs
        self._session, self._navigator = context.session, context.navigator
        self._request = context.request_scope()
        self._slot = self._request.slot()
        context.tasks.add(self, context.scope)
        self._source = Source("", b"")
        self._decoded: Decoded | None = None
        self._is_decoding = False
        self._readings: list[Level | Sighting] = []
        """The last is on show, and the others are what Undo goes back to."""
        self._read_in = context.session.visit_scope
        self._may_be_huge_maze = False
        self._refusal = ""
        self._taken: Level | None = None

    @property
    def pixels(self) -> Pixels | None:
        return self._decoded.pixels if self._decoded else None

    @property
    def reading(self) -> Level | Sighting | None:
        return self._readings[-1] if self._readings else None

    @property
    def sighting(self) -> Sighting | None:
        return None if isinstance(self.reading, Level) else self.reading

    @property
    def level(self) -> Level | None:
        reading = self.reading
        return reading if reading is None or isinstance(reading, Level) else reading.level

    @property
    def heading(self) -> str:
        if not (level := self.level):
            return word("label_set_grid")
        return word("grid_found", width=level.width, height=level.height)

    @property
    def take_label(self) -> str:
        return word("use_level" if self.sighting else "use_maze")

    @property
    def kind(self) -> str:
        return self.level.kind if self.level else Kind.SOKOBAN

    @kind.setter
    def kind(self, kind: str) -> None:
        self.read(Kind(kind))

    @property
    def busy(self) -> bool:
        return self._slot.running or (self._is_decoding and not self._request.is_closed)

    @property
    def activity(self) -> str:
        if not self.busy:
            return ""
        share = self._host.fetched_share(NUMPY)
        return word("reading") if share is None else word("fetching", share=share)

    @property
    def was_refused(self) -> bool:
        """For as long as the refusal is on show."""
        return bool(self._refusal) and self._refusal == self._notices.text

    @property
    def can_undo(self) -> bool:
        return len(self._readings) > 1

    @property
    def is_waiting(self) -> bool:
        """Read and not taken. Closing the dialog must not cost the corrections."""
        return bool(self._readings) and not self._taken and not self._read_in.is_closed

    @property
    def can_go_back(self) -> bool:
        """A screenshot's board always leads to its reading. After a reload, only a stuck one."""
        level = self._session.level
        is_stuck = self._stage.mode.is_stuck or bool(level.problems)
        return self.is_waiting or (is_from_picture(level) and (is_stuck or self._is_open_as_taken))

    def open(self, source: Source) -> None:
        from solver.formats.png_label import level_in

        def decoded(found: Decoded) -> None:
            self._source, self._decoded, self._readings = source, found, []
            self.read()

        assert isinstance(source.content, bytes)
        if labelled := level_in(source.content):
            self._navigator.open_to_keep(labelled, LevelRef())
        else:
            self._decode(source, SCREENSHOT_PIXELS, decoded)

    def read(self, kind: Kind | None = None, frame: BoardFrame | None = None) -> None:
        assert self._decoded
        self._begin()
        self._may_be_huge_maze = self._decoded.is_scaled and kind is not Kind.SOKOBAN
        self._slot.start(ReadPicture(self._decoded.pixels, kind, frame), self._show)

    def mend(self, sighting: Sighting) -> None:
        self._notices.clear()
        self._readings.append(sighting)

    def undo(self) -> None:
        if self.can_undo:
            self._readings.pop()

    def take(self) -> None:
        """It is kept as a drawing, which a mended reading replaces."""
        if level := self.level:
            title = word("screenshot") if self._source.stem == PASTED_NAME else self._source.stem
            earlier = self._session.ref if self._is_open_as_taken else LevelRef()
            self._taken = level
            self._navigator.open_to_keep(replace(level, title=title), earlier)
            self._begin_solving()

    def go_back(self) -> None:
        """To the reading. After a reload the picture is gone, and the editor serves instead."""
        if self._is_open_as_taken or self.is_waiting:
            self._dialogs.show(DIALOG)
        else:
            self._session.switch_mode(DRAW)
            self._notices.say(word("picture_gone"))

    def stop(self) -> None:
        self.cancel()
        self._notices.say(word("hint_stopped"))

    def cancel(self) -> None:
        self._request.close()

    @property
    def _is_open_as_taken(self) -> bool:
        return self._taken is not None and self._taken.cells == self._session.level.cells

    def _begin_solving(self) -> None:
        """Whoever brings a screenshot is stuck in it."""
        visit = self._stage.visit
        if self.sighting and self.pixels and visit.board.is_playable:
            visit.take_photo(Photo(self.pixels, self.sighting.frame[:4]))
            visit.solver.solve()

    def _begin(self) -> None:
        self.cancel()
        self._notices.clear()
        self._request = self._context.request_scope()
        self._slot = self._request.slot(self._refuse)
        self._read_in = self._session.visit_scope
        self._is_decoding, self._refusal = False, ""

    def _decode(self, source: Source, most_pixels: int, then: Callable[[Decoded], None]) -> None:
        def decoded(found: Decoded | Message | None) -> None:
            if request.is_closed:
                return
            self._is_decoding = False
            if isinstance(found, Decoded):
                self._taken = None
                then(found)
            else:
                cause = tell(found) if found else _why_undecodable(content)
                self._notices.complain(source.blamed(cause))

        assert isinstance(source.content, bytes)
        content = source.content
        self._begin()
        request, self._is_decoding = self._request, True
        self._host.decode_picture(content, most_pixels, decoded)

    def _read_at_full_size(self) -> None:
        def decoded(whole: Decoded) -> None:
            self._slot.start(ReadPicture(whole.pixels, Kind.MAZE), self._show)

        self._may_be_huge_maze = False
        self._decode(self._source, MAX_PIXELS, decoded)

    def _show(self, reading: Level | Sighting) -> None:
        if self._may_be_huge_maze and isinstance(reading, Level):
            self._read_at_full_size()
            return
        self._readings.append(reading)
        self._dialogs.show(DIALOG)
        self._notices.say(tell(*reading.notes))

    def _refuse(self, failure: Failure) -> None:
        if self._may_be_huge_maze and isinstance(failure, Refused):
            self._read_at_full_size()
            return
        self._notices.complain(self._source.blamed(explain(failure)))
        self._refusal = self._notices.text if isinstance(failure, Refused) else ""


def _why_undecodable(content: bytes) -> str:
    if content.startswith(TIFF_SIGNATURES):
        return word("picture_unsupported", kind="TIFF")
    if content[8:12] in HEIC_BRANDS:
        return word("picture_unsupported", kind="HEIC")
    return word("picture_unreadable")
