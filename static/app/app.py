"""The whole model. `index.html` refers to its parts by name, as in `data-action="mode.undo"`."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Protocol, TypeVar

from app.jobs.pool import Pool

from .common.host import Host, Store
from .common.kinds import CODE, DRAW, PLAY, WATCH, LevelKind
from .common.notices import Dialogs, Notices
from .common.viewport import Viewport
from .common.words import sentences, tell
from .modes.bar import Bar
from .modes.ground import Ground
from .modes.keyboard import Keyboard
from .modes.mode import Mode, Modes
from .modes.play.coach import Coach
from .modes.play.mode import PlayMode
from .modes.play.motion import Motion
from .modes.play.player import Player
from .modes.play.scores import Scores
from .modes.play.victory import Victory
from .modes.pointers import Pointers
from .panels.address import Address
from .panels.export.exporter import Exporter
from .panels.heading import Heading
from .panels.library.backups import Backups
from .panels.library.drafts import Drafts
from .panels.library.ratings import Ratings
from .panels.library.shelf_panel import ShelfPanel
from .panels.library.solve_all import SolveAll
from .panels.library.starter import Starter
from .panels.opening.inbox import Inbox
from .panels.opening.opener import Opener
from .panels.opening.rereader import Rereader
from .panels.pictures.reader import PictureReader
from .panels.sharing.clipboard import Clipboard
from .panels.sharing.sharing import Sharing
from .state.game import Game
from .state.library import Library
from .state.navigator import Navigator
from .state.playback import Playback
from .state.session import Session
from .state.sets import Sets
from .state.solutions import Solutions
from .store.records import Records
from .visit.answers import Answers
from .visit.board import Board
from .visit.camera import Camera
from .visit.cursor import Cursor
from .visit.edits import Edits
from .visit.solver import SolvePanel, is_from_picture
from .visit.steps import Steps

if TYPE_CHECKING:
    from .modes.code.mode import CodeMode
    from .modes.draw.badge import Badge
    from .modes.draw.editor import Editor
    from .modes.draw.form import Form
    from .modes.draw.mode import DrawMode
    from .modes.draw.reporter import Reporter
    from .modes.watch.commentary import Commentary
    from .modes.watch.maze import Watcher
    from .modes.watch.mode import WatchMode
    from .modes.watch.sokoban import SokobanWatch
    from .panels.making.generator import Generator
    from .panels.pictures.framer import Framer
    from .panels.pictures.mender import Mender
    from .panels.sharing.embedding import Embedding
    from .panels.sharing.set_sharing import SetSharing


class Follower(Protocol):
    def follow(self) -> None: ...


Part = TypeVar("Part", bound=Follower)


class App:
    """Each part is given what it needs, so it can depend only on the parts above it."""

    def __init__(self, host: Host, pool: Pool, store: Store) -> None:
        self._host, self._pool = host, pool
        self._loaded: list[Follower] = []
        self.notices = notices = Notices()
        self.dialogs = dialogs = Dialogs()
        self.records = records = Records(store)

        # The five owners.
        self.library = library = Library(records)
        self.session = session = Session(library)
        self.game = game = Game(records, session)
        self.solutions = solutions = Solutions(records)
        self.playback = playback = Playback(records, session, solutions)

        sets = Sets(records, library)
        self.navigator = navigator = Navigator(notices, dialogs, records, library, sets, session)
        self.board = board = Board(session, game, playback)
        self.solver = solver = SolvePanel(pool, notices, session, solutions, playback, board)
        self.answers = Answers(pool, notices, dialogs, session, solutions, playback, board)
        self.steps = Steps(notices, playback, board)
        self.player = player = Player(pool, notices, session, game, solutions, playback, board)
        self.coach = Coach(pool, notices, session, playback, board, player)
        self.edits = edits = Edits(session)
        self.scores = scores = Scores(session, game, board)
        self.victory = victory = Victory(pool, session, navigator, game, solutions, player, scores)
        self.motion = Motion(host, session, board)

        self.ground = ground = Ground(pool, notices, session, edits, solver)
        self.cursor = Cursor(edits)
        playing = playback, board, ground, player, self.coach, solver, scores, victory
        play = PlayMode(host, session, game, *playing)
        ways = {PLAY: lambda: play, DRAW: lambda: self._draw, CODE: lambda: self.code}
        self.modes = modes = Modes(notices, session, ways | {WATCH: self._watch})
        self.bar = Bar(playback, modes)
        self.viewport = Viewport()
        self.pointers = Pointers(session, edits, self.viewport, self.cursor, modes)
        self.camera = Camera(session, board, self.cursor, self.viewport)
        self.keyboard = Keyboard(self.viewport, self.camera, modes, self.bar)

        self.heading = Heading(library, sets, session, modes)
        self.sharing = Sharing(host, notices, session, playback, board, scores, modes)
        self.clipboard = Clipboard(host, pool, notices, dialogs, session, game, modes)
        self._address = Address(host, library, session, playback, modes)
        self.drafts = Drafts(notices, records, library, session, navigator)
        self.backups = Backups(host, pool, notices, records, library)
        opening = host, pool, notices, dialogs
        self.pictures = PictureReader(*opening, session, navigator)
        self.opener = Opener(
            *opening[1:], library, self.backups, session, navigator, self.answers, self.pictures
        )
        self.inbox = Inbox(notices, dialogs, session, self.opener, self.backups)
        self.rereader = Rereader(pool, dialogs, library, session, self.opener)
        self.starter = Starter(*opening, library, sets, session, navigator)
        self.solve_all = SolveAll(pool, notices, library, solutions)
        self.ratings = Ratings(pool, notices, library)
        shelved = records, library, sets, solutions, session, navigator
        self.shelves = ShelfPanel(notices, dialogs, *shelved, self.solve_all, self.ratings)
        self.exporter = Exporter(*opening, library, solutions, session, self.shelves, modes)

    def sync(self) -> None:
        """After anything has happened, each part catches up with those that it depends on."""
        if not self.session.visit:
            return
        parts: tuple[Follower, ...] = (
            *(self.starter, self.navigator, self.game, self.playback),
            *(self.solver, *self._loaded, self.pointers, self.answers, self.player, self.coach),
            *(self.victory, self.motion, self.ground, self.camera, self.opener, self.shelves),
            *(self.pictures, self.inbox, self.exporter, self.rereader, self._address),
        )
        for part in parts:
            part.follow()
        self.playback.save()
        self.notices.follow(self._situation)

    @property
    def mode(self) -> Mode:
        return self.modes.current

    @property
    def kind(self) -> LevelKind:
        return self.session.kind

    @property
    def status(self) -> str:
        animator = self.exporter.animator
        parts = self.opener, self.starter, self.backups, self.answers, self.coach, animator
        activity = next(filter(None, (part.activity for part in parts)), "")
        activity = self.generator.activity if self.dialogs.open == "generate" else activity
        if self.notices.text or activity or self.dialogs.open:
            return sentences([self.notices.text, activity or self.solver.activity])
        if self.session.trouble:
            return tell(self.session.trouble)
        return sentences([self.mode.status, self.solver.activity]) or self.mode.help

    @property
    def status_is_error(self) -> bool:
        return self.notices.is_error if self.notices.text else bool(self.session.trouble)

    @property
    def doubts_the_picture(self) -> bool:
        level = self.session.level
        is_stuck = self.solver.found_none or self.coach.dead or level.problems
        return self.pictures.is_waiting or bool(is_stuck and is_from_picture(level))

    @property
    def has_panel(self) -> bool:
        """A game has the whole screen until there is something to put beside it."""
        has_cards = self.mode.has_solution_box or self.mode.name == CODE
        return bool(has_cards or self.sharing.visible or self.library.trouble)

    @property
    def panel_cards(self) -> object:
        """Changes when another card comes to the top of the panel."""
        return self.session.visit, self.session.mode, self.sharing.visible

    @property
    def busy(self) -> bool:
        searches = self.solver.searching or self.answers.checking
        return searches or self.coach.busy or self.mode.busy or self.pictures.busy

    def stop(self) -> None:
        for part in self.coach, self.mode, self.answers, self.solver, self.pictures:
            part.stop()

    def show_code(self) -> None:
        self.dialogs.close()
        self.session.mode = CODE

    def take_script(self) -> None:
        """It goes into the panel, and waits there for Run or Test."""
        if script := self.opener.script:
            self.opener.drop_script()
            self.dialogs.close()
            self.code.take_script(*script)

    def _watch(self) -> Mode:
        return self.textbook if self.kind.has_boxes else self.watch

    @property
    def _situation(self) -> object:
        """A notice lasts as long as this stays the same."""
        session = self.session
        board = session.visit, session.key, session.mode, self.edits.is_previewing, self.board.made
        return board, self.playback.shown, self.dialogs.open, self.solver.searching

    # These parts are imported when they are first used.

    @cached_property
    def editor(self) -> Editor:
        from .modes.draw.editor import Editor

        return self._load(Editor(self.notices, self.session, self.edits, self.cursor))

    @cached_property
    def form(self) -> Form:
        from .modes.draw.form import Form

        return Form(self.notices, self.edits, self.editor)

    @cached_property
    def badge(self) -> Badge:
        from .modes.draw.badge import Badge

        return self._load(Badge(self._pool, self.session, self.edits, self.solver))

    @cached_property
    def reporter(self) -> Reporter:
        from .modes.draw.reporter import Reporter

        return self._load(Reporter(self._pool, self.notices, self.session, self.edits, self.badge))

    @cached_property
    def embedding(self) -> Embedding:
        from .panels.sharing.embedding import Embedding

        return Embedding(self._host, self.notices, self.dialogs, self.session, self.sharing)

    @cached_property
    def set_sharing(self) -> SetSharing:
        from .panels.sharing.set_sharing import SetSharing

        tools = self._host, self._pool, self.notices, self.dialogs
        return self._load(SetSharing(*tools, self.library, self.shelves, self.sharing))

    @cached_property
    def code(self) -> CodeMode:
        from .modes.code.mode import CodeMode

        tools = self._host, self._pool, self.notices, self.records
        return self._load(CodeMode(*tools, self.session, self.navigator, self.playback))

    @cached_property
    def textbook(self) -> SokobanWatch:
        from .modes.watch.sokoban import SokobanWatch

        owners = self.session, self.solutions, self.playback
        return self._load(SokobanWatch(self._host, self._pool, *owners))

    @cached_property
    def generator(self) -> Generator:
        from .panels.making.generator import Generator

        opening = self.notices, self.dialogs, self.session, self.navigator
        return self._load(Generator(self._pool, *opening))

    @cached_property
    def mender(self) -> Mender:
        from .panels.pictures.mender import Mender

        return Mender(self.pictures)

    @cached_property
    def framer(self) -> Framer:
        from .panels.pictures.framer import Framer

        return Framer(self.notices, self.dialogs, self.pictures)

    @cached_property
    def watcher(self) -> Watcher:
        from .modes.watch.maze import Watcher

        owners = self.session, self.solutions, self.playback
        tools = self._host, self._pool, self.notices
        return self._load(Watcher(*tools, *owners, self.edits, self.solver))

    @cached_property
    def commentary(self) -> Commentary:
        from .modes.watch.commentary import Commentary

        return Commentary(self.edits, self.watcher)

    @cached_property
    def watch(self) -> WatchMode:
        from .modes.watch.mode import WatchMode

        editing = self.notices, self.session, self.edits, self.editor, self.cursor
        return WatchMode(*editing, self.solver, self.watcher, self.commentary)

    @cached_property
    def _draw(self) -> DrawMode:
        from .modes.draw.mode import DrawMode

        editing = self.notices, self.session, self.edits, self.editor, self.cursor
        shown = self.playback, self.board, self.ground, self.solver, self.reporter
        return DrawMode(*editing, *shown)

    def _load(self, part: Part) -> Part:
        self._loaded.append(part)
        part.follow()
        return part
