"""A scope is a lifetime: of the tab, a visit, a board, a mode or a dialog.

A part asks its scope for jobs and reactions. When the scope closes they all end, and the part is
dropped. So no part resets itself, and no reply can arrive for something that is gone.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from .job import Failure, Job, Reply, Update
from .pool import Pool
from .slot import Query, Slot
from .team import Team

Part = TypeVar("Part")
Arguments = ParamSpec("Arguments")


class Scope:
    def __init__(self, pool: Pool, failed: Callable[[Failure], None]) -> None:
        self._pool, self._failed = pool, failed
        self._parts: dict[object, Any] = {}
        self._reactions: list[Callable[[], object]] = []
        self._endings: list[Callable[[], object]] = []
        self._children: list[Scope] = []
        self.is_closed = False

    def child(self) -> Scope:
        """It closes with this one, if not before."""
        child = Scope(self._pool, self._failed)
        self._children = [it for it in self._children if not it.is_closed] + [child]
        return child

    def part(
        self, build: Callable[Arguments, Part], *given: Arguments.args, **named: Arguments.kwargs
    ) -> Part:
        """This scope's one part of a kind. It is built when it is first asked for."""
        if build not in self._parts:
            self._parts[build] = build(*given, **named)
        part: Part = self._parts[build]
        return part

    def slot(self, failed: Callable[[Failure], None] | None = None) -> Slot:
        slot = Slot(self._pool, failed or self._failed)
        self.on_close(slot.cancel)
        return slot

    def team(self) -> Team:
        team = Team(self._pool, self._failed)
        self.on_close(team.cancel)
        return team

    def query(
        self,
        make_job: Callable[[], Job[Update, Reply] | None],
        quiet: bool = False,
        quick: bool = False,
    ) -> Query[Update, Reply]:
        """`make_job` is called after every event. A `quiet` query's failure is not announced."""
        query: Query[Update, Reply] = Query(self._pool, _ignore if quiet else self._failed, quick)
        self.on_update(lambda: query.ask(make_job()))
        self.on_close(query.forget)
        return query

    def on_update(self, react: Callable[[], object]) -> None:
        """After every event, in the order in which they were added."""
        self._reactions.append(react)

    def on_change(self, value: Callable[[], object], react: Callable[[], object]) -> None:
        """After every event that has changed the value."""
        last = value()

        def compare() -> None:
            nonlocal last
            if (now := value()) != last:
                last = now
                react()

        self.on_update(compare)

    def on_close(self, end: Callable[[], object]) -> None:
        self._endings.append(end)

    def update(self) -> None:
        for react in self._reactions:
            if not self.is_closed:  # A reaction may have closed it.
                react()
        for child in self._children:
            child.update()

    def close(self) -> None:
        if self.is_closed:
            return
        self.is_closed = True
        for child in self._children:
            child.close()
        for end in self._endings:
            end()


def _ignore(failure: Failure) -> None:
    pass
