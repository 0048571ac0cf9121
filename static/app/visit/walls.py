"""Whether the open maze has thin walls. The choice is kept with the level, but is no edit."""

from __future__ import annotations

from app.state.context import Context
from solver.drawing.thin_view import has_thin_walls, shows_thin_walls


class Walls:
    def __init__(self, context: Context) -> None:
        self._session, self._library = context.session, context.library

    @property
    def can_be_thin(self) -> bool:
        return has_thin_walls(self._session.level)

    @property
    def are_thin(self) -> bool:
        return shows_thin_walls(self._session.level)

    @are_thin.setter
    def are_thin(self, are_thin: bool) -> None:
        session = self._session
        if self.can_be_thin and are_thin != self.are_thin:
            self._library.amend_level(session.ref, blocks=not are_thin)
            session.take_details(session.entry | {"blocks": not are_thin})
