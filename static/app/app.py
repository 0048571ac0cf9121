"""The whole model. `index.html` refers to its parts by name, as in `data-action="mode.solve"`."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from app.common.host import Host, Store
from app.common.kinds import LevelKind
from app.common.mode_names import CODE, PLAY
from app.common.words import sentences, tell
from app.jobs.pool import Pool
from app.modes.bar import Bar
from app.modes.keyboard import Keyboard
from app.modes.mode import Mode
from app.modes.stage import Stage
from app.panels.address import Address
from app.panels.backups import Backups
from app.panels.heading import Heading
from app.panels.library.drafts import Drafts
from app.panels.library.packs import Packs
from app.panels.opening.opener import Opener
from app.panels.opening.rereader import Rereader
from app.panels.pictures.reader import PictureReader
from app.panels.sending import Sending
from app.panels.sharing.sharing import Sharing
from app.panels.sheet import Sheet
from app.state.context import Context
from app.state.session import Arrival
from app.visit.visit import Visit

if TYPE_CHECKING:
    from .panels.library.levels_dialog import LevelsDialog
    from .panels.library.shelf_panel import ShelfPanel
    from .panels.making.generator import GeneratorDialog
    from .panels.opening.inbox import Inbox
    from .panels.pictures.framer import Framer
    from .panels.pictures.mender import Mender
    from .panels.sharing.clipboard import Clipboard
    from .panels.sharing.embedding import Embedding
    from .panels.workshop import Workshop


class App(Context):
    def __init__(self, host: Host, pool: Pool, store: Store) -> None:
        super().__init__(host, pool, store)
        self.stage = Stage(self)
        self.bar = Bar(self.stage)
        self.keyboard = Keyboard(self.stage, self.bar)
        self.heading = Heading(self.stage)
        self.drafts = Drafts(self)
        self.sending = Sending(self.stage, self.drafts)
        self.packs = Packs(self)
        self.backups = Backups(self)
        self.pictures = PictureReader(self.stage)
        self.opener = Opener(self.stage, self.backups, self.pictures)
        self.rereader = Rereader(self, self.opener)

    def sync(self) -> None:
        """After anything has happened, every scope's reactions run."""
        if not self.session.has_begun:
            return
        # A reaction may open another level, whose parts then get their turn.
        mode = None
        while mode is not self.mode:
            mode, _ = self.mode, self.stage.camera
            self.scope.update()
        self.visit.board.playback.save()
        self.visit.scope.part(Address, self.stage).publish()
        self.notices.expire_unless(self._situation)

    @property
    def visit(self) -> Visit:
        return self.stage.visit

    @property
    def mode(self) -> Mode:
        return self.stage.mode

    @property
    def kind(self) -> LevelKind:
        return self.session.kind

    @property
    def sharing(self) -> Sharing:
        return self.session.mode_scope.part(Sharing, self.stage)

    @property
    def status(self) -> str:
        activity, searching = self.tasks.activity, self.visit.solver.activity
        if self.notices.text or activity or self.dialogs.open:
            return sentences([self.notices.text, activity or self.pictures.status or searching])
        if self.session.trouble:
            return tell(self.session.trouble)
        return sentences([self.mode.status, searching]) or self.mode.help

    @property
    def status_is_error(self) -> bool:
        if self.notices.text:
            return self.notices.is_error
        return bool(self.session.trouble) or self.visit.answers.is_wrong

    @property
    def sheet(self) -> Sheet:
        return self.session.mode_scope.part(Sheet)

    @property
    def welcomes(self) -> bool:
        """A first visit without a link is told what this is, and the ways in."""
        is_first = self.session.arrival is Arrival.FIRST
        needs_the_room = self.has_panel or self.mode.shows_victory
        return is_first and self.mode.has_game and not needs_the_room

    @property
    def offers_costs(self) -> bool:
        """Few want them, so their tool waits until the editor's other tools are unfolded."""
        choices = self.choices
        is_in_use = choices.tool == "cost" or self.mode.level.has_costs
        return is_in_use or choices.shows_shapes or self.session.mode.is_lesson

    @property
    def has_panel(self) -> bool:
        """A game has the whole screen until there is something to put beside it."""
        has_cards = self.mode.has_solution_box or self.mode.has_code or self.mode.shows_my_game
        return bool(has_cards or self.sharing.visible or self.library.trouble)

    @property
    def panel_cards(self) -> object:
        """Changes when another card comes to the top of the panel."""
        return self.mode, self.sharing.visible

    @property
    def busy(self) -> bool:
        return bool(self.tasks.activity or self.mode.busy or self.visit.solver.searching)

    def stop(self) -> None:
        self.tasks.stop()
        self.mode.stop()
        self.visit.solver.stop()

    def show_my_game(self) -> None:
        self.dialogs.close()
        self.choices.shows_my_game = True
        if not self.mode.shows_my_game:
            self.stage.mode_name = PLAY

    def show_code(self) -> None:
        self.dialogs.close()
        self.session.switch_mode(CODE)

    @property
    def _situation(self) -> object:
        """A notice lasts as long as this stays the same."""
        visit, board = self.visit, self.visit.board
        on_show = self.mode, board, board.made, board.playback.shown, visit.edits.is_previewing
        return on_show, self.dialogs.open, visit.solver.searching

    # These parts are imported when they are first used.

    @cached_property
    def inbox(self) -> Inbox:
        from .panels.opening.inbox import Inbox

        return Inbox(self, self.opener)

    @cached_property
    def shelves(self) -> ShelfPanel:
        from .panels.library.shelf_panel import ShelfPanel

        return ShelfPanel(self, self.rereader.ask_about)

    @property
    def levels(self) -> LevelsDialog:
        from .panels.library.levels_dialog import LevelsDialog

        return self.dialogs.scope.part(LevelsDialog, self)

    @cached_property
    def generator(self) -> GeneratorDialog:
        from .panels.making.generator import GeneratorDialog

        return GeneratorDialog(self)

    @cached_property
    def workshop(self) -> Workshop:
        from .panels.workshop import Workshop

        return Workshop(self.stage)

    @cached_property
    def clipboard(self) -> Clipboard:
        from .panels.sharing.clipboard import Clipboard

        return Clipboard(self.stage)

    @property
    def embedding(self) -> Embedding:
        from .panels.sharing.embedding import Embedding

        return Embedding(self.stage, self.sharing)

    @cached_property
    def mender(self) -> Mender:
        from .panels.pictures.mender import Mender

        return Mender(self.pictures)

    @cached_property
    def framer(self) -> Framer:
        from .panels.pictures.framer import Framer

        return Framer(self, self.pictures)
