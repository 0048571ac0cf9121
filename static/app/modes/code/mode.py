"""Code: the board replays what the learner's function did, beside what Pushpath does."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from app.common.reels import MovesReel, Reel, longest
from app.common.results import problems_of
from app.common.scene import Scene
from app.common.words import tell, word
from app.jobs.slot import Query
from app.jobs.watching import Recording, RecordSearches, RecordTextbook
from app.modes.mode import Mode, Track
from app.modes.watch.maze_reel import MazeReel
from app.modes.watch.sokoban_reel import SokobanReel
from app.state.scripts import Scripts
from app.visit.visit import Visit
from solver.lessons.methods import Method
from solver.lessons.outcome import Frame
from solver.level import Kind, Level
from solver.maze.grid import DEFAULT_ORDER

from .runner import CodeRunner
from .trial import Attempt, Trial
from .visits import VisitsReel

ANSWER, SEARCH = "answer", "search"
_moves_reel = lru_cache(maxsize=2)(MovesReel)


class CodeMode(Mode):
    layout = "code"
    has_code = True

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        context, scope = self._context, self._scope
        self._notices, self._playback = context.notices, visit.board.playback
        self.scripts = Scripts(context)
        self._runner = CodeRunner(context.host)
        self._runner.warm_up()
        scope.on_close(self._runner.close)
        self._trial = Trial(self._runner, scope)
        self.view = ANSWER
        self.step = 0
        self._our_maze: Query[None, list[Recording]] = scope.query(self._recording_maze)
        self._our_sokoban = scope.query(self._recording_sokoban)
        scope.on_change(lambda: self._replayed, self._begin_replay)

    def run(self) -> None:
        """On the board that is on show."""
        self._notices.clear()
        shown = self._trial.shown
        if self.level.problems:
            self._notices.complain(word("not_solvable_yet", problems=problems_of(self.level)))
        else:
            self._trial.run(self.scripts.source, self.level, shown.exercise if shown else None)

    def test(self) -> None:
        self._notices.clear()
        self._trial.test(self.scripts.source, self.level.kind)

    def open_exercise(self) -> None:
        self._context.navigator.open(self.level)

    def start_afresh(self) -> None:
        self._trial.clear()
        self.scripts.start_afresh()

    def bring_back(self) -> None:
        self._trial.clear()
        self.scripts.bring_back()

    @property
    def shows_exercise(self) -> bool:
        return self._trial.exercise is not None

    @property
    def has_visits(self) -> bool:
        return bool(self._trial.shown and self._trial.shown.outcome.visits)

    @property
    def output(self) -> str:
        if not (shown := self._trial.shown):
            return self._runner.output
        if unprinted := shown.outcome.unprinted:
            return shown.outcome.output + "\n" + word("unprinted", n=unprinted)
        return shown.outcome.output

    @property
    def traceback(self) -> str:
        if not (shown := self._trial.shown) or not shown.outcome.frames:
            return ""
        return "\n".join([*map(_frame_text, shown.outcome.frames), shown.verdict])

    @property
    def faulty_line(self) -> int:
        """0 for none."""
        frames = self._trial.shown.outcome.frames if self._trial.shown else ()
        return frames[-1].line if frames else 0

    # As a mode.

    @property
    def level(self) -> Level:
        exercise = self._trial.exercise
        return _titled(exercise.level, tell(exercise.name)) if exercise else super().level

    @property
    def status(self) -> str:
        status = self._trial.status
        is_outdated = not self.busy and self._trial.source != self.scripts.source
        return word("code_changed") if status and is_outdated else status

    @property
    def help(self) -> str:
        return word("code_help")

    @property
    def track(self) -> Track:
        return self

    @property
    def reels(self) -> list[Reel]:
        if not (shown := self._trial.shown):
            return []
        if self._shows_search:
            return [VisitsReel(shown.level, shown.outcome), *self._our_search(shown)]
        moves = shown.judgement.moves if shown.judgement else ""
        if not shown.exercise:
            return [_moves_reel(shown.level, moves)]
        best = shown.exercise.shortest.solution
        ours = word("no_solution_short") if best is None else word("shortest_of", n=len(best))
        yours = _moves_reel(shown.level, moves, word("yours_of", n=len(moves)))
        return [yours, _moves_reel(shown.level, best or "", ours)]

    @property
    def commentary(self) -> list[str]:
        return [reel.caption(self.step) for reel in self.reels] or [""]

    @property
    def compares(self) -> bool:
        return len(self.reels) > 1

    @property
    def busy(self) -> bool:
        return self._trial.running

    def stop(self) -> None:
        if self.busy:
            self._trial.stop()
            self._notices.say(word("hint_stopped"))

    def scenes(self) -> list[Scene]:
        reels, shown = self.reels, self._trial.shown
        scenes = [reel.scene(self.step) for reel in reels]
        is_wrong = shown and shown.judgement and shown.has_failed and not self._shows_search
        if is_wrong and self.step >= reels[0].length:
            scenes[0].faults = scenes[0].players
        return scenes or [Scene.of(self.level)]

    # The bar moves these.

    @property
    def length(self) -> int:
        return longest(self.reels)

    def go(self, step: int) -> None:
        self.step = step

    @property
    def _replayed(self) -> object:
        shown = self._trial.shown
        return shown and (shown.outcome, self._shows_search)

    def _begin_replay(self) -> None:
        if self.length and not self._context.host.prefers_stillness():
            self.step = 0
            self._playback.play()
        else:
            self.step = self.length
            self._playback.pause()

    def _recording_maze(self) -> RecordSearches | None:
        if self._shows_search and self.level.kind is Kind.MAZE:
            return RecordSearches(self.level, ("bfs",), DEFAULT_ORDER)
        return None

    def _recording_sokoban(self) -> RecordTextbook | None:
        if self._shows_search and self.level.kind is not Kind.MAZE:
            return RecordTextbook(self.level, (Method(),))
        return None

    @property
    def _shows_search(self) -> bool:
        return self.view == SEARCH and self.has_visits

    def _our_search(self, shown: Attempt) -> list[Reel]:
        traces = self._our_sokoban.reply or self._our_sokoban.update or ()
        mazes = (MazeReel(shown.level, "bfs", it) for it in self._our_maze.reply or ())
        return [*mazes, *map(SokobanReel, traces)]


@lru_cache(maxsize=1)
def _titled(level: Level, title: str) -> Level:
    return replace(level, title=title)


def _frame_text(frame: Frame) -> str:
    code = "frame_in" if frame.function else "frame"
    lines = [word(code, line=frame.line, function=frame.function), f"    {frame.source.strip()}"]
    if frame.column:
        indent = len(frame.source) - len(frame.source.lstrip())
        lines.append(" " * (3 + frame.column - indent) + "^")
    if frame.repeats > 1:
        lines.append(word("frame_repeats", n=frame.repeats))
    return "\n".join(lines)
