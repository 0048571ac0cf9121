"""The player's input: steps, taps that walk or push, Undo, and the finish."""

from __future__ import annotations

from typing import TYPE_CHECKING

from app.common.positions import is_legal
from app.common.words import word
from app.jobs.job import is_small
from app.jobs.scope import Scope
from app.jobs.slot import Query
from app.state.line import Line
from app.visit.board import GameBoard
from solver import rules
from solver.level import Point, Square

if TYPE_CHECKING:
    from app.jobs.solving import FindDestinations


class Player:
    def __init__(self, board: GameBoard, scope: Scope) -> None:
        self._board, self._level = board, board.level
        self._game, self._playback = board.game, board.playback
        self._notices = board.context.notices
        self.held: Square | None = None
        """The box that was tapped, and waits to be told where to go."""
        self._route = scope.slot()
        scope.on_change(lambda: board.made, self._take_move)
        self._destinations: Query[None, set[Square]] = scope.query(
            self._finding_destinations, quick=is_small(board.level)
        )

    @property
    def won(self) -> bool:
        return self._board.finished and not self._board.shows_playback

    @property
    def destinations(self) -> set[Square] | None:
        """Of the held box. None until they are known."""
        return self._destinations.reply

    @property
    def is_away(self) -> bool:
        """Whether the board shows someone else's moves in place of the player's."""
        return self._board.shows_playback and self._board.made != self._game.made

    @property
    def line(self) -> Line:
        return self._game.line

    @property
    def line_on_board(self) -> Line:
        return self._borrowing(self._board.made) if self.is_away else self.line

    @property
    def own_game(self) -> str:
        """The way back from someone else's moves. From a solution, with no game, Restart is."""
        if not self.is_away:
            return ""
        if made := self._board.steps(len(self._game.made)):
            return word("own_game", n=made)
        return "" if self._playback.answer else word("own_game_start")

    @property
    def other_game(self) -> str:
        line = None if self.is_away else self._game.other_line
        return word("other_game_here", n=self._board.steps(line.step)) if line else ""

    @property
    def can_undo(self) -> bool:
        board = self._board
        can_step_back = board.shows_playback and board.step > 0
        return can_step_back or self.is_away or self._game.can_undo

    @property
    def can_redo(self) -> bool:
        board = self._board
        return board.step < board.length if board.shows_playback else self._game.can_redo

    def move(self, moves: str) -> None:
        board, level = self._board, self._level
        if board.finished:
            self.say_it_is_solved()
            return
        played = rules.play(level, moves, board.position)
        if not played.moves:
            self._notices.announce(word("way_blocked"))
            return
        if self.is_away:
            self._take_over(board.made + played.moves)
        else:
            self._game.make(played.moves)
        self._moved()
        row, column = divmod(played.position.player, level.width)
        code = "pushed_to" if played.moves[-1] in "UDLR" else "moved_to"
        self._notices.announce(word(code, row=row + 1, column=column + 1))

    def say_it_is_solved(self) -> None:
        moves = self._board.made
        length = self._board.length_of(moves, rules.cost_of(self._level, moves))
        self._notices.say(word("solved_already", length=length))

    def box_at(self, point: Point) -> bool:
        return self._level.square(point) in self._board.position.boxes

    def holds(self, point: Point) -> bool:
        return self._level.square(point) == self.held

    def tap(self, point: Point) -> None:
        square = self._level.square(point)
        self._notices.clear()
        if self.box_at(point):
            self.held = None if square == self.held else square
        else:
            self._travel(self.held, square)

    def put_box_down(self) -> None:
        self.held = None

    def drag_box(self, first: Point, last: Point) -> None:
        level = self._level
        if self.box_at(last):
            self.tap(last)
        else:
            self._travel(level.square(first), level.square(last))

    def undo(self) -> None:
        board = self._board
        if board.shows_playback and board.step:
            board.go(board.step - 1)
        elif self.is_away:
            self.return_to_game()
        elif self._game.can_undo:
            leap = self._game.undo()
            self._moved()
            if leap and leap.left_solution_at is not None:
                self._playback.return_to(leap.after.made, leap.left_solution_at)

    def redo(self) -> None:
        if self._board.shows_playback:
            self._board.go(self._board.step + 1)
        elif self._game.can_redo:
            self._game.redo()
            self._moved()

    def restart(self) -> None:
        self.put_box_down()
        had_moves = bool(self._game.made)
        if not had_moves and not self._playback.shown:
            self._notices.say(word("at_start_already"))
            return
        if had_moves and self.is_away:  # It is not the player's game that they mean to give up.
            had_moves = False
            self._game.take_over(Line())
        self._playback.leave_board()
        self._playback.close()
        self._game.restart()
        self._notices.say(word("restarted") if had_moves else "")

    def go_to(self, step: int) -> None:
        """In the player's own line, whatever is on show."""
        self._game.go_to(step)
        self._moved()

    def take_up(self, line: Line) -> bool:
        """False if its moves do not fit this board, as in a damaged backup."""
        if not is_legal(self._level, line.moves):
            return False
        self._game.take_up(line)
        self._moved()
        return True

    def go_back_to(self, step: int) -> None:
        if self.is_away:
            self._take_over(self._board.made[:step])
        else:
            self._game.go_back_to(step)
        self._moved()

    def return_to_game(self) -> None:
        self._playback.leave_board()

    def switch_games(self) -> None:
        self._game.switch_lines()
        self._moved()

    def _take_move(self) -> None:
        self.put_box_down()
        self._route.cancel()

    def _finding_destinations(self) -> FindDestinations | None:
        if self.held is None:
            return None
        from app.jobs.solving import FindDestinations

        return FindDestinations(self._level, self._board.position, self.held)

    def _travel(self, box: Square | None, to: Square) -> None:
        from app.jobs.solving import FindRoute

        def found(moves: str | None) -> None:
            if moves is None:
                self._notices.complain(word("cannot_walk" if box is None else "cannot_push"))
            elif moves:
                self.move(moves)

        self.held, level = None, self._level
        job = FindRoute(level, self._board.position, to, box)
        self._route.start(job, found, quick=is_small(level))

    def _take_over(self, moves: str) -> None:
        left_at = len(self._playback.made) if self._playback.answer else None
        self._game.take_over(self._borrowing(moves), left_at)

    def _borrowing(self, moves: str) -> Line:
        """These moves as the player's line. Those that they did not make stay borrowed."""
        playback, line, answer = self._playback, self._game.line, self._playback.answer
        own = 0
        if moves.startswith(line.made):
            own = line.step
        elif answer and line.moves.startswith(answer.base):
            own = len(answer.base)
        if not line.is_own_work:
            own = min(own, line.borrowed or 0)
        borrowed = own if own < len(playback.made) else None
        return Line(moves, len(moves), borrowed, line.hints)

    def _moved(self) -> None:
        self._playback.leave_board()
        self._playback.keep_up_with(self._game.made)
        if self.won:
            self._game.win(self._game.line)
