"""How often the address may change. Safari 16.4 fails after 100 changes in 30 seconds."""

from __future__ import annotations

from collections import deque

WINDOW_SECONDS = 30
FREE_CHANGES = 80
"""So many in a window go through at once."""
PAUSE_SECONDS = 1.6
"""Between further changes. At most 18 of those fit in a window, and the address is soon right."""


class Pace:
    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=FREE_CHANGES)

    def seconds_to_wait(self, now: float) -> float:
        if len(self._times) < FREE_CHANGES:
            return 0
        allowed_at = min(self._times[0] + WINDOW_SECONDS, self._times[-1] + PAUSE_SECONDS)
        return max(0, allowed_at - now)

    def count_change(self, now: float) -> None:
        self._times.append(now)
