"""Export: the open level, or a whole shelf, as a file."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from app.common.reels import MovesReel, Reel
from app.common.scene import Scene
from app.common.words import sentences, word
from app.jobs.pictures import LabelPng
from app.modes.stage import Stage
from app.panels.files import DrawSvg, WriteLevels
from app.state.bookmarks import Bookmarks
from app.state.solutions import Origin
from app.store.entries import Entry, title_of
from solver.formats.registry import FORMATS, WRITTEN

from .animator import Animator

_KEEP_SOLUTIONS = "sok", "rle", "json"


class Exporter:
    """It is built for one opening of its dialog. With no shelf, it is for the level on show."""

    def __init__(self, stage: Stage, shelf: str) -> None:
        context, scope = stage.context, stage.context.dialogs.scope
        self._stage, self._shelf, self._session = stage, shelf, context.session
        self._host, self._notices, self._dialogs = context.host, context.notices, context.dialogs
        self._library, self._solutions = context.library, context.solutions
        self._records = context.records
        self._slot = scope.slot()
        self.format = self._preferred_format
        self.animator = Animator(context.host, context.notices)
        context.tasks.add(self.animator, scope)
        scope.on_change(lambda: self.format, self.animator.stop)
        scope.on_close(self.animator.stop)

    @property
    def title(self) -> str:
        return self._library.title(self._shelf) if self._shelf else title_of(self._stage.entry)

    @property
    def heading(self) -> str:
        return word("export_heading", title=self.title)

    @property
    def formats(self) -> list[tuple[str, str]]:
        kinds = {entry["kind"] for entry in self._sound_levels}
        names = [name for name in WRITTEN if kinds <= set(FORMATS[name].holds)]
        if not self._shelf:
            names += ["png", "svg"] if self._stage.mode.level.problems else ["png", "svg", "gif"]
        return [(name, word(f"format_{name}")) for name in names]

    @property
    def loss(self) -> str:
        """What the chosen format leaves out."""
        if self.format not in WRITTEN or self.format in _KEEP_SOLUTIONS:
            return ""
        counts = {"drops_solutions": self._solved_count, "drops_bookmarks": self._bookmark_count}
        return sentences(word(code, n=count) for code, count in counts.items() if count)

    def download(self) -> None:
        mode, stem = self._stage.mode, file_stem(self.title)
        if self.format == "png":
            self._save_png(f"{stem}.png", mode.scenes(), mode.captions)
        elif self.format == "svg":
            path = _solution(self._stage)
            save = self._saver(f"{stem}.svg", "image/svg+xml", "" if path else word("svg_no_path"))
            self._slot.start(DrawSvg(mode.level, path), save)
        elif self.format == "gif":
            self._animate(self._saver(f"{stem}.gif", "image/gif"))
        else:
            levels = [self._with_games(it) for it in self._sound_levels]
            written = FORMATS[self.format]
            save = self._saver(stem + written.suffix, written.mime, self.loss)
            self._slot.start(WriteLevels(levels, self._about, self.format), save)

    @cached_property
    def _solved_count(self) -> int:
        return sum(1 for entry in self._sound_levels if self._solutions.known(entry))

    @cached_property
    def _bookmark_count(self) -> int:
        return sum(len(Bookmarks(self._records, entry).all) for entry in self._sound_levels)

    @property
    def _preferred_format(self) -> str:
        """A shelf of mazes with solutions needs JSON to keep them."""
        offered = dict(self.formats)
        keeps_work = self._shelf and (self._solved_count or self._bookmark_count)
        preferred = ("sok", "json") if keeps_work else ("sok", "text", "json")
        return next((name for name in preferred if name in offered), "png")

    def _animate(self, save: Callable[[bytes], None]) -> None:
        if reels := reels_to_animate(self._stage):
            self.animator.start(reels, save)
        else:
            self._notices.complain(word("nothing_to_animate"))

    @property
    def _levels(self) -> list[Entry]:
        return self._library.levels(self._shelf) if self._shelf else [self._stage.entry]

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

    def _with_games(self, entry: Entry) -> Entry:
        solutions = list(dict.fromkeys(it.whole for it in self._solutions.known(entry)))
        snapshots = [list(it.content) for it in Bookmarks(self._records, entry).all]
        return entry | {"solutions": solutions, "snapshots": snapshots}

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


def reels_to_animate(stage: Stage) -> Sequence[Reel]:
    if reels := stage.mode.reels:
        return reels
    moves = _solution(stage)
    return [MovesReel(stage.mode.level, moves)] if moves else []


def _solution(stage: Stage) -> str:
    """The mode's, or else the best that is known. A link's would spoil the level."""
    known = stage.context.solutions.known(stage.entry)
    best = next((it for it in known if it.origin is not Origin.LINK), None)
    return stage.mode.whole_solution or (best.whole if best else "")


def file_stem(title: str) -> str:
    return re.sub(r"[^\w ()+,-]+", "-", title)[:80].strip(" -") or "level"
