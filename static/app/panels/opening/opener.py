"""Loading: a file, a drop or pasted text. Whatever cannot be read leaves the board as it is."""

from __future__ import annotations

import re
import zlib

from app.jobs.job import Failure, Refused
from app.jobs.pool import Pool
from app.jobs.slot import Slot
from solver.formats import link
from solver.formats.collection import MAX_BYTES, ReadError
from solver.formats.plain import one_line
from solver.level import Kind
from solver.pictures.pixels import is_picture

from ...common.notices import Dialogs, Notices, explain
from ...common.words import sentences, tell, word
from ...state.library import LevelRef, Library
from ...state.navigator import Navigator
from ...state.session import Session
from ...state.sets import LinkedSet
from ...store import entries
from ...store.schema import Data
from ...store.source import Source
from ...visit.answers import Answers
from ..files import Opened, ReadLevels
from ..library.backups import Backups, is_backup
from ..pictures.reader import PictureReader

_MOVES = re.compile(
    r"(?i)\s*+(?:solution\s*+:?)?(?:[\d\s(),]*+[lurd])++[\s)]*+|\s*+(?:[nsew][\s,]*+)++"
)
"""Also run-length ones. No board looks like this, as none is without walls or floor."""


class Opener:
    def __init__(
        self,
        pool: Pool,
        notices: Notices,
        dialogs: Dialogs,
        library: Library,
        backups: Backups,
        session: Session,
        navigator: Navigator,
        answers: Answers,
        pictures: PictureReader,
    ) -> None:
        self._notices, self._dialogs, self._pictures = notices, dialogs, pictures
        self._library, self._backups = library, backups
        self._session, self._navigator, self._answers = session, navigator, answers
        self._slot = Slot(pool, self._refuse)
        self.text = ""
        self._source = Source("", "")
        self._asked_in = 0, ""
        """The visit and the dialog. Leaving either takes the request back."""
        self.was_taken_back = False
        self._refusal = ""
        self._script: tuple[object, Kind, str] | None = None
        """Code that came with the last input, and the place at which it is on offer."""

    @property
    def script(self) -> tuple[Kind, str] | None:
        return self._script[1:] if self._script and self._script[0] == self._place else None

    def drop_script(self) -> None:
        self._script = None

    @property
    def activity(self) -> str:
        return word("reading") if self._slot.running else self._pictures.activity

    @property
    def refused(self) -> Source | None:
        """Input that another reading may mend, for as long as its refusal is on show."""
        return self._source if self._refusal and self._refusal == self._notices.text else None

    def open_file(self, name: str, content: bytes) -> None:
        self._open(Source(one_line(name), content))

    def open_pasted(self, text: str) -> None:
        """A level, a link, or moves for the open board."""
        if _MOVES.fullmatch(text) and not self._session.trouble:
            self._answers.take(re.sub(r"(?i)^\s*solution\s*:?", "", text))
        else:
            self._open(Source("", text))

    def show_paste(self) -> None:
        self.text = ""
        self._dialogs.show("paste")

    def open_typed(self) -> None:
        self.open_pasted(self.text)

    def read(self, source: Source, shelf: str = "", number: int = 0) -> None:
        """With a shelf, it is that collection's own source, and the level of that number opens."""
        self._begin()
        self._source = source._replace(content=source.content[: MAX_BYTES + 1])
        self._slot.start(ReadLevels(self._source), lambda it: self._take(it, shelf, number))

    def follow(self) -> None:
        visit, dialog = self._asked_in
        has_left = visit != self._session.visit or dialog not in ("", self._dialogs.open)
        if has_left and self._slot.running:
            self._slot.cancel()
            self.was_taken_back = True

    @property
    def _place(self) -> object:
        """The same on all the levels of a collection."""
        return self._session.ref.shelf or self._session.visit

    def _offer_script(self) -> None:
        from solver.lessons.outcome import MAX_SOURCE
        from solver.lessons.scripts import kinds_solved_by

        content = self._source.content[: MAX_SOURCE + 1]
        text = content if isinstance(content, str) else content.decode(errors="replace")
        self._script = next(((self._place, kind, text) for kind in kinds_solved_by(text)), None)

    def _begin(self) -> None:
        self._slot.cancel()
        self._pictures.cancel()
        self._notices.clear()
        self._asked_in = self._session.visit, self._dialogs.open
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
        elif isinstance(content, str) and _is_one_link(content):
            try:
                if link.is_collection(content):
                    self._navigator.open_set(LinkedSet(content))
                else:
                    self._navigator.open_link(link.decode(content))
            except ReadError as error:
                self._notices.complain(tell(error.message))
        else:
            self.read(source)

    def _take(self, opened: Opened, shelf: str, number: int) -> None:
        about, levels, notes, original = opened
        source, visit, beside = self._source, self._session.visit, ""
        if len(levels) == 1 and not levels[0].get("title"):
            levels[0]["title"] = about["title"] or source.stem
        if len(levels) == 1 and not source.name and levels[0]["width"]:
            kept = {"original": original} if original else {}
            self._navigator.open_entry(entries.without_id(levels[0]) | kept)
        else:
            title = about["title"] or source.stem or word("pasted_collection")
            reread = shelf
            shelf = self._keep(about | {"title": title, "levels": levels}, original, reread)
            levels, beside = (
                self._library.levels(shelf),
                word("read_beside") * (reread not in ("", shelf)),
            )
            first = next((it for it in [*levels[number:], *levels] if it["width"]), levels[0])
            self._navigator.open_kept(LevelRef(shelf, first["id"]))
        self._offer_script()
        if self._session.visit != visit:
            count = word("opened", n=len(levels)) if len(levels) > 1 else ""
            self._notices.say(sentences([count, beside, tell(*notes, *self._session.level.notes)]))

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
        self._offer_script()
        if self._script and isinstance(failure, Refused) and failure.message.has("no_level"):
            self._notices.say(word("only_code"))
            return
        self._notices.complain(self._source.blamed(explain(failure)))
        can_be_mended = isinstance(failure, Refused) and failure.message.has("option")
        self._refusal = self._notices.text if can_be_mended else ""


def _fingerprint(collection: Data) -> int:
    levels = [(entry["key"], entry.get("title")) for entry in collection["levels"]]
    return zlib.crc32(ascii((collection.get("title"), levels)).encode())


def _is_one_link(text: str) -> bool:
    return bool(link.FRAGMENT.search(text.strip())) and len(text.split()) == 1
