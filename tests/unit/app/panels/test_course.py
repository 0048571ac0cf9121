"""The course, its stars, the puzzles of the day, and Make it harder."""

import pytest

from app.common.words import word
from app.state.library import LevelRef
from app.state.shipped import PACKS, STARTER
from boards import TWO_BOXES, board
from fakes import ROOT, Disk, Tab
from person import Person
from solver import read, solve
from solver.formats import link
from wording import says


@pytest.fixture
def pupil(tab):
    tab.app.packs.play()
    tab.settle()
    return tab


def win(tab):
    tab.app.mode.player.move(solve(tab.level).solution)


def test_the_packs_are_the_shipped_files():
    files = sorted((ROOT / "static/levels/course").glob("*.sok"))
    assert [ROOT / path for path in PACKS.values()] == files


def test_a_newcomer_gets_the_first_lesson_before_the_later_packs_have_come(tab):
    tab.app.packs.play()
    tab.settle(until=lambda: tab.model.session.ref.shelf)
    assert (tab.app.heading.title, tab.app.course.is_loaded) == ("First steps 1", False)
    assert tab.status.startswith(word("first_step_1"))


@pytest.mark.parametrize(
    ("keys", "stars"),
    [("", "★★★"), ("h", "★★☆"), ("right left " * 3, "★★☆"), ("h " + "right left " * 3, "★☆☆")],
)
def test_stars_are_for_finishing_for_no_hints_and_for_few_moves(pupil, keys, stars):
    for key in keys.split():
        pupil.keys(key)
        pupil.settle()
    pupil.play(solve(pupil.app.visit.board.as_level).solution)
    assert pupil.app.mode.victory.stars == stars
    restored = Tab()
    restored.load(pupil.back_up(), "backup.json")
    restored.app.shelves.show()
    restored.settle()
    assert [row.best for row in restored.app.shelves.rows(0, 2)] == [stars, "☆☆☆"]


def test_following_solve_earns_one_star_and_takes_none_away(pupil):
    win(pupil)
    pupil.keys("r")
    pupil.play(pupil.solve())
    assert pupil.app.mode.victory.stars == "★☆☆"
    pupil.app.dialogs.show("levels")
    assert pupil.app.levels.packs[0].stars == "★ 3 of 60"


def test_a_win_leads_to_no_finished_level_and_play_goes_on_from_there(pupil):
    for number in 1, 19, 0:
        pupil.open_kept("course/1", number)
        win(pupil)
        pupil.keys("Enter")
        assert pupil.level.title == {1: "First steps 3", 19: "Easy 1", 0: "First steps 3"}[number]
    pupil.open_kept("course/3", 4)
    pupil.keys("up down left right")
    pupil.app.navigator.open_example("pillars")
    pupil.settle()
    later = pupil.another()
    later.app.packs.play()
    later.settle()
    assert later.level.title == "Medium 5"


def test_the_old_starter_set_stays_for_those_who_have_played_it(tab):
    def shelves(someone):
        someone.app.shelves.show()
        someone.settle()
        return dict(someone.app.shelves.shelves)

    assert STARTER not in shelves(Tab())
    tab.app.navigator.open(read((ROOT / "static/levels/starter.sok").read_bytes())[2])
    win(tab)
    tab.settle()
    later = Tab(Disk(tab.disk.records))
    assert (STARTER in shelves(later), later.app.sets.solved(STARTER)) == (True, 1)
    later.app.navigator.open_kept(LevelRef(STARTER, "3"))
    assert later.app.heading.title == "Starter 4"


@pytest.mark.parametrize("kind", ["sokoban", "maze"])
def test_the_puzzle_of_the_day_goes_by_the_date_and_its_result_is_a_line_with_the_link(kind):
    me, tomorrow = tabs = Tab(), Tab()
    tomorrow.today = lambda: "2027-02-01"
    for tab in tabs:
        tab.app.dialogs.show("levels")
        tab.app.levels.open_daily(kind)
        tab.settle()
    assert me.level.cells != tomorrow.level.cells
    me.reload()
    me.app.mode.player.move(solve(me.level, optimize="none").solution)
    Person(me).press(word("share_result"))
    assert says(me.clipboard, "daily_result")
    assert "2027-01-31" in me.clipboard
    assert link.decode(me.clipboard.split()[-1]).to_beat > 0


def test_make_it_harder_offers_edits_and_one_is_a_step_for_undo(tab):
    tab.app.navigator.open(board(TWO_BOXES), "draw")
    tab.app.mode.deepener.start()
    tab.settle()
    assert says(tab.app.mode.deepener.offers[0], "depth")
    tab.app.mode.deepener.pick("0")
    assert (tab.app.mode.deepener.offers, tab.level.cells != board(TWO_BOXES).cells) == ([], True)
    assert tab.solve()
    tab.app.mode.controls.undo()
    assert tab.level.cells == board(TWO_BOXES).cells
