"""The player's input: steps, taps that walk or push, Undo, and the finish."""

from __future__ import annotations

from app.jobs.pool import Pool
from app.jobs.slot import Query, Slot
from app.jobs.solving import FindDestinations, FindRoute, is_small
from solver import rules
from solver.level import Point, Square

from ...common.notices import Notices
from ...common.words import word
from ...state.game import Game
from ...state.line import Line
from ...state.playback import Playback
from ...state.session import Session
from ...state.solutions import Origin, Solutions
from ...visit.board import Board


class Player:
    def __init__(
        self,
        pool: Pool,
        notices: Notices,
        session: Session,
        game: Game,
        solutions: Solutions,
        playback: Playback,
        board: Board,
    ) -> None:
        self._notices, self._session, self._game = notices, session, game
        self._solutions, self._playback, self._board = solutions, playback, board
        self._route = Slot(pool, notices.report)
        self._destinations: Query[None, set[Square]] = Query(pool, notices.report)
        self.held: Square | None = None
        """The box that was tapped, and waits to be told where to go."""
        self._situation: object = None

    @property
    def won(self) -> bool:
        board = self._board
        return board.is_played and board.finished and not board.shows_playback

    @property
    def destinations(self) -> set[Square] | None:
        """Of the held box. None until they are known."""
        return self._destinations.reply

    @property
    def is_away(self) -> bool:
        """Whether the board shows someone else's moves in place of the player's."""
        return self._board.shows_playback and self._board.made != self._game.made

    @property
    def own_game(self) -> str:
        """The way back from someone else's moves. From a solution, with no game, Restart is."""
        if not self.is_away:
            return ""
        if made := len(self._game.made):
            return word("own_game", n=made)
        return "" if self._playback.answer else word("own_game_start")

    @property
    def other_game(self) -> str:
        line = None if self.is_away else self._game.other_line
        return word("other_game_here", n=line.step) if line else ""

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
        board, level = self._board, self._session.level
        if not board.is_played:
            return
        if board.finished:
            self.say_it_is_solved()
            return
        played = rules.play(level, moves, board.position)
        if not played.moves:
            self._notices.announcement = word("way_blocked")
            return
        if self.is_away:
            self._take_over(board.made + played.moves)
        else:
            self._game.make(played.moves)
        self._moved()
        row, column = divmod(played.position.player, level.width)
        code = "pushed_to" if played.moves[-1] in "UDLR" else "moved_to"
        self._notices.announcement = word(code, row=row + 1, column=column + 1)

    def say_it_is_solved(self) -> None:
        moves = self._board.made
        length = self._session.kind.length_of(moves, rules.cost_of(self._session.level, moves))
        self._notices.say(word("solved_already", length=length))

    def box_at(self, point: Point) -> bool:
        return self._session.level.square(point) in self._board.position.boxes

    def tap(self, point: Point) -> None:
        square = self._session.level.square(point)
        self._notices.clear()
        if self.box_at(point):
            self.held = None if square == self.held else square
        else:
            self._travel(self.held, square)

    def put_box_down(self) -> None:
        self.held = None

    def drag_box(self, first: Point, last: Point) -> None:
        level = self._session.level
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
        self._playback.close()
        self._game.go_back_to(0)
        self._notices.say(word("restarted") if had_moves else "")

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

    def follow(self) -> None:
        session = self._session
        situation = session.visit, session.key, session.mode, self._board.made
        if situation != self._situation:
            self._situation, self.held = situation, None
            self._route.cancel()
        level, box = session.level, self.held
        job = None if box is None else FindDestinations(level, self._board.position, box)
        self._destinations.keep_asking(job, is_small(level))

    def _travel(self, box: Square | None, to: Square) -> None:
        def found(moves: str | None) -> None:
            if moves is None:
                self._notices.complain(word("cannot_walk" if box is None else "cannot_push"))
            elif moves:
                self.move(moves)

        self.held, level = None, self._session.level
        job = FindRoute(level, self._board.position, to, box)
        self._route.start(job, found, quick=is_small(level))

    def _take_over(self, moves: str) -> None:
        """The line becomes the player's, but the moves that they did not make stay borrowed."""
        playback, line, answer = self._playback, self._game.line, self._playback.answer
        own = line.step if moves.startswith(line.made) else len(answer.base) if answer else 0
        if not line.is_own_work:
            own = min(own, line.borrowed or 0)
        borrowed = own if own < len(playback.made) else None
        left_at = len(playback.made) if answer else None
        self._game.take_over(Line(moves, len(moves), borrowed), left_at)

    def _moved(self) -> None:
        self._playback.leave_board()
        self._playback.keep_up_with(self._game.made)
        if self.won:
            solution = self._game.win()
            if not self._game.line.is_own_work:
                self._solutions.add(self._session.key, solution._replace(origin=Origin.HELPED))
