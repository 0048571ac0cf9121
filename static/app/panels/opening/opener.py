"""Loading: a file, a drop or pasted text. Whatever cannot be read leaves the board as it is."""

from __future__ import annotations

import re
import zlib
from typing import TYPE_CHECKING, NamedTuple

from app.common.mode_names import CODE
from app.common.notices import explain
from app.common.words import sentences, tell, word
from app.jobs.job import Failure
from app.modes.stage import Stage
from app.panels.backups import Backups, is_backup
from app.panels.pictures.reader import PictureReader
from app.state.library import LevelRef
from app.state.sets import LinkedSet
from app.store import entries
from app.store.schema import Data
from app.store.source import Source
from solver.formats import link
from solver.formats.limits import MAX_BYTES
from solver.level import Kind
from solver.messages import ReadError
from solver.pictures.pixels import is_picture

from .own_solutions import OwnSolutions

if TYPE_CHECKING:
    from .jobs import FoundCode, Opened, Unread

_MOVES = r"(?i)\s*+(?:solution\s*+:?)?(?:[\d\s(),]*+[lurd])++[\s)]*+|\s*+(?:[nsew][\s,]*+)++"
"""Also run-length ones. No board looks like this, as none is without walls or floor."""


class OfferedScript(NamedTuple):
    place: object
    code: FoundCode


class Opener:
    def __init__(self, stage: Stage, backups: Backups, pictures: PictureReader) -> None:
        self._context = context = stage.context
        self._stage, self._backups, self._pictures = stage, backups, pictures
        self._notices, self._dialogs = context.notices, context.dialogs
        self._library, self._session = context.library, context.session
        self._navigator = context.navigator
        self._request = context.request_scope()
        self._slot = self._request.slot()
        self.text = ""
        self._source = Source("", "")
        self.was_taken_back = False
        self._refusal = ""
        self._question: Source | None = None
        self._script: OfferedScript | None = None
        self.own_solutions = OwnSolutions(context, [])
        context.tasks.add(self, context.scope)

    @property
    def has_script(self) -> bool:
        """Code that came with the last input is on offer on the levels that came with it."""
        return self._script is not None and self._script.place == self._place

    def take_script(self) -> None:
        """It goes into the editor, and waits there for Run or Test."""
        from app.state.scripts import Scripts

        if not self._script:
            return
        script, self._script = self._script.code, None
        self._dialogs.close()
        Scripts(self._context).replace(script.kind, script.text)
        if self._session.level.kind is not script.kind or self._session.trouble:
            self._navigator.open_example("corridors" if script.kind is Kind.MAZE else "three_boxes")
        self._session.switch_mode(CODE)

    @property
    def activity(self) -> str:
        return word("reading") if self._slot.running else ""

    @property
    def is_working(self) -> bool:
        return any(part.activity for part in (self, self._pictures, self._backups))

    def stop(self) -> None:
        if self._slot.running:
            self._slot.cancel()
            self.was_taken_back = True

    @property
    def refused(self) -> Source | None:
        """Input that another reading may mend, for as long as its refusal is on show."""
        return self._source if self._refusal and self._refusal == self._notices.text else None

    def take_question(self) -> Source | None:
        """Input that has no board until the person has chosen one. It is given once."""
        source, self._question = self._question, None
        return source

    def open_file(self, name: str, content: bytes) -> None:
        from solver.formats.plain import one_line

        self._open(Source(one_line(name), content))

    def open_pasted(self, text: str) -> None:
        """A level, a link, or moves for the open board."""
        if re.fullmatch(_MOVES, text) and not self._session.trouble:
            self._stage.visit.answers.take(re.sub(r"(?i)^\s*solution\s*:?", "", text))
        else:
            self._open(Source("", text))

    def show_paste(self) -> None:
        self.text = ""
        self._dialogs.show("paste")

    def open_typed(self) -> None:
        self.open_pasted(self.text)

    def read(self, source: Source, shelf: str = "", number: int = 0) -> None:
        """With a shelf, it is that collection's own source, and the level of that number opens."""
        from .jobs import OpenSource

        self._begin()
        self._source = source._replace(content=source.content[: MAX_BYTES + 1])
        self._request = self._context.request_scope()
        self._request.on_close(self.stop)
        self._slot = self._request.slot(self._refuse)
        self._slot.start(OpenSource(self._source), lambda it: self._finish(*it, shelf, number))

    @property
    def _place(self) -> object:
        """The same on all the levels of a collection."""
        return self._session.ref.shelf or self._session.visit_scope

    def _begin(self) -> None:
        self._request.close()
        self._pictures.cancel()
        self._notices.clear()
        self.was_taken_back = False
        self._refusal = ""

    def _open(self, source: Source) -> None:
        self._begin()
        content = source.content
        if is_backup(content):
            self._backups.restore(content)
            return
        self._source = source
        if isinstance(content, bytes) and is_picture(content):
            self._pictures.open(source)
        elif isinstance(content, str) and (fragment := link.only_link(content)):
            try:
                if link.is_collection(fragment):
                    self._navigator.open_set(LinkedSet(fragment))
                else:
                    self._navigator.open_link(link.decode(fragment))
            except ReadError as error:
                self._notices.complain(tell(error.message))
        else:
            self.read(source)

    def _finish(
        self, outcome: Opened | Unread, code: FoundCode | None, shelf: str, number: int
    ) -> None:
        from .jobs import Opened

        if isinstance(outcome, Opened) and len(outcome.asked) < len(outcome.levels):
            self._take(outcome, shelf, number)
        elif isinstance(outcome, Opened):
            self._question = self._source
        elif code and outcome.has_no_level:
            self._notices.say(word("only_code"))
        else:
            self._notices.complain(self._source.blamed(tell(outcome.cause)))
            self._refusal = self._notices.text if outcome.can_be_mended else ""
        self._script = OfferedScript(self._place, code) if code else None

    def _take(self, opened: Opened, shelf: str, number: int) -> None:
        about, levels, notes, original, asked = opened
        source, visit, beside = self._source, self._session.visit_scope, ""
        if len(levels) == 1 and not levels[0].get("title"):
            levels[0]["title"] = about["title"] or source.stem
        if len(levels) == 1 and not source.name and levels[0]["width"]:
            kept = {"original": original} if original else {}
            self._navigator.open_entry(entries.without_id(levels[0]) | kept)
        else:
            title = about["title"] or source.stem or word("pasted_collection")
            reread = shelf
            original = original and original | {"asked": asked}
            shelf = self._keep(about | {"title": title, "levels": levels}, original, reread)
            levels = self._library.levels(shelf)
            if reread and reread != shelf:
                beside = word("read_beside")
            first = next((it for it in [*levels[number:], *levels] if it["width"]), levels[0])
            self._navigator.open_kept(LevelRef(shelf, first["id"]))
        if visit.is_closed:
            self.own_solutions = OwnSolutions(self._context, levels)
            count = word("opened", n=len(levels)) if len(levels) > 1 else ""
            waiting = word("boards_to_choose", n=len(asked), first=asked[0] + 1) if asked else ""
            level = self._session.level
            # Where the ends came from stands beside the board already.
            own_notes = (it for it in level.coded_notes if it != level.basis.ends)
            self._notices.say(sentences([count, beside, waiting, tell(*notes, *own_notes)]))

    def _keep(self, collection: Data, original: Data | None, shelf: str) -> str:
        """A file is kept once. Another reading replaces the last, unless that has been edited."""
        library, held = self._library, self._library.about(shelf)
        is_replaced = bool(held) and held.get("original", {}).get("gave") == _fingerprint(held)
        if is_replaced and len(held["levels"]) == len(collection["levels"]):
            pairs = zip(collection["levels"], held["levels"], strict=True)  # Edits know their ids.
            collection["levels"] = [new | {"id": old["id"]} for new, old in pairs]
        ids = [entry["id"] for entry in collection["levels"]]
        gave = {"gave": _fingerprint(collection), "ids": ids}
        kept = {"original": original | gave} if original else {}
        if is_replaced:
            library.change_collection(shelf, **collection, **kept)
            return shelf
        if not (known := library.collection_with(collection["levels"])):
            return library.add_collection(collection | kept)
        if kept and "original" not in library.about(known):
            library.change_collection(known, **kept)
        return known

    def _refuse(self, failure: Failure) -> None:
        self._notices.complain(self._source.blamed(explain(failure)))


def _fingerprint(collection: Data) -> int:
    levels = [(entry["key"], entry.get("title")) for entry in collection["levels"]]
    return zlib.crc32(ascii((collection.get("title"), levels)).encode())
