"""The library's dialog: pick a level from a shelf, and keep the shelves in order."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from app.common.kinds import KINDS
from app.common.words import tell, word
from app.state.context import Context
from app.state.course import last_played, star_marks
from app.state.library import DRAWINGS, LevelRef
from app.state.progress import best_of, has_solved
from app.state.shipped import FIRST_PACK, PACKS, SHIPPED, STARTER
from app.state.trash import Trash
from app.store import entries, schema
from app.store.entries import Entry, title_of
from solver.drawing.thin_view import shown_size, shown_steps
from solver.formats.plain import one_line

from .ratings import Ratings
from .solve_all import SolveAll

LARGEST_CHECKED = 20_000


class LevelRow(NamedTuple):
    number: int
    entry: Entry
    title: str
    details: str
    solved: bool
    best: str
    """The player's own."""
    current: bool


class ShelfPanel:
    def __init__(self, context: Context, ask_about: Callable[[LevelRef], bool]) -> None:
        """`ask_about` takes over a level whose board the person has yet to choose."""
        self._ask_about = ask_about
        self._notices, self._dialogs, self._sets = context.notices, context.dialogs, context.sets
        self._records, self._library = context.records, context.library
        self._solutions, self._session = context.solutions, context.session
        self._navigator, self._course = context.navigator, context.course
        self._trash = Trash(context.records, context.library)
        self.solver = SolveAll(context)
        self.ratings = Ratings(context)
        self._shelf = DRAWINGS
        self.search = ""
        self.arranges = False
        """Whether the levels are a list with buttons to move, rename and delete, or a grid."""
        self.renaming = ""
        """The id of the level whose name is being typed."""
        self.scroll_to: int | None = None
        self._added_to = ""
        """Whoever is building a set comes back to it with each new drawing."""
        self._matches: tuple[list[Entry], str, list[int]] = [], "", []

    def show(self, shelf: str = "") -> None:
        """On the open level's shelf, unless another is named."""
        session = self._session
        ref = session.source if self._library.find(session.source) else session.ref
        self.shelf = ref.shelf if self._library.find(ref) else FIRST_PACK
        if self._library.about(self._added_to) and not self.is_collection:
            self.shelf = self._added_to
        self.shelf = shelf or self.shelf
        self.search, self.renaming, self.arranges = "", "", False
        self.scroll_to = (
            self._library.shelf(self.shelf).numbers.get(ref.id, 0) if ref.shelf == self.shelf else 0
        )
        self._dialogs.show("library")
        self._library.refresh()

    @property
    def shelf(self) -> str:
        """The one that was chosen, unless that has been deleted."""
        exists = self._shelf in (DRAWINGS, *SHIPPED) or self._library.about(self._shelf)
        return self._shelf if exists else DRAWINGS

    @shelf.setter
    def shelf(self, shelf: str) -> None:
        self._shelf = shelf

    @property
    def shelves(self) -> list[tuple[str, str]]:
        starter = self._library.levels(STARTER)
        has_played = any(last_played(self._records, entry["key"]) for entry in starter)
        older = (
            [STARTER] if has_played or self._sets.solved(STARTER) or self.shelf == STARTER else []
        )
        keys = [DRAWINGS, *PACKS, *older, *self._library.collections]
        return [(key, self._library.title(key)) for key in keys]

    @property
    def levels(self) -> list[Entry]:
        return self._library.levels(self.shelf)

    @property
    def is_collection(self) -> bool:
        return bool(self._library.about(self.shelf))

    @property
    def is_editable(self) -> bool:
        return self.shelf not in SHIPPED

    @property
    def about(self) -> str:
        if self.shelf in SHIPPED:
            return word("starter_about")
        record = self._library.about(self.shelf)
        return "\n".join(filter(None, [record.get("author"), record.get("comment")]))

    @property
    def count(self) -> str:
        found, total = len(self.matches), len(self.levels)
        return word("matches", found=found, n=total) if self.search else word("n_levels", n=total)

    @property
    def solved(self) -> int:
        return self._sets.solved(self.shelf)

    @property
    def total(self) -> int:
        return len(self.levels)

    @property
    def progress(self) -> str:
        return word("progress", solved=self.solved, total=self.total)

    @property
    def matches(self) -> list[int]:
        levels, search = self.levels, self.search.strip().casefold()
        if levels is not self._matches[0] or search != self._matches[1]:
            found = [
                number
                for number, entry in enumerate(levels)
                if search
                in f"{number + 1} {entry.get('title', '')} {entry.get('author', '')}".casefold()
            ]
            self._matches = levels, search, found
        return self._matches[2]

    def rows(self, first: int, last: int) -> list[LevelRow]:
        levels = self.levels
        return [self._row(number, levels[number]) for number in self.matches[first:last]]

    def pick(self, level_id: str) -> None:
        ref = LevelRef(self.shelf, level_id)
        if not self._ask_about(ref):
            self._navigator.open_kept(ref)

    @property
    def title(self) -> str:
        """As it was typed: empty if the collection has none."""
        return str(self._library.about(self.shelf).get("title", ""))

    @title.setter
    def title(self, title: str) -> None:
        self._library.change_collection(self.shelf, title=one_line(title))

    @property
    def author(self) -> str:
        return str(self._library.about(self.shelf).get("author", ""))

    @author.setter
    def author(self, author: str) -> None:
        self._library.change_collection(self.shelf, author=one_line(author))

    def solve_all(self) -> None:
        self.solver.start(self.shelf)

    @property
    def shows_solving(self) -> bool:
        return self.solver.runner.running or self.solver.runner.shelf == self.shelf

    def rate(self) -> None:
        """In a list, where each level has room for what is found."""
        self.ratings.start(self.shelf)
        self.arranges = self.is_editable

    @property
    def shows_ratings(self) -> bool:
        return self.ratings.runner.running or self.ratings.runner.shelf == self.shelf

    def new_collection(self) -> None:
        self.shelf = self._library.add_collection({"title": "", "levels": []})

    def add_current(self) -> None:
        if self.is_collection:
            added = self._library.add_level(self.shelf, entries.without_id(self._session.entry))
            self._library.make_draft_of(self._session.ref, added)
            self.search, self.scroll_to, self._added_to = "", len(self.levels) - 1, self.shelf
            self._say_when_saved(self.shelf, word("added", title=self._library.title(self.shelf)))

    def move_up(self, level_id: str) -> None:
        self._library.move_level(LevelRef(self.shelf, level_id), -1)

    def move_down(self, level_id: str) -> None:
        self._library.move_level(LevelRef(self.shelf, level_id), 1)

    def start_renaming(self, level_id: str) -> None:
        self.renaming = level_id

    def rename(self, title: str) -> None:
        """As it is typed, so that a reload keeps it."""
        self._library.rename_level(LevelRef(self.shelf, self.renaming), one_line(title))

    def stop_renaming(self) -> None:
        self.renaming = ""

    def delete(self, level_id: str) -> None:
        ref = LevelRef(self.shelf, level_id)
        if not self.is_editable or not self._library.find(ref):
            return
        if ref.drawing_key:
            self._trash.delete_record(ref.drawing_key)
        else:
            self._trash.delete_level(ref)
        self._say_when_saved(ref.drawing_key or ref.shelf, self.last_deleted)

    def delete_collection(self) -> None:
        if self.is_collection:
            shelf = self.shelf
            self._trash.delete_record(shelf)
            self._say_when_saved(shelf, self.last_deleted)

    @property
    def last_deleted(self) -> str:
        title = self._trash.latest_title
        return word("deleted", title=title) if title else ""

    def undelete(self) -> None:
        if self.last_deleted:
            key = self._trash.bring_back()
            self.shelf = key if schema.kind_of(key) == "collection" else DRAWINGS
            self._say_when_saved(key, word("undeleted"))

    def empty_trash(self) -> None:
        self._trash.empty()
        self._notices.say(word("trash_emptied"))

    def _say_when_saved(self, key: str, text: str) -> None:
        self._notices.clear()
        self._records.when_saved([key], lambda: self._notices.say(text))

    def _row(self, number: int, entry: Entry) -> LevelRow:
        width, height = entry["width"], entry["height"]
        level = entries.to_level(entry)
        across, down = shown_size(level)
        details = [word("size", width=across, height=down)] if width else []
        if best := self._solutions.best(entry):
            length = KINDS[entry["kind"]].length_of(level, best.whole, best.cost)
            details = [word(f"origin_{best.origin}", length=length)]
        if rating := self.ratings.remark(LevelRef(self.shelf, entry["id"]), entry):
            details.insert(0, rating)
        if remark := self.solver.remark(entry):
            details.append(remark)
        elif not best and width * height < LARGEST_CHECKED:
            line = word("on_line", line=entry["line"]) if entry.get("line") else ""
            details += (tell(it.coded) + line for it in level.problems[:1])
        solved = has_solved(self._records, entry["key"])
        own = best_of(self._records, entry["key"])
        score = word("n_moves", n=shown_steps(level, len(own.whole))) if own else ""
        if "fewest" in entry:
            score = star_marks(self._course.stars(entry))
        current = LevelRef(self.shelf, entry["id"]) == self._session.ref
        return LevelRow(number, entry, title_of(entry), " · ".join(details), solved, score, current)
