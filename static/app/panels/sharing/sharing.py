"""Share: the link to what is on the board now."""

from __future__ import annotations

from app.common.words import sentences, word
from app.modes.play.scores import Scores
from app.modes.stage import Stage
from app.panels.address import fragment_for
from app.state.context import Context
from solver.formats.link import Link


class Sharing:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._context = stage, stage.context
        self.visible = False
        self._wanted = "level"
        self._challenged: Link | None = None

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
            self.visible, self._wanted = True, "level"
        send_link(self._context, self.address, self._stage.mode.level.title)

    def challenge(self) -> None:
        self._challenged = self._challenge
        title, address = self._stage.mode.level.title, self.challenge_address
        if self.is_daily:
            scores = Scores(self._stage.visit.board)
            send_link(
                self._context, address, title, word("daily_result", title=title, length=scores.now)
            )
        else:
            send_link(self._context, address, title)

    @property
    def is_daily(self) -> bool:
        return "day" in self._context.session.entry

    def hide(self) -> None:
        self.visible = False

    def copy(self) -> None:
        _copy_link(self._context, self.address)

    def _address_of(self, carried: Link) -> str:
        fragment = fragment_for(carried)
        return f"{self._context.host.page_address()}#{fragment}" if fragment else ""

    @property
    def _challenge(self) -> Link:
        scores = Scores(self._stage.visit.board)
        return Link(
            self._context.session.level, to_beat=scores.best_count, time_to_beat=scores.best_time
        )

    @property
    def _links(self) -> dict[str, Link]:
        mode, board = self._stage.mode, self._stage.visit.board
        level, playback = mode.level, board.playback
        links = {"level": Link(level, watch=mode.watched)}
        if not (self.visible and self._context.session.mode.shows_answer):
            return links
        if self._challenge.to_beat:
            links["challenge"] = self._challenge
        if board.made and not board.finished:
            links["position"] = Link(level, board.made)
        if board.made and board.finished:
            links["solution"] = Link(level, board.made, len(board.made))
        elif (solution := playback.answer) and solution.whole:
            links["solution"] = Link(level, solution.whole, len(playback.made))
        return links


def send_link(context: Context, address: str, title: str, line: str = "") -> None:
    """A line of text goes before the link."""
    _copy_link(context, address, line)
    if address and context.host.can_share():
        context.host.share(title, address, line)


def _copy_link(context: Context, address: str, line: str = "") -> None:
    def done(copied: bool) -> None:
        outcome = word("link_copied" if copied else "copy_refused")
        remark = word("link_is_local") if is_local(address) else ""
        context.notices.say(sentences([outcome, remark]))

    if address:
        context.host.copy(f"{line} {address}".lstrip(), done)
    else:
        context.notices.complain(word("too_large_for_link"))


def is_local(address: str) -> bool:
    from ipaddress import ip_address  # Here, as these two would slow the page's start.
    from urllib.parse import urlsplit

    host = urlsplit(address).hostname or "localhost"
    try:
        return not ip_address(host).is_global
    except ValueError:
        return host.rpartition(".")[2] in ("localhost", "local")
