"""Code: the board replays what the learner's function did, beside what Pushpath does."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from app.jobs.pool import Pool
from app.jobs.slot import Query
from app.jobs.watching import Record, Recording, RecordTextbook
from solver.lessons.methods import Method
from solver.lessons.outcome import Frame
from solver.lessons.trace import Trace
from solver.level import Kind
from solver.maze.grid import DEFAULT_ORDER

from ...common.host import Host
from ...common.kinds import CODE
from ...common.notices import Notices
from ...common.reels import MovesReel, Reel, longest
from ...common.scene import Scene
from ...common.words import tell, word
from ...state.navigator import Navigator
from ...state.playback import Playback
from ...state.scripts import Scripts
from ...state.session import Session
from ...store.records import Records
from ..mode import Mode, Track
from ..watch.maze_reel import MazeReel
from ..watch.sokoban_reel import SokobanReel
from .runner import CodeRunner
from .trial import Attempt, Trial
from .visits import VisitsReel

ANSWER, SEARCH = "answer", "search"
_moves_reel = lru_cache(maxsize=2)(MovesReel)


class CodeMode(Mode):
    name = CODE

    def __init__(
        self,
        host: Host,
        pool: Pool,
        notices: Notices,
        records: Records,
        session: Session,
        navigator: Navigator,
        playback: Playback,
    ) -> None:
        self._host, self._notices, self._session = host, notices, session
        self._navigator, self._playback = navigator, playback
        self.scripts = Scripts(records, session)
        self._runner = CodeRunner(host)
        self._trial = Trial(pool, notices, self._runner)
        self._our_maze: Query[None, list[Recording]] = Query(pool, notices.report)
        self._our_sokoban: Query[list[Trace], list[Trace]] = Query(pool, notices.report)
        self.view = ANSWER
        self.step = 0
        self._situation: object = None
        self._replayed: object = None

    def run(self) -> None:
        self._notices.clear()
        if problems := self._session.level.problems:
            told = tell(*(problem.message for problem in problems))
            self._notices.complain(word("not_solvable_yet", problems=told))
        else:
            self._trial.run(self.scripts.source, self._session.level)

    def test(self) -> None:
        self._notices.clear()
        self._trial.test(self.scripts.source, self._session.level.kind)

    def open_exercise(self) -> None:
        """So that Run tries that one board."""
        if (shown := self._trial.shown) and shown.exercise:
            self._navigator.open(replace(shown.level, title=self.title))

    def take_script(self, kind: Kind, source: str) -> None:
        self.scripts.replace(kind, source)
        if self._session.level.kind is not kind or self._session.trouble:
            self._navigator.open_example("corridors" if kind is Kind.MAZE else "three_boxes")
        self._session.mode = CODE

    @property
    def has_visits(self) -> bool:
        return bool(self._trial.shown and self._trial.shown.outcome.visits)

    @property
    def output(self) -> str:
        if not (shown := self._trial.shown):
            return self._runner.output
        unprinted = shown.outcome.unprinted
        return shown.outcome.output + ("\n" + word("unprinted", n=unprinted)) * bool(unprinted)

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
    def title(self) -> str:
        shown = self._trial.shown
        return tell(shown.exercise.name) if shown and shown.exercise else ""

    @property
    def status(self) -> str:
        return self._trial.status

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
    def captions(self) -> list[str]:
        return self.commentary if self.compares else []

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
        return scenes or [Scene.of(self._session.level)]

    # The bar moves these.

    @property
    def length(self) -> int:
        return longest(self.reels)

    def go(self, step: int) -> None:
        self.step = step

    def follow(self) -> None:
        session = self._session
        if self._situation != (situation := (session.visit, session.key, session.mode)):
            self._situation = situation
            self._trial.clear()
            (self._runner.warm_up if session.mode == CODE else self._runner.close)()
        shown = self._trial.shown
        level = shown.level if shown and self._shows_search else None
        is_maze = level is not None and level.kind is Kind.MAZE
        maze = Record(level, ("bfs",), DEFAULT_ORDER) if level and is_maze else None
        self._our_maze.keep_asking(maze)
        self._our_sokoban.keep_asking(
            RecordTextbook(level, (Method(),)) if level and not is_maze else None
        )
        replayed = shown and (shown.outcome, self._shows_search)
        if session.mode == CODE and self._replayed != replayed:
            self._replayed, is_still = replayed, self._host.prefers_stillness()
            self.step = self.length * is_still
            self._playback.playing = bool(self.length) and not is_still

    @property
    def _shows_search(self) -> bool:
        return self.view == SEARCH and self.has_visits

    def _our_search(self, shown: Attempt) -> list[Reel]:
        traces = self._our_sokoban.reply or self._our_sokoban.update or ()
        mazes = (MazeReel(shown.level, "bfs", it) for it in self._our_maze.reply or ())
        return [*mazes, *map(SokobanReel, traces)]


def _frame_text(frame: Frame) -> str:
    code = "frame_in" if frame.function else "frame"
    lines = [word(code, line=frame.line, function=frame.function), f"    {frame.source.strip()}"]
    if frame.column:
        indent = len(frame.source) - len(frame.source.lstrip())
        lines.append(" " * (3 + frame.column - indent) + "^")
    if frame.repeats > 1:
        lines.append(word("frame_repeats", n=frame.repeats))
    return "\n".join(lines)
