"""What the page says about something that just happened."""

from __future__ import annotations

from app.jobs.job import Failure, Refused, Unavailable

from .words import tell, word


class Notices:
    """A notice lasts as long as the situation in which it was given."""

    def __init__(self) -> None:
        self.text = ""
        self.is_error = False
        self.announcement = ""
        """For screen readers only."""
        self._situation: object = None

    def say(self, text: str) -> None:
        self.text, self.is_error, self._situation = text, False, None

    def complain(self, text: str) -> None:
        self.text, self.is_error, self._situation = text, True, None

    def report(self, failure: Failure) -> None:
        self.complain(explain(failure))

    def clear(self) -> None:
        self.say("")

    def announce(self, text: str) -> None:
        self.announcement = text

    def expire_unless(self, situation: object) -> None:
        """Clears a notice that was given in another situation than this."""
        if self._situation not in (None, situation):
            self.clear()
        self._situation = situation


def explain(failure: Failure) -> str:
    if isinstance(failure, Refused):
        return tell(failure.message)
    if isinstance(failure, Unavailable):
        return word("boot_file", cause=failure.file)
    return word("job_crashed", cause=failure.cause)
