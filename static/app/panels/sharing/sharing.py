"""Share: the link to what is on the board now."""

from __future__ import annotations

from solver.formats.link import Link

from ...common.host import Host
from ...common.notices import Notices
from ...common.words import sentences, word
from ...modes.mode import Modes
from ...modes.play.scores import Scores
from ...state.playback import Playback
from ...state.session import Session
from ...visit.board import Board
from ..address import fragment_for


class Sharing:
    def __init__(
        self,
        host: Host,
        notices: Notices,
        session: Session,
        playback: Playback,
        board: Board,
        scores: Scores,
        modes: Modes,
    ) -> None:
        self._host, self._notices, self._session = host, notices, session
        self._playback, self._board, self._scores = playback, board, scores
        self._modes = modes
        self._shown_in_visit: int | None = None
        self._wanted = "level"
        self._challenged: Link | None = None

    @property
    def visible(self) -> bool:
        return self._shown_in_visit == self._session.visit

    @property
    def carries(self) -> str:
        """One of "level", "position", "solution" and "challenge"."""
        return self._wanted if self._wanted in self._links else "level"

    @carries.setter
    def carries(self, carries: str) -> None:
        self._wanted = carries
        self.copy()

    @property
    def has_position(self) -> bool:
        return "position" in self._links

    @property
    def has_solution(self) -> bool:
        return "solution" in self._links

    @property
    def has_challenge(self) -> bool:
        return "challenge" in self._links

    @property
    def has_choice(self) -> bool:
        return len(self._links) > 1

    @property
    def address(self) -> str:
        return self._address_of(self._links[self.carries]) if self.visible else ""

    @property
    def challenge_address(self) -> str:
        """On show once it has been asked for, in case the clipboard was refused."""
        return self._address_of(self._challenge) if self._challenged == self._challenge else ""

    def share(self) -> None:
        if not self.visible:
            self._shown_in_visit, self._wanted = self._session.visit, "level"
        self.send(self.address, self._session.level.title)

    def challenge(self) -> None:
        self._challenged = self._challenge
        self.send(self.challenge_address, self._session.level.title)

    def hide(self) -> None:
        self._shown_in_visit = None

    def copy(self) -> None:
        self._copy(self.address)

    def send(self, address: str, title: str) -> None:
        self._copy(address)
        if address and self._host.can_share():
            self._host.share(title, address)

    def _copy(self, address: str) -> None:
        def done(copied: bool) -> None:
            outcome = word("link_copied" if copied else "copy_refused")
            self._notices.say(sentences([outcome, word("link_is_local") * is_local(address)]))

        if address:
            self._host.copy(address, done)
        else:
            self._notices.complain(word("too_large_for_link"))

    def _address_of(self, carried: Link) -> str:
        fragment = fragment_for(carried)
        return f"{self._host.page_address()}#{fragment}" if fragment else ""

    @property
    def _challenge(self) -> Link:
        return Link(self._session.level, to_beat=self._scores.best_count)

    @property
    def _links(self) -> dict[str, Link]:
        level, board, playback = self._session.level, self._board, self._playback
        links = {"level": Link(level, watch=self._modes.current.watched)}
        if not self.visible or self._modes.current.watched:
            return links
        if self._scores.best_count:
            links["challenge"] = self._challenge
        if board.made and not board.finished:
            links["position"] = Link(level, board.made)
        if board.made and board.finished:
            links["solution"] = Link(level, board.made, len(board.made))
        elif (solution := playback.answer) and solution.whole:
            links["solution"] = Link(level, solution.whole, len(playback.made))
        return links


def is_local(address: str) -> bool:
    from ipaddress import ip_address  # Here, as these two would slow the page's start.
    from urllib.parse import urlsplit

    host = urlsplit(address).hostname or "localhost"
    try:
        return not ip_address(host).is_global
    except ValueError:
        return host.rpartition(".")[2] in ("localhost", "local")
