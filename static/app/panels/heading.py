"""What the open level is called, and where it stands."""

from __future__ import annotations

from app.common.words import word
from app.modes.stage import Stage
from app.store.entries import title_of
from solver.drawing.thin_view import shown_size


class Heading:
    def __init__(self, stage: Stage) -> None:
        context = stage.context
        self._stage, self._session = stage, context.session
        self._library, self._sets = context.library, context.sets

    @property
    def title(self) -> str:
        if self._session.trouble:
            return word("no_level_open")
        return title_of(self._stage.entry)

    @property
    def window_title(self) -> str:
        return word("window_title", title=self.title)

    @property
    def byline(self) -> str:
        level = self._stage.mode.level
        is_searched = self._stage.context.session.mode.is_lesson  # A search visits squares.
        width, height = (level.width, level.height) if is_searched else shown_size(level)
        size = word("size", width=width, height=height)
        return word("byline", author=level.author, size=size) if level.author else size

    @property
    def collection(self) -> str:
        """Its title and author."""
        record = self._library.about(shelf := self._session.source.shelf)
        if not record or not self.shelf_label:
            return ""
        title, author = self._library.title(shelf), record.get("author")
        return word("title_by", title=title, author=author) if author else title

    @property
    def progress(self) -> str:
        shelf = self._session.source.shelf
        total = len(self._library.levels(shelf))
        return word("progress", solved=self._sets.solved(shelf), total=total)

    @property
    def shelf_label(self) -> str:
        source = self._session.source
        shelf = self._library.shelf(source.shelf)
        number, total = shelf.numbers.get(source.id), len(shelf.levels)
        return "" if number is None or total < 2 else word("level_of", at=number + 1, total=total)
