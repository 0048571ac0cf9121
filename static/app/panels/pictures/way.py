"""The way through one picture of a maze. It follows the person's corrections."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from app.common.route_scene import RouteScene, whole
from app.common.words import sentences, tell, word
from app.jobs.job import Failure
from app.jobs.libraries import NUMPY
from app.jobs.scope import Scope
from app.jobs.tracing import FLOOD, WALLS, FollowGrid, Traced, TracePicture
from app.state.context import Context
from solver.pictures.pixels import Pixels
from solver.pictures.traced import XY, Corrections, DoubtKind, TraceStatus, Tracing

from .corrector import UNCORRECTED, Corrector

WHOLE = 1000
"""The slider's last step."""
FLOOD_STEP, FLOOD_SECONDS = 12, 0.04


class WayAnswer(NamedTuple):
    question: TracePicture | FollowGrid
    traced: Traced


class PictureWay:
    def __init__(
        self,
        context: Context,
        key: str,
        pixels: Pixels,
        corrections: Corrections = UNCORRECTED,
    ) -> None:
        self._context, self._host, self._notices = context, context.host, context.notices
        self._key, self.pixels = key, pixels
        self.grid: FollowGrid | None = None
        """If there is one, its path is the way until the first correction."""
        self.corrector = Corrector(corrections)
        self._scope = context.scope.child()
        self._slot = self._scope.slot()
        self._answer: WayAnswer | None = None
        self._halted: object = None
        """The question that was stopped, or failed."""
        self._grid_ends = UNCORRECTED
        self._layer = ""
        self._revealed = WHOLE
        self._flooding: object = None
        """Stands for the run of the flood that is playing."""
        self._wants_new_ends = False
        self._first_tap: XY | None = None

    def run_in(self, scope: Scope) -> None:
        """It works for as long as this scope is open."""
        self._scope, self._slot = scope, scope.slot(self._fail)
        scope.on_update(self._ask)
        self._context.tasks.add(self, scope)

    def take(self, tracing: Tracing) -> None:
        """The uncorrected tracing, which the reading has given."""
        self._answer = WayAnswer(TracePicture(self._key, UNCORRECTED), Traced(tracing))

    # What is known

    @property
    def tracing(self) -> Tracing | None:
        """The latest, which may be from before the last correction."""
        return self._answer.traced.tracing if self._answer else None

    @property
    def ends(self) -> tuple[XY | None, XY | None]:
        if self._wants_new_ends or self._first_tap:
            return self._first_tap, None
        now, tracing = self.corrector.now, self.tracing
        if now.start or not tracing:
            return now.start, now.exit
        return tracing.start, tracing.exit

    @property
    def has_ends(self) -> bool:
        return all(self.ends)

    @property
    def corridor(self) -> float:
        return self.tracing.corridor if self.tracing else 0

    @property
    def status(self) -> str:
        if self._first_tap:
            return word("way_tap_exit")
        if self._wants_new_ends:
            return word("way_tap_start")
        if self._is_outdated or not (tracing := self.tracing):
            return ""
        if tracing.status is TraceStatus.NO_MAZE:
            return word("way_no_maze")
        if tracing.status is TraceStatus.NEEDS_ENDS:
            return word("way_needs_ends")
        if tracing.status is TraceStatus.NO_WAY:
            return word("way_none")
        kinds = [doubt.kind for doubt in tracing.doubts]
        gaps, lines = kinds.count(DoubtKind.NARROW_GAP), kinds.count(DoubtKind.FAINT_LINE)
        remarks = [
            word("way_narrow_gaps", n=gaps) if gaps else "",
            word("way_faint_lines", n=lines) if lines else "",
            word("way_check_doubts") if kinds else word("way_check_ends"),
        ]
        return sentences([tell(tracing.message), *remarks])

    @property
    def has_route(self) -> bool:
        return bool(self.has_ends and self.tracing and self.tracing.route)

    @property
    def can_be_saved(self) -> bool:
        return self.has_route and not self._is_outdated

    def scene(self) -> RouteScene:
        now, (start, exit) = self.corrector.now, self.ends
        scene = RouteScene(self.pixels, now.crop or whole(self.pixels), self.corridor)
        scene = scene._replace(start=start, exit=exit, strokes=now.strokes)
        if not self._answer:
            return scene
        question, (tracing, overlay) = self._answer
        layer = question.layer if isinstance(question, TracePicture) else ""
        scene = scene._replace(
            revealed=self._revealed / WHOLE,
            is_outdated=self._is_outdated,
            walls=overlay if layer == self._layer == WALLS else None,
            flood=overlay if layer == self._layer == FLOOD and self.has_ends else None,
        )
        is_whole = self._revealed == WHOLE
        if not (self.has_route and tracing.route) or (self.shows_flood and not is_whole):
            return scene
        # A mark further on would give the way away.
        return scene._replace(route=tracing.route, doubts=tracing.doubts if is_whole else ())

    # What is shown

    @property
    def revealed(self) -> int:
        return self._revealed

    @revealed.setter
    def revealed(self, step: int) -> None:
        self._revealed, self._flooding = max(0, min(step, WHOLE)), None

    @property
    def shows_walls(self) -> bool:
        return self._layer == WALLS

    @shows_walls.setter
    def shows_walls(self, shows: bool) -> None:
        self._show_layer(WALLS if shows else "")

    @property
    def shows_flood(self) -> bool:
        return self._layer == FLOOD

    @shows_flood.setter
    def shows_flood(self, shows: bool) -> None:
        def advance() -> None:
            if self._flooding is not run or self._scope.is_closed or self.is_halted:
                return
            if self.scene().flood:
                self._revealed = min(WHOLE, self._revealed + FLOOD_STEP)
            if self._revealed < WHOLE and (self.scene().flood or self._slot.running):
                self._host.after(FLOOD_SECONDS, advance)

        if shows and not self.has_ends:
            self._notices.say(word("way_flood_needs_ends"))
            return
        self._show_layer(FLOOD if shows else "")
        if shows:
            self._revealed = 0
            self._flooding = run = object()
            self._host.after(FLOOD_SECONDS, advance)

    def _show_layer(self, layer: str) -> None:
        if self.shows_flood:
            self.revealed = WHOLE
        self._layer = layer

    # Corrections

    @property
    def can_undo(self) -> bool:
        return self._wants_new_ends or bool(self._first_tap) or self.corrector.can_undo

    def undo(self) -> None:
        self._notices.clear()
        if self._first_tap:
            self._first_tap = None
        elif self._wants_new_ends:
            self._wants_new_ends = False
        else:
            self.corrector.undo()

    @property
    def basis(self) -> Corrections:
        """What the next correction changes. A grid's ends stay when the tracer takes over."""
        settled = self.corrector.settled
        return self._grid_ends if self.grid and settled == UNCORRECTED else settled

    def correct(self, corrections: Corrections, run: str = "") -> None:
        self._notices.clear()
        self.corrector.settle(corrections, run)

    def ask_for_ends(self) -> None:
        self._notices.clear()
        self._wants_new_ends, self._first_tap = True, None

    def tap(self, position: XY) -> None:
        """While the ends are lacking, the first tap is the start and the second the exit."""
        if self._first_tap:
            self.put_ends(self._first_tap, position)
        elif not self.has_ends:
            self._notices.clear()
            self._first_tap = position

    def put_ends(self, start: XY, exit: XY, run: str = "") -> None:
        self._wants_new_ends, self._first_tap = False, None
        self.correct(replace(self.basis, start=start, exit=exit), run)

    def swap_ends(self) -> None:
        start, exit = self.ends
        if start and exit:
            self.put_ends(exit, start)

    @property
    def walls(self) -> str:
        light_walls = self.corrector.settled.light_walls
        return "auto" if light_walls is None else "light" if light_walls else "dark"

    @walls.setter
    def walls(self, shade: str) -> None:
        self.correct(replace(self.basis, light_walls=None if shade == "auto" else shade == "light"))

    # The job

    @property
    def activity(self) -> str:
        if not self._slot.running:
            return ""
        share = self._host.fetched_share(NUMPY)
        return word("way_looking") if share is None else word("fetching", share=share)

    @property
    def is_halted(self) -> bool:
        return self._halted == self._question

    def stop(self) -> None:
        self._slot.cancel()
        self._halted = self._question
        self._notices.say(word("hint_stopped"))

    def retry(self) -> None:
        self._halted = None
        self._notices.clear()

    @property
    def _question(self) -> TracePicture | FollowGrid:
        now = self.corrector.now
        if self.grid and now == UNCORRECTED:
            if not self._layer:
                return self.grid
            now = self._grid_ends
        return TracePicture(self._key, now, self._layer)

    @property
    def _is_outdated(self) -> bool:
        """Another layer does not change the route."""
        asked, wanted = self._answer.question if self._answer else None, self._question
        if isinstance(asked, TracePicture) and isinstance(wanted, TracePicture):
            return asked.corrections != wanted.corrections
        return asked != wanted

    def _ask(self) -> None:
        """A job that is under way may finish, so that the route keeps up with a long drag."""

        def done(traced: Traced | None) -> None:
            if traced:
                self._answer = WayAnswer(question, traced)
                if isinstance(question, FollowGrid):
                    self._grid_ends = Corrections(traced.tracing.start, traced.tracing.exit)
            elif isinstance(question, TracePicture):
                self._slot.start(question._replace(pixels=self.pixels), done)

        question = self._question
        is_answered = self._answer and self._answer.question == question
        if not (self._slot.running or is_answered or self.is_halted):
            self._halted = None
            self._slot.start(question, done)

    def _fail(self, failure: Failure) -> None:
        self._halted = self._question
        self._notices.report(failure)
