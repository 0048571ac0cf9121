"""Owns what is on show, a solution or a search, and the place in it. It never touches the game."""

from __future__ import annotations

import time
from typing import NamedTuple

from app.common.positions import is_legal, solves
from app.jobs.scope import Scope
from app.store import schema
from app.store.schema import Data

from .context import Context
from .session import Arrival
from .solutions import Origin, Solution, Solutions


class Place(NamedTuple):
    solution: Solution | None = None
    step: int = 0
    """Counted from the solution's own start."""
    on_board: bool = False
    """Whether the board shows this place instead of the player's game."""
    finishes: bool = False
    """A friend's position, or an answer with a fault, is shown too but solves nothing."""
    was_used: bool = False
    """Whether the person chose it, or has moved in it."""


class SearchPlace(NamedTuple):
    setting: str
    step: int
    mode_scope: Scope
    """The place counts only until the mode is left."""


class Playback:
    def __init__(self, context: Context) -> None:
        self._records, self._session = context.records, context.session
        self._level, self._key = context.session.level, context.session.key
        self._own = Place()
        self._guest: Place | None = None
        """A link's position or a faulty answer. It stands in front of the rest, unstored."""
        self.offered: Solution | None = None
        """A link's solution, which waits to be asked for."""
        self.lists = False
        """Whether the arrow list is unfolded."""
        self._search: SearchPlace | None = None
        self._plays_in: Scope | None = None
        self._saved: object = None
        self._load()
        self._take_link(context.solutions)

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
    def base(self) -> str:
        """The moves that lead to the solution's start."""
        return self.shown.base if self.shown else ""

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
    def is_in_use(self) -> bool:
        """From then on, nothing but the person replaces what is on show."""
        return self.shown is not None and (self._place.was_used or self.lists)

    @property
    def playing(self) -> bool:
        """A replay ends with the mode in which it began."""
        return self._plays_in is not None and not self._plays_in.is_closed

    @property
    def search(self) -> tuple[str, int] | None:
        """The setting of a search that is watched, and the step in it. None at its end."""
        place = self._search
        return (place.setting, place.step) if place and not place.mode_scope.is_closed else None

    @property
    def shows_guest(self) -> bool:
        return self.shown is not None and self.shown.origin is Origin.LINK and not self.answer

    @property
    def linked(self) -> tuple[str, int]:
        """The moves and the step that the address still carries."""
        link = self._session.link
        if not link:
            return "", 0
        goes_on_from_link = self.on_board and self.shown and self.shown.base == link.moves
        is_carried = self.shows_guest or self.offered or goes_on_from_link
        return (link.moves, link.step) if is_carried else ("", 0)

    def show(self, solution: Solution, on_board: bool = False, was_chosen: bool = False) -> None:
        self._own = Place(solution, on_board=on_board, finishes=True, was_used=was_chosen)
        self._guest = None
        self.pause()

    def show_unfinished(self, moves: Solution) -> None:
        """At their end, and in front of the answer that is on show."""
        self._guest = Place(moves, len(moves.moves), on_board=True, was_used=True)
        self.pause()

    def note_proof(self, optimal: str | None) -> None:
        """The answer on show has been found again, and perhaps proven shortest."""
        if answer := self._own.solution:
            self._own = self._own._replace(solution=answer._replace(optimal=optimal))

    def go(self, step: int) -> None:
        step = max(0, min(step, len(self.moves)))
        if self._guest:
            self._guest = self._guest._replace(step=step)
        elif self.shown:
            self._own = self._own._replace(step=step, on_board=True, was_used=True)

    def play(self) -> None:
        self._plays_in = self._session.mode_scope

    def pause(self) -> None:
        self._plays_in = None

    def show_list(self, lists: bool) -> None:
        self.lists = lists

    def step_in(self, setting: str, length: int) -> int:
        """The place in a search. One that has not been moved in stands at its end."""
        return min(self.search[1], length) if self.search and self.search[0] == setting else length

    def go_in(self, setting: str, step: int) -> None:
        self._search = SearchPlace(setting, step, self._session.mode_scope)

    def leave_search(self) -> None:
        self._search = None

    def return_to(self, line: str, made: int) -> None:
        """Back to where the player took over, if that solution is still on show."""
        if (shown := self.shown) and made >= len(shown.base) and shown.whole[:made] == line[:made]:
            self.go(made - len(shown.base))

    def keep_up_with(self, made: str) -> None:
        """A player who makes the solution's moves moves the place. One who strays leaves it."""
        if (shown := self.answer) and len(made) >= len(shown.base) and shown.whole.startswith(made):
            self._own = self._own._replace(step=len(made) - len(shown.base), was_used=True)

    def leave_board(self) -> None:
        self._own, self._guest = self._own._replace(on_board=False), None
        self.pause()

    def close(self) -> None:
        """A link's position stays on the board when the answer from there is put away."""
        link, shown = self._session.link, self.shown
        returns_to_link = link and link.moves and self.on_board and self.answer
        self._own, self._guest = Place(), None
        self.pause()
        if returns_to_link and link and shown and shown.base == link.moves:
            self.show_unfinished(Solution.of(self._level, Origin.LINK, link.moves))

    def save(self) -> None:
        state = self._state
        if self.playing or state == self._saved:
            return
        self._saved = state
        solution, places = self._own.solution, self._places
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
        self._records.put(f"playback/{self._key}", joined)

    @property
    def _place(self) -> Place:
        return self._guest or self._own

    @property
    def _state(self) -> object:
        return self._session.tab, self._own, self.lists, self.search

    @property
    def _places(self) -> Data:
        places: Data = (self._records.get(f"playback/{self._key}") or {}).get("places", {})
        return places

    def _load(self) -> None:
        """A reload brings back all that was on show. A link or a picture shows just its board."""
        session, places = self._session, self._places
        has_returned = session.arrival is Arrival.RETURNED
        if has_returned and session.tab in places:
            self._restore(places[session.tab])
            self._saved = self._state
        elif places and not session.link and session.arrival is not Arrival.AFRESH:
            latest = max(places.values(), key=lambda place: place["time"])
            if _is_under_way(latest):
                on_board = latest["on_board"] and not has_returned
                self._restore(latest | {"on_board": on_board, "search": ("", 0)})

    def _restore(self, place: Data) -> None:
        setting, search_step = place["search"]
        if setting:
            self.go_in(setting, search_step)
        if not place["solution"]:
            return
        solution = Solution.from_data(place["solution"])
        if is_legal(self._level, solution.whole) and solves(self._level, solution.whole):
            step = max(0, min(place["step"], len(solution.moves)))
            self._own = Place(solution, step, place["on_board"], finishes=True, was_used=step > 0)
            self.lists = place["lists"]

    def _take_link(self, solutions: Solutions) -> None:
        if not (link := self._session.link) or not link.moves:
            return
        carried = Solution.of(self._level, Origin.LINK, link.moves)
        if solves(self._level, link.moves):
            self.offered = carried
            solutions.add(self._key, carried)
        elif not self.linked[0]:  # Else an answer from that position has been restored.
            self.show_unfinished(carried)


def _is_under_way(place: Data) -> bool:
    solution = place["solution"]
    has_begun = place["step"] or place["lists"]
    return bool(solution and has_begun and place["step"] < len(solution["moves"]))
