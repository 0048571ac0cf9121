"""Owns what is on show, a solution or a search, and the place in it. It never touches the game."""

from __future__ import annotations

import time
from typing import NamedTuple

from ..common.kinds import DRAW, PLAY, WATCH
from ..common.positions import is_legal, solves
from ..store import schema
from ..store.records import Records
from ..store.schema import Data
from .session import Arrival, Session
from .solutions import Origin, Solution, Solutions


class Place(NamedTuple):
    solution: Solution | None = None
    step: int = 0
    """Counted from the solution's own start."""
    on_board: bool = False
    """Whether the board shows this place instead of the player's game."""
    finishes: bool = False
    """A friend's position, or an answer with a fault, is shown too but solves nothing."""


class Playback:
    def __init__(self, records: Records, session: Session, solutions: Solutions) -> None:
        self._records, self._session, self._solutions = records, session, solutions
        self._own = Place()
        self._guest: Place | None = None
        """A link's position or a faulty answer. It stands in front of the rest, unstored."""
        self.offered: Solution | None = None
        """A link's solution, which waits to be asked for."""
        self.lists = False
        """Whether the arrow list is unfolded."""
        self.search: tuple[str, int] | None = None
        """The setting of a search that is watched, and the step in it. None at its end."""
        self.playing = False
        self._loaded, self._mode = (0, ""), ""
        self._saved: object = None

    @property
    def shown(self) -> Solution | None:
        return self._place.solution

    @property
    def answer(self) -> Solution | None:
        """What is on show, if it solves the level."""
        return self.shown if self._place.finishes else None

    @property
    def moves(self) -> str:
        return self.shown.moves if self.shown else ""

    @property
    def whole(self) -> str:
        return self.shown.whole if self.shown else ""

    @property
    def step(self) -> int:
        return self._place.step

    @property
    def made(self) -> str:
        return self.shown.base + self.shown.moves[: self.step] if self.shown else ""

    @property
    def on_board(self) -> bool:
        return self._place.on_board

    @property
    def shows_guest(self) -> bool:
        return self.shown is not None and self.shown.origin is Origin.LINK and not self.answer

    @property
    def linked(self) -> tuple[str, int]:
        """The moves and the step that the address still carries."""
        link = self._session.link
        return (link.moves, link.step) if link and (self.shows_guest or self.offered) else ("", 0)

    def show(
        self, solution: Solution, step: int = 0, on_board: bool = False, finishes: bool = True
    ) -> None:
        place = Place(solution, step, on_board, finishes)
        self._own, self._guest = (place, None) if finishes else (self._own, place)
        self.playing = False

    def go(self, step: int) -> None:
        if self.shown:
            self._place = self._place._replace(
                step=max(0, min(step, len(self.moves))), on_board=True
            )

    def step_in(self, setting: str, length: int) -> int:
        """The place in a search. One that has not been moved in stands at its end."""
        return min(self.search[1], length) if self.search and self.search[0] == setting else length

    def go_in(self, setting: str, step: int, length: int) -> None:
        self.search = (setting, step) if step < length else None

    def return_to(self, line: str, made: int) -> None:
        """Back to where the player took over, if that solution is still on show."""
        if (shown := self.shown) and made >= len(shown.base) and shown.whole[:made] == line[:made]:
            self.go(made - len(shown.base))

    def keep_up_with(self, made: str) -> None:
        """A player who makes the solution's moves moves the place. One who strays leaves it."""
        if (shown := self.answer) and len(made) >= len(shown.base) and shown.whole.startswith(made):
            self._own = self._own._replace(step=len(made) - len(shown.base))

    def leave_board(self) -> None:
        self._own = self._own._replace(on_board=False)
        self._guest, self.playing = None, False

    def close(self) -> None:
        self._own, self._guest, self.playing = Place(), None, False

    def follow(self) -> None:
        session = self._session
        if self._loaded != (session.visit, session.key):
            self._loaded = session.visit, session.key
            self._load()
            self._take_link()
        if self._mode != session.mode:
            # A replay that itself turned Draw into Play goes on.
            self._mode, self.playing = session.mode, self.playing and self._begins_replay
            self.search = self.search if session.mode == WATCH else None

    def save(self) -> None:
        state = self._state
        if self.playing or state == self._saved:
            return
        self._saved, solution = state, self._own.solution
        places = self._places
        if not (solution or self.search or places):
            return
        place = {
            "solution": solution.to_data() if solution else None,
            "step": self._own.step,
            "on_board": self._own.on_board,
            "lists": self.lists,
            "search": list(self.search or ("", 0)),
            "time": max([time.time(), *(it["time"] + 0.001 for it in places.values())]),
        }
        joined = schema.merge_playbacks({"places": places}, {"places": {self._session.tab: place}})
        self._records.put(f"playback/{self._session.key}", joined)

    @property
    def _place(self) -> Place:
        return self._guest or self._own

    @_place.setter
    def _place(self, place: Place) -> None:
        if self._guest:
            self._guest = place
        else:
            self._own = place

    @property
    def _begins_replay(self) -> bool:
        return (self._mode, self._session.mode) == (DRAW, PLAY) and self.on_board

    @property
    def _state(self) -> object:
        return self._session.tab, self._own, self.lists, self.search

    @property
    def _places(self) -> Data:
        places: Data = (self._records.get(f"playback/{self._session.key}") or {}).get("places", {})
        return places

    def _load(self) -> None:
        """A reload brings back all that was on show; any other visit only what is under way."""
        session, places = self._session, self._places
        returned = session.arrival is Arrival.RETURNED and session.tab in places
        data = max(places.values(), key=lambda place: place["time"], default=None)
        data = places[session.tab] if returned else data
        self.close()
        setting, search_step = data["search"] if data and returned else ("", 0)
        self.search = (setting, search_step) if setting else None
        if data and data["solution"]:
            solution = Solution.from_data(data["solution"])
            step = max(0, min(data["step"], len(solution.moves)))
            under_way = step < len(solution.moves) and (step or data["lists"])
            level, whole = session.level, solution.whole
            if (returned or under_way) and is_legal(level, whole) and solves(level, whole):
                is_another_tabs = session.arrival is Arrival.RETURNED and not returned
                self.show(solution, step, data["on_board"] and not is_another_tabs)
                self.lists = data["lists"]
        self._saved = self._state if returned else None

    def _take_link(self) -> None:
        session, self.offered = self._session, None
        if not (link := session.link) or not link.moves:
            return
        carried = Solution.of(session.level, Origin.LINK, link.moves)
        if solves(session.level, link.moves):
            self.offered = carried
            self._solutions.add(session.key, carried)
        else:
            self._guest = Place(carried, len(link.moves), on_board=True)
