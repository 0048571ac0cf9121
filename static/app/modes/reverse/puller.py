"""The player's input in reverse play: where to start, steps, taps that walk or pull, and Undo."""

from __future__ import annotations

from functools import cached_property

from app.common.words import word
from app.jobs.job import is_small
from app.jobs.scope import Scope
from app.jobs.slot import Query
from app.state.line import Line, Trail
from app.state.reverse_game import ReverseGame
from app.visit.board import GameBoard
from solver.level import Point, Square
from solver.rules import Position

from . import pulling
from .jobs import FindPulls, FindWalk


class ReversePlayer:
    def __init__(self, board: GameBoard, scope: Scope) -> None:
        self._level, self._notices = board.level, board.context.notices
        self._game = ReverseGame(board.context)
        self.start, line = self._stored or (self._first_start, Line())
        self._trail = Trail(line)
        self._before_placing: tuple[Square, Trail] | None = None
        """The line that starting elsewhere has replaced. Undo brings it back."""
        self._last = self.start, "", Position(self.start, self._level.goals)
        self.held: Square | None = None
        self._wanted: Square | None = None
        """Where the held box is to go, once the ways are known."""
        self._walk = scope.slot()
        self._pulls: Query[None, dict[Square, str]] = scope.query(
            self._finding_pulls, quick=is_small(board.level)
        )
        scope.on_update(self._pull_to_wanted)

    @property
    def line(self) -> Line:
        return self._trail.line

    @property
    def position(self) -> Position:
        """Worked out from the last one where it can be, as most moves go on from that."""
        start, moves, position = self._last
        made = self.line.made
        if start != self.start or not made.startswith(moves):
            moves, position = "", Position(self.start, self._level.goals)
        after = pulling.play(self._level, made[len(moves) :], position)
        assert after, "Only legal moves get into the line."
        self._last = self.start, made, after
        return after

    @property
    def pulled(self) -> str:
        """The moves up to the last pull."""
        return self.line.made.rstrip("lurd")

    @property
    def can_pull(self) -> bool:
        """Whether any box can be pulled off its goal."""
        return bool(self._areas)

    @property
    def can_jump(self) -> bool:
        return not self.pulled and any(self.position.player not in it for it in self._areas)

    @property
    def destinations(self) -> set[Square] | None:
        """Of the held box. None until they are known."""
        pulls = self._pulls.reply
        return None if pulls is None else set(pulls)

    @property
    def can_undo(self) -> bool:
        return self._trail.can_undo or self._can_undo_placing

    @property
    def can_redo(self) -> bool:
        return self._trail.can_redo

    def move(self, moves: str) -> None:
        """One step, which pulls the box behind if there is one."""
        pulls = pulling.box_behind(self._level, self.position, moves) is not None
        self._make(moves.upper() if pulls else moves)

    def step_without_pulling(self, letter: str) -> None:
        self._make(letter)

    def box_at(self, point: Point) -> bool:
        return self._level.square(point) in self.position.boxes

    def holds(self, point: Point) -> bool:
        return self._level.square(point) == self.held

    def tap(self, point: Point) -> None:
        square = self._level.square(point)
        self._notices.clear()
        if self.box_at(point):
            self.held, self._wanted = None if square == self.held else square, None
        elif self.held is not None:
            self._wanted = square
        else:
            job = FindWalk(self._level, self.position, square)
            quick = is_small(self._level)
            self._walk.start(job, lambda moves: self._arrive(square, moves), quick=quick)

    def drag_box(self, first: Point, last: Point) -> None:
        self.held = self._level.square(first)
        self.tap(last)

    def put_box_down(self) -> None:
        self.held = self._wanted = None

    def jump(self) -> None:
        """To the next area that has a box to pull. A tap does the same for any square."""
        if not self.can_jump:
            self._notices.say(word("jump_too_late" if self.pulled else "no_other_area"))
            return
        areas, player = self._areas, self.position.player
        here = next((number for number, area in enumerate(areas) if player in area), -1)
        self._place(areas[(here + 1) % len(areas)][0])

    def undo(self) -> None:
        if self._trail.can_undo:
            self._trail.undo()
        elif self._before_placing and self._can_undo_placing:
            (self.start, self._trail), self._before_placing = self._before_placing, None
        self._moved()

    def redo(self) -> None:
        self._trail.redo()
        self._moved()

    def restart(self) -> None:
        if self.line.step:
            self._trail.leap_to(self.line.at(0))
            self._moved()

    def go_to(self, step: int) -> None:
        self._trail.step_to(self.line.at(step))
        self._moved()

    @property
    def _has_pulls(self) -> bool:
        """Made ones, or ones to redo."""
        return bool(self.line.moves.strip("lurd"))

    @property
    def _can_undo_placing(self) -> bool:
        """Not once the new line has pulls, which one Undo too many would lose."""
        return self._before_placing is not None and not self._has_pulls

    @cached_property
    def _areas(self) -> list[list[Square]]:
        return pulling.starting_areas(self._level)

    @property
    def _first_start(self) -> Square:
        return self._areas[0][0] if self._areas else self._level.players[0]

    @property
    def _stored(self) -> tuple[Square, Line] | None:
        level, start, line = self._level, self._game.start, self._game.line
        if start is None or not pulling.can_start_on(level, start) or line.moves.strip("lurdLURD"):
            return None
        is_legal = pulling.play(level, line.moves, Position(start, level.goals))
        return (start, line) if is_legal else None

    def _finding_pulls(self) -> FindPulls | None:
        return None if self.held is None else FindPulls(self._level, self.position, self.held)

    def _pull_to_wanted(self) -> None:
        if self._wanted is None or self._pulls.reply is None:
            return
        moves = self._pulls.reply.get(self._wanted)
        self.put_box_down()
        self._pulls.forget()
        if moves:
            self._make(moves)
        else:
            self._notices.complain(word("cannot_pull"))

    def _arrive(self, square: Square, moves: str | None) -> None:
        if moves:
            self._make(moves)
        elif moves is None and not self.pulled and pulling.can_start_on(self._level, square):
            self._place(square)
        elif moves is None:
            self._notices.complain(word("cannot_walk"))

    def _place(self, square: Square) -> None:
        if self._has_pulls:
            self._before_placing = self.start, self._trail
        self.start, self._trail = square, Trail(Line())
        self._moved()
        self._announce("moved_to")

    def _make(self, moves: str) -> None:
        """As one step for Undo, which also brings back the moves that these replace."""
        if not pulling.play(self._level, moves, self.position):
            self._notices.announce(word("way_blocked"))
            return
        line = self.line.extended(moves)
        if len(moves) > 1 or self.line.beyond(line):
            self._trail.leap_to(line)
        else:
            self._trail.step_to(line)
        self._moved()
        self._announce("pulled_to" if moves[-1].isupper() else "moved_to")

    def _moved(self) -> None:
        self.put_box_down()
        self._walk.cancel()
        self._notices.clear()
        self._game.save(self.start, self.line)

    def _announce(self, code: str) -> None:
        row, column = divmod(self.position.player, self._level.width)
        self._notices.announce(word(code, row=row + 1, column=column + 1))
