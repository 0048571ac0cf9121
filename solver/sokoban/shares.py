"""How many turns of a round each strategy gets.

A turn of the finder or the guided search is about a millisecond of work. One of the exact search or
the optimiser is a batch of positions, which takes up to ten for fewest pushes.
"""

from __future__ import annotations

from math import inf
from typing import NamedTuple


class Turns(NamedTuple):
    exact: int = 0
    finder: int = 0
    optimiser: int = 0
    guided: int = 0


class Shares(NamedTuple):
    ways: float
    """For levels with fewer ways than this to place the boxes."""
    head_start: int
    """Turns for the exact search alone. Most small levels need no more."""
    finding: Turns
    """Until there is an answer, when any will do."""
    proving: Turns
    """Until there is an answer, when the best is wanted."""
    improving: Turns
    """From then on."""
    patience: int
    """For so many of its turns after a gain, the optimiser has as many as the exact search."""
    guiding: Turns
    """Instead of `improving`, where the guided search can prove the fewest pushes."""


SHARES = (
    # The exact search will finish, and then the others' work was for nothing. They run so that
    # there is something to show meanwhile.
    Shares(
        ways=1e6,
        head_start=40,
        finding=Turns(exact=1, finder=30),
        proving=Turns(exact=3, finder=1),
        improving=Turns(exact=50, optimiser=1),
        patience=20,
        guiding=Turns(exact=60, optimiser=1, guided=4),
    ),
    # It is likely to finish, but the guided search may well prove the fewest pushes sooner.
    Shares(
        ways=1e9,
        head_start=40,
        finding=Turns(exact=1, finder=30),
        proving=Turns(exact=1, finder=3),
        improving=Turns(exact=30, optimiser=1),
        patience=60,
        guiding=Turns(exact=10, optimiser=1, guided=25),
    ),
    # It may finish, but late. So an answer comes first, and then the proof has most of the time.
    Shares(
        ways=1e12,
        head_start=10,
        finding=Turns(exact=1, finder=80),
        proving=Turns(exact=1, finder=15),
        improving=Turns(exact=8, optimiser=1),
        patience=100,
        guiding=Turns(exact=3, optimiser=2, guided=20),
    ),
    # It finishes only if the level is far tighter than it looks, and that takes few turns. A
    # shorter answer is likelier than a proof, so the optimiser has most of the time.
    Shares(
        ways=inf,
        head_start=3,
        finding=Turns(exact=1, finder=200),
        proving=Turns(exact=1, finder=200),
        improving=Turns(exact=1, optimiser=20),
        patience=0,
        guiding=Turns(exact=1, optimiser=14, guided=20),
    ),
)

# A helper does one thing at a time. It has no exact search, which would only repeat the lead's.
HELPER = Shares(
    ways=inf,
    head_start=0,
    finding=Turns(finder=1),
    proving=Turns(finder=1),
    improving=Turns(optimiser=1),
    patience=0,
    guiding=Turns(optimiser=1),
)

# The guided search is the same in every lane, so one helper takes it off the lead's hands.
GUIDE_LANE = 1
GUIDE = HELPER._replace(guiding=Turns(guided=1))
