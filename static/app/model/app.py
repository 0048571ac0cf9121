"""The whole model. `index.html` refers to its parts by name, as in `data-action="desk.undo"`."""

from __future__ import annotations

from .desk import Desk, Event
from .editor import Editor
from .examples import example
from .exporter import Exporter
from .host import Host, Store, Worker
from .keyboard import Keyboard
from .library import Library
from .navigation import Navigation
from .opener import Opener
from .player import Player
from .pointers import Pointers
from .scene import Scene, scene_of
from .sharing import Sharing
from .shelf_panel import ShelfPanel
from .solve_panel import SolvePanel
from .timeline import Timeline
from .viewport import Viewport


class App:
    def __init__(self, host: Host, worker: Worker, store: Store) -> None:
        self.desk = desk = Desk(host, worker, example("corridors"))
        self.viewport = Viewport()
        self.library = Library(store)
        self.navigation = Navigation(desk, self.library)
        self.opener = Opener(desk, self.library, self.navigation)
        self.shelves = ShelfPanel(desk, self.library, self.navigation)
        self.exporter = Exporter(desk, self.library, self.navigation, self.shelves)
        self.editor = Editor(desk)
        self.solver = SolvePanel(desk)
        self.player = Player(desk, self.navigation)
        self.sharing = Sharing(desk)
        self.pointers = Pointers(desk, self.viewport, self.editor, self.player)
        self.keyboard = Keyboard(desk, self.viewport, self.editor, self.player)
        desk.on(Event.OPENED, self.viewport.fit)
        desk.on(Event.MOVED, self._keep_player_in_view)

    @property
    def timeline(self) -> Timeline:
        return self.desk.timeline

    def scene(self) -> Scene:
        scene = scene_of(self.desk)
        if self.desk.playing:
            scene.held = self.player.held
        else:
            scene.selection = self.editor.selection
            scene.cursor = self.editor.cursor if self.keyboard.shows_cursor else self.pointers.hover
        return scene

    def _keep_player_in_view(self) -> None:
        if self.viewport.zoomed and self.desk.game and self.timeline.step:
            self.viewport.reveal(divmod(self.desk.game.position.player, self.desk.level.width))
