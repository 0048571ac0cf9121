import random
from bisect import bisect_right

import pytest

from app.common.pace import Pace


def changes(gaps):
    """When each change is made, and how long it had to wait."""
    pace, now = Pace(), 0
    for gap in gaps:
        wait = pace.seconds_to_wait(now + gap)
        now += gap + wait
        pace.count_change(now)
        yield now, wait


@pytest.mark.parametrize("seed", range(20))
def test_safari_never_sees_100_changes_in_30_seconds_and_none_waits_long(seed):
    rng = random.Random(seed)
    gaps = [rng.expovariate(rate) for rate in rng.choices([1, 4, 30, 999], k=9) for _ in range(99)]
    times, waits = zip(*changes(gaps), strict=True)
    assert max(bisect_right(times, time + 30) - at for at, time in enumerate(times)) < 100
    assert max(waits) < 2


def test_a_burst_of_strokes_or_steady_drawing_never_waits():
    for gaps in [0.01] * 80, [0.4] * 500:
        assert {wait for _, wait in changes(gaps)} == {0}
