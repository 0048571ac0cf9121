"""Keys, taps, swipes and tracing in a maze."""

from __future__ import annotations

from collections.abc import Callable

from app.common import drawing, rooms
from app.common.controls import Controls, Gesture
from app.common.keys import DIRECTION_KEYS, key_for
from app.common.words import word
from app.visit.visit import Visit
from solver.directions import BY_LETTER
from solver.drawing.thin_view import is_room
from solver.level import GOAL, PLAYER, Point

from . import corridors
from .next_maze import NextMaze
from .player import Player

GRIP = 24
"""In CSS pixels: how near to the trail's head a finger takes hold of it."""
REACH, MOST_REACH = 4, 16
"""In squares: how far a finger may be ahead of its trail. On tiny squares it is two grips."""


class MazeControls(Controls):
    """All that is the same in any game is left to `common`."""

    def __init__(
        self,
        visit: Visit,
        player: Player,
        next_maze: NextMaze,
        common: Controls,
        skip_motion: Callable[[], None],
    ) -> None:
        self._board, self._level = visit.board, visit.board.level
        self._walls, self._viewport = visit.walls, visit.viewport
        self._notices = visit.context.notices
        self._player, self._next_maze, self._common = player, next_maze, common
        self._skip_motion = skip_motion

    @property
    def can_undo(self) -> bool:
        return self._common.can_undo

    @property
    def can_redo(self) -> bool:
        return self._common.can_redo

    def undo(self) -> None:
        self._by_rooms(self._common.undo)

    def redo(self) -> None:
        self._by_rooms(self._common.redo)

    def gesture(self, point: Point, touch: bool) -> Gesture:
        grip = max(self._grip if touch else self._grip // 3, 1 if self._walls.are_thin else 0)
        head = self._head
        if max(abs(point[0] - head[0]), abs(point[1] - head[1])) <= grip:
            return _Trace(self, point)
        return _TapOrSwipe(self, point, touch)

    def gesture_beside_board(self, point: Point) -> Gesture:
        """A gap is at the board's very edge, so a finger that aims at it may land beyond."""
        gesture = self.gesture(point, touch=True)
        return gesture if isinstance(gesture, _Trace) else _TapOrSwipe(self, None, touch=True)

    def key(self, key: str, shift: bool) -> bool:
        if key in DIRECTION_KEYS and shift:
            self.swipe(DIRECTION_KEYS[key].letter)
        elif key in DIRECTION_KEYS:
            self._step(DIRECTION_KEYS[key].letter)
        elif key in ("z", "backspace"):
            self.undo()
        elif key == "y":
            self.redo()
        elif key == "enter" and self._player.won and self._next_maze.is_offered:
            self._next_maze.make()
        else:
            return self._common.key(key, shift)
        return True

    def swipe(self, letter: str) -> None:
        # A blocked move is still passed on, as the player is told of it.
        self._player.move(corridors.run_to_fork(self._level, self._head, letter) or letter)

    def tap(self, point: Point) -> None:
        moves = corridors.in_sight(self._level, self._head, self._aim(point))
        self._notices.clear()
        if self._board.finished:
            self._player.say_it_is_solved()
        elif moves is None:
            self._notices.say(word("out_of_sight"))
        elif moves:
            self._player.move(moves)

    def trace(self, first: Point, last: Point) -> None:
        """The trail follows a finger that has moved so, as far as the walls let it."""
        if self._board.finished:
            return
        head, moves = self._head, ""
        reach = max(REACH, min(2 * self._grip, MOST_REACH))
        for point in drawing.line(first, last):
            target = self._aim(drawing.nearest(self._level, point), head)
            if abs(target[0] - head[0]) + abs(target[1] - head[1]) > reach:
                continue
            for move in corridors.straight_on(self._level, head, target) or "":
                kept, onward = corridors.traced(moves, move)
                moves = moves[:kept] + onward
                head = head[0] + BY_LETTER[move].down, head[1] + BY_LETTER[move].right
            if self._level.cells[self._level.square(head)] & GOAL:
                break
        kept, onward = corridors.traced(self._board.made, moves)
        if kept < len(self._board.made):
            self._player.go_back_to(kept)
        if onward:
            self._player.move(onward)
        self._skip_motion()

    @property
    def _grip(self) -> int:
        return round(GRIP * self._viewport.ratio / self._viewport.size)

    @property
    def _head(self) -> Point:
        return divmod(self._board.position.player, self._level.width)

    def _aim(self, point: Point, head: Point | None = None) -> Point:
        """With thin walls, a finger on a line means an end that is there, or the nearer room."""
        level = self._level
        if not self._walls.are_thin or level.cells[level.square(point)] & (PLAYER | GOAL):
            return point
        return rooms.nearest_room(level, point, head or self._head)

    def _step(self, letter: str) -> None:
        level, way = self._level, BY_LETTER[letter]
        row, column = ahead = self._head[0] + way.down, self._head[1] + way.right
        is_door = row % 2 != column % 2 and ahead == drawing.nearest(level, ahead)
        passes = self._walls.are_thin and is_door and not level.cells[level.square(ahead)] & GOAL
        self._player.move(letter + letter if passes else letter)

    def _by_rooms(self, step: Callable[[], None]) -> None:
        """A stored game and a solution go square by square, and would stop in a door."""
        step()
        square = self._board.position.player
        is_end = self._level.cells[square] & (PLAYER | GOAL)
        if self._walls.are_thin and not is_room(self._level, square) and not is_end:
            step()


class _TapOrSwipe(Gesture):
    def __init__(self, controls: MazeControls, first: Point | None, touch: bool) -> None:
        self._controls, self._first = controls, first
        self.pans_when_zoomed = not touch

    def release(self, point: Point, swipe: str) -> None:
        if swipe:
            self._controls.swipe(swipe)
        elif self._first:
            self._controls.tap(self._first)


class _Trace(Gesture):
    def __init__(self, controls: MazeControls, first: Point) -> None:
        self._controls, self._last = controls, first
        self._has_moved = False

    def drag(self, point: Point, travelled: bool) -> None:
        if point != self._last:
            self._controls.trace(self._last, point)
            self._last, self._has_moved = point, True

    def release(self, point: Point, swipe: str) -> None:
        if self._has_moved:
            return
        if swipe:  # It was too short to leave its square.
            self._controls.key(key_for(swipe), shift=False)
        else:
            self._controls.tap(point)
