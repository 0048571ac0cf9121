"""The dialog Make a maze. The maze in view follows the form."""

from __future__ import annotations

from app.common.host import Decoded
from app.common.notices import explain
from app.common.words import tell, word
from app.jobs.generating import FindSilhouette, MadeMaze, MakeMaze
from app.jobs.slot import Query
from app.panels.export.exporter import file_stem
from app.state.context import Context
from app.state.made_mazes import open_made
from solver.drawing.figures import Figure
from solver.drawing.thin_view import shown_size
from solver.level import Level
from solver.making.mazes.silhouettes import Silhouette
from solver.messages import Message

from .maze_form import MazeForm

PICTURE_PIXELS = 250_000
"""A silhouette needs no more."""


class MazeMaker:
    """It is built for one opening of its dialog."""

    def __init__(self, context: Context, form: MazeForm) -> None:
        self._context, self._form = context, form
        self._host, self._notices = context.host, context.notices
        self._scope = context.dialogs.scope
        # A failure stands in the maze's place.
        self._query: Query[None, MadeMaze] = self._scope.query(self._making, quiet=True)
        self._picture_slot = self._scope.slot()

    @property
    def level(self) -> Level | None:
        return self._query.reply.level if self._query.reply else None

    @property
    def figure(self) -> Figure | None:
        return self._query.reply.figure if self._query.reply else None

    @property
    def title(self) -> str:
        return self._form.title()

    @property
    def is_busy(self) -> bool:
        return self._query.running or self._picture_slot.running

    @property
    def caption(self) -> str:
        """What the maze is called, or why there is none to see."""
        if self.is_busy:
            return word("making_maze")
        if self._query.failure:
            return explain(self._query.failure)
        if not self.level:
            return self._form.lack or word("maze_for_paper", title=self.title)
        width, height = shown_size(self.level)
        size = word("size", width=width, height=height)
        return word("maze_caption" if self.figure else "maze_unseen", title=self.title, size=size)

    def open(self, mode: str) -> None:
        if self.level:
            open_made(self._context, self.level, self.title, mode)
            self._form.another()

    def save(self, suffix: str) -> None:
        if not self.figure:
            return
        name, svg = f"{file_stem(self.title)}.{suffix}", self.figure.to_svg(self.title)

        def download(content: bytes | None, mime: str = "image/png") -> None:
            if content:
                self._host.download(name, content, mime)
                self._notices.say(word("exported", name=name))
            else:
                self._notices.complain(word("picture_too_large"))

        if suffix == "svg":
            download(svg.encode(), "image/svg+xml")
        else:
            self._host.draw_figure_png(svg, download)

    def choose_picture(self) -> None:
        def loaded(content: bytes | None) -> None:
            self._host.decode_picture(content or b"", PICTURE_PIXELS, self._take_picture)

        self._host.choose_picture(loaded)

    def _take_picture(self, decoded: Decoded | Message | None) -> None:
        def found(silhouette: Silhouette) -> None:
            self._form.picture = silhouette

        if self._scope.is_closed:
            return
        if isinstance(decoded, Decoded):
            self._notices.clear()
            self._picture_slot.start(FindSilhouette(decoded.pixels), found)
        elif decoded:
            self._notices.complain(tell(decoded))
        else:
            self._notices.complain(word("picture_unreadable"))

    def _making(self) -> MakeMaze | None:
        return None if self._form.lack else self._form.job()
