"""A solution one push at a time, in words and as keys, for following it in another program."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate, groupby, islice, pairwise

from app.common.viewport import Viewport
from app.common.words import forget_on_load, listed, word
from solver.directions import BY_LETTER
from solver.drawing.thin_view import shown_steps
from solver.level import Level

from .board import GameBoard

PAGE = 300
_STEP = re.compile(r"[lurd]*([LURDNSEW])\1*|[lurd]+")


def split(moves: str, most: int | None = None) -> list[str]:
    """Each is a walk and the straight pushes that end it. In a maze, a straight stretch."""
    return [step[0] for step in islice(_STEP.finditer(moves), most)]


def spoken(step: str) -> str:
    def arrows(moves: str) -> str:
        runs = groupby(moves)
        return " ".join(f"{BY_LETTER[letter].arrow}{len(list(run))}" for letter, run in runs)

    walk = step.rstrip("UDLR")
    push = word("push", arrows=arrows(step[len(walk) :])) if walk != step else ""
    return listed([arrows(walk), push])


def push_in_words(step: str) -> str:
    """As in "down 4". In a maze, the straight stretch."""
    pushes = step.lstrip("lurd")
    return word(f"towards_{BY_LETTER[pushes[0]].name}", n=len(pushes))


class MoveSteps:
    """Its place is the playback's."""

    def __init__(self, board: GameBoard, viewport: Viewport) -> None:
        self._viewport = viewport
        self._board, self._playback, self._notices = board, board.playback, board.context.notices

    @property
    def instruction(self) -> str:
        if self.is_astray:
            return word("off_track")
        rest = self._rest
        return (
            word("step_push", push=push_in_words(rest))
            if rest.strip("lurd")
            else word("steps_done")
        )

    @property
    def count_label(self) -> str:
        total = len(_starts(self._moves)) - 1
        return word("step_number", at=min(self._number + 1, total), total=total)

    @property
    def unfolded(self) -> bool:
        return self._playback.lists

    @unfolded.setter
    def unfolded(self, unfolded: bool) -> None:
        self._playback.show_list(unfolded)
        if unfolded and self.is_astray:
            self.rejoin()

    @property
    def is_astray(self) -> bool:
        """Whether the board has left the solution's place, so that the list does not apply."""
        return self._playback.answer is not None and not self._board.on_track

    @property
    def first(self) -> int:
        """A long list is shown a page at a time. This is the page's first number."""
        return self._number // PAGE * PAGE + 1

    @property
    def items(self) -> list[str]:
        """The current one has only the moves that are still to be made."""
        if not self.unfolded:
            return []
        before = len(self._playback.base)
        items = _page(self._board.shown_level, before, self._moves, self.first - 1).copy()
        if rest := self._rest:
            items[self.current] = spoken(rest)
        return items

    @property
    def current(self) -> int:
        return self._number % PAGE

    @property
    def has_previous(self) -> bool:
        return self._playback.step > 0 or self.is_astray

    @property
    def has_next(self) -> bool:
        return self._playback.step < len(self._moves) or self.is_astray

    def pick(self, at: str) -> None:
        self._go(_starts(self._moves)[self.first - 1 + int(at)])

    def turn(self, direction: str) -> None:
        starts, step = _starts(self._moves), self._playback.step
        at = bisect_right(starts, step) if direction == "1" else bisect_right(starts, step - 1) - 1
        self._go(starts[max(0, min(at, len(starts) - 1))])

    def rejoin(self) -> None:
        self._go(self._playback.step)

    @property
    def _moves(self) -> str:
        """As the board is shown. A maze's may be very long, and are split only for its list."""
        is_wanted = self._playback.answer and (self.unfolded or self._board.kind.has_boxes)
        return self._viewport.moves_in_view(self._playback.moves) if is_wanted else ""

    @property
    def _rest(self) -> str:
        """What is left of the current step."""
        moves, step = self._moves, self._playback.step
        rest = moves[step : _starts(moves)[self._number + 1]] if step < len(moves) else ""
        return rest[: self._board.steps(len(rest), len(self._playback.base) + step)]

    @property
    def _number(self) -> int:
        return bisect_right(_starts(self._moves), self._playback.step) - 1

    def _go(self, step: int) -> None:
        self._playback.pause()
        self._board.go(step)
        self._notices.announce(spoken(self._rest))


@lru_cache(maxsize=1)
def _starts(moves: str) -> list[int]:
    return list(accumulate(map(len, split(moves)), initial=0))


@lru_cache(maxsize=1)
def _page(level: Level, before: int, moves: str, first: int) -> list[str]:
    starts = _starts(moves)[first : first + PAGE + 1]
    return [
        spoken(moves[start : start + shown_steps(level, end - start, before + start)])
        for start, end in pairwise(starts)
    ]


forget_on_load(_page.cache_clear)
