"""Owns the player's own line on a board, and their bests. Only `Player` changes it.

Each tab stores its own line, and a line that gives way to someone else's moves is set aside, so
no game is written over.
"""

from __future__ import annotations

import time
from functools import lru_cache

from app.common.positions import is_legal, solves
from app.store import schema
from app.store.schema import Data

from .bookmarks import Bookmarks
from .context import Context
from .line import Leap, Line, Trail
from .progress import NO_GAME, best_of
from .session import Arrival
from .solutions import Origin, Solution

MOST_REPLACED = 3

_is_legal, _solves = lru_cache(schema.MOST_LINES)(is_legal), lru_cache(schema.MOST_LINES)(solves)


class Game:
    def __init__(self, context: Context) -> None:
        self._records, self._session = context.records, context.session
        self._solutions = context.solutions
        self._level, self._key = context.session.level, context.session.key
        self._trail = Trail(Line())
        self._inherited: Line | None = None
        """The stored line that this one goes on from, until the first move."""
        self._saved = Line()
        self._own_time: float | None = None
        """When this tab's line was stored. Another time there means that a duplicate plays too."""
        self._replaced: list[Line] = []
        self._load()

    @property
    def line(self) -> Line:
        return self._trail.line

    @property
    def made(self) -> str:
        return self.line.made

    @property
    def can_undo(self) -> bool:
        return self._trail.can_undo

    @property
    def can_redo(self) -> bool:
        return self._trail.can_redo

    @property
    def best(self) -> Solution | None:
        return best_of(self._records, self._key)

    @property
    def other_line(self) -> Line | None:
        """The latest unfinished game on this board that is no part of this one."""
        level = self._level
        for name in self._open_lines:
            line = self._stored(name)
            if name == self._session.tab or self.line.moves.startswith(line.made):
                continue
            if _is_legal(level, line.moves) and not _solves(level, line.made):
                return line
        return None

    @property
    def bookmarks(self) -> Bookmarks:
        return Bookmarks(self._records, self._session.entry)

    @property
    def replaced(self) -> list[Line]:
        """Lines that other moves have taken the place of, and no bookmark has. The latest first."""
        return [it for it in self._replaced if self._would_be_missed(it)]

    def make(self, moves: str) -> None:
        """Legal moves, as one step."""
        line = self.line.extended(moves)
        if len(moves) > 1:
            self._trail.leap_to(line)
        else:
            self._trail.step_to(line)
        self._save()

    def go_to(self, step: int) -> None:
        """Along the line, as so many times Undo or Redo would."""
        if (line := self.line.at(step)) != self.line:
            self._trail.step_to(line)
            self._save()

    def take_up(self, line: Line) -> None:
        """A bookmark's line or the like, as one step for Undo."""
        line = line.continued_by(self.line)._replace(hints=max(line.hints, self.line.hints))
        if line != self.line:
            self._trail.leap_to(line)
            self._save()

    def go_back_to(self, step: int) -> None:
        if step < self.line.step:
            self._trail.leap_to(self.line.at(step))
            self._save()

    def restart(self) -> None:
        if self.line.step:
            self._trail.leap_to(self.line._replace(step=0, hints=0))
            self._save()

    def count_hint(self) -> None:
        self._trail.line = self.line._replace(hints=self.line.hints + 1)
        self._save()

    def take_over(self, line: Line, left_solution_at: int | None = None) -> None:
        before = self.line
        self._trail.leap_to(line, left_solution_at)
        self._save(aside=before, aside_time=time.time() - 1)

    def switch_lines(self) -> None:
        """The line that is left goes to the end of the queue, so that each gets its turn."""
        if other := self.other_line:
            before, oldest = self.line, min(it["time"] for it in self._record["lines"].values())
            self._trail.leap_to(other)
            self._save(aside=before, aside_time=oldest - 1)

    def undo(self) -> Leap | None:
        leap = self._trail.undo()
        self._save()
        return leap

    def redo(self) -> None:
        before = self.line
        self._trail.redo()
        self._save(aside=before, aside_time=time.time() - 1)

    def win(self, line: Line) -> None:
        """With a line whose moves up to its step solve the level."""
        solution = Solution.of(self._level, Origin.PLAYED, line.made)
        best = [solution.to_data()] if line.is_own_work else []
        self._add(NO_GAME | {"best": best, "solved": True})
        if not line.is_own_work:
            self._solutions.add(self._key, solution._replace(origin=Origin.HELPED))

    def _load(self) -> None:
        """The tab's own line, or else the latest. A finished game shows only on coming back."""
        session, lines = self._session, self._record["lines"]
        has_returned = session.arrival is Arrival.RETURNED
        own = lines.get(session.tab)
        self._own_time = own["time"] if own else None
        goes_on = own and (has_returned or not self._is_superseded(session.tab))
        name = session.tab if goes_on else next(iter(self._open_lines), None)
        if name is None:
            return
        line = self._inherited = self._stored(name)
        self._replaced = [Line.from_data(it) for it in lines[name].get("replaced", ())]
        if not _is_legal(self._level, line.moves):
            return
        if line.step and not has_returned and _solves(self._level, line.made):
            return
        self._trail = Trail(line, lines[name].get("went_back_from", 0))
        self._saved = line
        if session.arrival is Arrival.AFRESH and line.step:
            self.take_over(Line())

    @property
    def _record(self) -> Data:
        return self._records.get(f"game/{self._key}") or NO_GAME

    @property
    def _open_lines(self) -> list[str]:
        """Those that no other line goes on from. The latest first."""
        lines = self._record["lines"]
        names = (name for name in lines if not lines[name]["continued"])
        return sorted(names, key=lambda name: -lines[name]["time"])

    def _is_superseded(self, name: str) -> bool:
        """Whether another tab has played on from all of this line."""
        made, later = self._stored(name).made, map(self._stored, self._open_lines)
        return name not in self._open_lines and any(it.made.startswith(made) for it in later)

    def _stored(self, name: str) -> Line:
        return Line.from_data(self._record["lines"][name])

    def _would_be_missed(self, line: Line) -> bool:
        """A few steps without a push are not worth an offer."""
        return bool(line.beyond(self.line).strip("lurd")) and not self.bookmarks.holds(line)

    def _note_replaced(self, line: Line) -> None:
        """The latest is kept, and the longest losses: small slips must not push out a large one."""
        if not self._would_be_missed(line):
            return
        if any(it.moves.startswith(line.moves) for it in self._replaced):
            return
        earlier = [it for it in self.replaced if it.beyond(line)]
        if len(earlier) >= MOST_REPLACED:
            earlier.remove(min(reversed(earlier), key=lambda it: len(it.beyond(self.line))))
        self._replaced = [line.at(len(line.moves)), *earlier]

    def _save(self, aside: Line | None = None, aside_time: float = 0) -> None:
        session, lines = self._session, self._record["lines"]
        if session.tab in lines and lines[session.tab]["time"] != self._own_time:
            session.take_tab_name(schema.new_id())
        continued = {
            name: lines[name] | {"continued": True}
            for name in self._open_lines
            if self._stored(name) in (self.line, self._inherited if self.line.step else None)
        }
        self._own_time = max([time.time(), *(line["time"] + 0.001 for line in lines.values())])
        own = _to_data(self.line, self._own_time)
        if step := self._trail.went_back_from:
            own["went_back_from"] = step
        self._note_replaced(self._saved)
        self._saved = self.line
        if self._replaced:
            own["replaced"] = [it._asdict() for it in self._replaced]
        changed = continued | {session.tab: own}
        if aside and not self.line.moves.startswith(aside.made):
            changed[schema.new_id()] = _to_data(aside, aside_time)
        self._inherited = None
        self._add(NO_GAME | {"lines": changed})

    def _add(self, changes: Data) -> None:
        self._records.put(f"game/{self._key}", schema.merge_games(self._record, changes))


def _to_data(line: Line, when: float) -> Data:
    return line._asdict() | {"time": when, "continued": False}
