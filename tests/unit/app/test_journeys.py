"""Shipped levels and generated ones, played from start to end."""

import pytest

import journeys
from app.common.words import word
from app.modes.play.coach import Coach
from app.state.examples import example
from boards import board
from journeys import take, take_every_journey
from person import Person
from solver.lessons.mission import BOARDS
from solver.making.mazes import GENERATORS, generate_maze
from solver.making.sokoban import generate_sokoban
from solver.search import finish

SOME_SHIPPED = journeys.shipped_levels()[::24]
"""`tests/levels` takes all of them, which is too long for the quick run."""
EXAMPLES = [example(name) for name in BOARDS]
# The only way round the box is to push it away, and then back over the squares it came by.
THERE_AND_BACK = board("""
    ########
    ####   #
    #.@$   #
    ####   #
    ########
""")


@pytest.mark.parametrize("level", [*SOME_SHIPPED, *EXAMPLES], ids=lambda level: level.title)
def test_a_shipped_level(level):
    take_every_journey(level)


@pytest.mark.parametrize("seed", range(4))
def test_a_generated_sokoban_level(seed):
    take_every_journey(finish(generate_sokoban(7, 7, 2, "medium", 100 + seed)))


@pytest.mark.parametrize("method", GENERATORS)
def test_a_generated_maze(method):
    take_every_journey(finish(generate_maze(method, 11, 9, 0.1, 1)))


def test_a_box_that_must_go_away_and_come_back():
    take_every_journey(THERE_AND_BACK)


def test_blind_pushing_does_lead_into_dead_ends():
    assert all(take(journeys.out_of_a_dead_end, level) for level in SOME_SHIPPED[-3:])


def test_a_newcomer_plays_the_first_levels_by_hints():
    person = Person()
    person.press(word("label_way_play"))
    person.wait()
    for number in 1, 2, 3:
        assert person.reads("heading.shelf_label").startswith(f"Level {number} of")
        journeys.by_hints(person)
        person.press(word("label_next_level"))


def test_a_button_that_does_nothing_is_noticed(monkeypatch):
    monkeypatch.setattr(Coach, "hint", lambda coach: None)
    with pytest.raises(AssertionError, match="Hint did nothing"):
        take(journeys.by_hints, THERE_AND_BACK)
