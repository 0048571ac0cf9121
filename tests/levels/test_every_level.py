"""Every level that the page ships, played from start to end in each way."""

import pytest

from fakes import load_words
from journeys import shipped_levels, take_every_journey

load_words()


@pytest.mark.parametrize("level", shipped_levels(), ids=lambda level: level.title)
def test_a_shipped_level(level):
    take_every_journey(level)
