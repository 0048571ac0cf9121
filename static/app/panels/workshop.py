"""Opens the dialogs Make a maze and Print, and says what the browser's own Print gets."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from app.common.words import word
from app.modes.stage import Stage
from app.store.entries import title_of

if TYPE_CHECKING:
    from .making.maze_form import MazeForm
    from .making.maze_maker import MazeMaker
    from .printing.form import PrintForm
    from .printing.printer import Printer


class Workshop:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._context = stage, stage.context
        self._dialogs = stage.context.dialogs

    @cached_property
    def maze(self) -> MazeForm:
        from .making.maze_form import MazeForm

        return MazeForm(self._context.host)

    @cached_property
    def sheet(self) -> PrintForm:
        from .printing.form import PrintForm

        return PrintForm(self._context.host.locale())

    @property
    def maker(self) -> MazeMaker:
        from .making.maze_maker import MazeMaker

        return self._dialogs.scope.part(MazeMaker, self._context, self.maze)

    @property
    def printer(self) -> Printer:
        from .printing.printer import Printer

        return self._dialogs.scope.part(Printer, self._stage, self.sheet, self.maze)

    def make(self) -> MazeMaker:
        self._dialogs.show("make")
        self.maze.fit_screen()
        return self.maker

    def print(self, source: str = "") -> Printer:
        """A shelf, or else the level on show. New mazes are others each time."""
        self._dialogs.show("print")
        self.maze.another()
        if source:
            self.printer.source = source
        return self.printer

    def print_made(self) -> Printer:
        """The maze in view, to begin with."""
        self._dialogs.show("print")
        self.printer.source, self.printer.count = "new", "1"
        return self.printer

    def pages_on_show(self) -> list[str]:
        """At once, as the browser does not wait: a dialog's pages, its maze, or the open level."""
        from solver.drawing.sheets import Puzzle, level_puzzle, sheet_pages

        mode, paper = self._stage.mode, self.sheet.paper
        if self._dialogs.open == "print" and self.printer.pages:
            return self.printer.pages
        if self._dialogs.open == "make" and (figure := self.maker.figure):
            return [*sheet_pages([Puzzle(self.maker.title, figure)], paper)]
        if self._context.session.trouble:
            return []
        answer = mode.whole_solution if mode.solution else ""
        puzzle = level_puzzle(mode.level, answer)._replace(title=title_of(self._stage.entry))
        return [*sheet_pages([puzzle], paper, 1, word("sheet_answers") if answer else "")]
