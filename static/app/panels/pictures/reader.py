"""Owns the last picture, and each reading of it. Neither leaves the device."""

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
from app.modes.stage import Stage
from app.state.library import LevelRef
from app.state.session import Arrival
from app.store.schema import Data, new_id
from app.store.source import Source
from solver.level import Kind, Level
from solver.messages import Message
from solver.pictures.pixels import HEIC_BRANDS, MAX_PIXELS, Pixels

from .keeper import PHOTO_PIXELS, Keeper

if TYPE_CHECKING:
    from app.jobs.scope import Scope
    from app.jobs.tracing import FollowGrid
    from solver.pictures.maze import GridMaze
    from solver.pictures.sighting import BoardFrame, Sighting
    from solver.pictures.traced import Tracing

    from .way_panel import WayPanel

DIALOG, WAY_DIALOG = "picture", "way"
DIALOGS = DIALOG, WAY_DIALOG
TRACE = "trace"
JPEG_SIGNATURE = b"\xff\xd8\xff"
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
        self._keeper = Keeper(context)
        self._key = ""
        """Names the decoded pixels to the workers."""
        self._grid: FollowGrid | None = None
        """The last reading that was a maze of squares."""
        self._resumed: Data = {}
        """The stored note on this picture, until its way is on show again."""
        self._way_shown_in: Scope | None = None
        self.panel: WayPanel | None = None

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
        if self.panel and self._dialogs.open == WAY_DIALOG:
            return Kind.MAZE if self.panel.way.grid else TRACE
        return self.level.kind if self.level else Kind.SOKOBAN

    @kind.setter
    def kind(self, kind: str) -> None:
        if kind == TRACE:
            self.trace()
        else:
            self.read(Kind(kind))

    @property
    def status(self) -> str:
        return self.panel.status if self.panel and self._dialogs.open == WAY_DIALOG else ""

    @property
    def has_grid_path(self) -> bool:
        """Whether the reading is a maze of squares with its ends."""
        return isinstance(self.reading, Level) and not self.reading.problems

    @property
    def has_last(self) -> bool:
        """Whether there is a picture of a maze to go back to."""
        return bool(self.panel or self._keeper.note)

    @property
    def offers_last(self) -> bool:
        """On the level where its dialog was closed, and after a reload that closed it."""
        if self.panel and self._way_shown_in:
            return not self._way_shown_in.is_closed
        return self._keeper.was_left_open and self._session.arrival is Arrival.RETURNED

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
            self._adopt(source, found)
            self.read()

        assert isinstance(source.content, bytes)
        if labelled := level_in(source.content):
            self._navigator.open_to_keep(labelled, LevelRef())
        else:
            self._decode(source, _most_pixels(source), decoded)

    def show_last(self) -> None:
        def loaded(source: Source, note: Data) -> None:
            def decoded(found: Decoded) -> None:
                self._adopt(source, found)
                self._resumed = note
                if note.get("is_grid"):
                    self.read()
                else:
                    self.trace()

            if not request.is_closed:
                self._decode(source, _most_pixels(source), decoded)

        if self.panel:
            self._show_way(self.panel.way.grid)
            return
        self._begin()
        request = self._request
        self._keeper.load(loaded)

    def forget_last(self) -> None:
        if self.panel:
            self._adopt(Source("", b""), None)
        self._keeper.forget()

    def trace(self) -> None:
        self._show_way(None)

    def show_grid_path(self) -> None:
        self._show_way(self._grid)

    def read(self, kind: Kind | None = None, frame: BoardFrame | None = None) -> None:
        from app.jobs.pictures import ReadPicture

        assert self._decoded
        self._begin()
        self._may_be_huge_maze = self._decoded.is_scaled and kind is not Kind.SOKOBAN
        pixels, pixels_in_file = self._decoded
        is_from_camera = _is_jpeg(self._source) and pixels_in_file > SCREENSHOT_PIXELS
        self._slot.start(ReadPicture(self._key, pixels, kind, frame, is_from_camera), self._show)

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

    def _adopt(self, source: Source, decoded: Decoded | None) -> None:
        """All that belongs to the picture before goes."""
        if self._dialogs.open == WAY_DIALOG:
            self._dialogs.close()
        if self.panel:
            self.panel.drop()
        self._source, self._decoded, self._key = source, decoded, new_id()
        self._readings, self._resumed = [], {}
        self.panel = self._grid = None

    def _show_way(self, grid: FollowGrid | None, tracing: Tracing | None = None) -> None:
        """A change of kind, and back, keeps the corrections."""
        from .corrector import from_data
        from .way import PictureWay
        from .way_panel import WayPanel

        pixels = self.pixels
        assert pixels
        self.cancel()
        self._notices.clear()
        if not self.panel:
            stored = from_data(self._resumed.get("corrections", {}), pixels.width, pixels.height)
            way = PictureWay(self._context, self._key, pixels, stored)
            kept_as = str(self._resumed.get("key", self._key))
            self.panel = WayPanel(self._context, self._keeper, kept_as, self._source, way)
        self.panel.way.grid = grid
        if tracing:
            self.panel.way.take(tracing)
        self._resumed, self._way_shown_in = {}, self._session.visit_scope
        self._dialogs.show(WAY_DIALOG)
        self.panel.run_in(self._dialogs.scope.child())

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

    def _read_at_full_size(self, otherwise: Tracing | None = None) -> None:
        """Scaling blurs the squares of a huge maze."""
        from app.jobs.pictures import ReadPicture

        def decoded(whole: Decoded) -> None:
            assert self.pixels
            scale = self.pixels.width / whole.pixels.width
            if otherwise:
                self._slot = self._request.slot(lambda _: self._show_way(None, otherwise))
            job = ReadPicture("", whole.pixels, Kind.MAZE)
            self._slot.start(job, lambda found: self._show(found, scale))

        self._may_be_huge_maze = False
        self._decode(self._source, MAX_PIXELS, decoded)

    def _show(self, found: GridMaze | Sighting | Tracing, scale: float = 1) -> None:
        from app.jobs.tracing import FollowGrid
        from solver.pictures.maze import GridMaze
        from solver.pictures.traced import Tracing

        if isinstance(found, Tracing):
            if self._may_be_huge_maze and not _is_jpeg(self._source):
                self._read_at_full_size(otherwise=found)
            else:
                self._show_way(None, found)
            return
        if isinstance(found, GridMaze) and self._may_be_huge_maze:
            self._read_at_full_size()
            return
        if isinstance(found, GridMaze):
            self._readings.append(found.level)
            self._grid, notes = FollowGrid(found, scale), tell(*found.level.coded_notes)
        else:
            self._readings.append(found)
            notes = tell(*found.notes)
        if self._resumed:
            self._show_way(self._grid if self.has_grid_path else None)
        else:
            self._dialogs.show(DIALOG)
            self._notices.say(notes)

    def _refuse(self, failure: Failure) -> None:
        if self._resumed:
            self.trace()
            return
        if self._may_be_huge_maze and isinstance(failure, Refused):
            self._read_at_full_size()
            return
        self._notices.complain(self._source.blamed(explain(failure)))
        self._refusal = self._notices.text if isinstance(failure, Refused) else ""


def _is_jpeg(source: Source) -> bool:
    return source.content[:3] == JPEG_SIGNATURE


def _most_pixels(source: Source) -> int:
    return PHOTO_PIXELS if _is_jpeg(source) else SCREENSHOT_PIXELS


def _why_undecodable(content: bytes) -> str:
    if content.startswith(TIFF_SIGNATURES):
        return word("picture_unsupported", kind="TIFF")
    if content[8:12] in HEIC_BRANDS:
        return word("picture_unsupported", kind="HEIC")
    return word("picture_unreadable")
