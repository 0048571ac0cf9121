"""Nothing outlives what it was about, and only the person moves the board."""

from dataclasses import replace

import pytest

from app.common import words
from app.jobs.solving import CheckAnswer
from app.modes.watch.sokoban import SokobanSearches
from app.state.solutions import Origin, Solution
from boards import CHECKIO, ONE_PUSH, PAIR, THREE_BOXES, board, picture
from fakes import ROOT, Tab, load_words
from solver import read
from solver.formats import link
from solver.formats.link import Link
from solver.solving.verdict import replay_answer
from solver.status import Status
from wording import says

MAZES = "#####\n#S E#\n#####\n\n#####\n#E S#\n#####\n"
STUCK = "#######\n#@$#. #\n#     #\n#######\n"


@pytest.fixture
def game(tab):
    tab.app.navigator.open_example("three_boxes")
    return tab


@pytest.fixture
def learner(tab):
    tab.app.show_code()
    return tab


def shared_set(tab):
    sharing = tab.app.sending.share_shelf()
    tab.settle()
    return sharing.address.partition("#")[2]


@pytest.mark.parametrize("to_beat", [0, 50])
def test_a_link_shows_its_level_and_not_a_solution_that_was_once_watched(game, to_beat):
    game.solve()
    game.app.bar.step = 10
    game.visit(link.encode(Link(game.level, to_beat=to_beat)))
    for _ in "opened", "reloaded":
        assert (game.app.visit.board.made, game.app.mode.solution) == ("", "")
        game.reload()


def test_a_picture_shows_its_own_position_and_keeps_the_old_game(game):
    game.play("uur")
    game.app.navigator.open_to_keep(game.level, game.app.session.ref)
    assert game.app.visit.board.made == ""
    assert game.solve() == THREE_BOXES
    game.reload()
    assert game.app.mode.player.other_game == "Go to your other game (3 moves)"


@pytest.mark.parametrize("is_added", [False, True])
def test_sharing_a_collection_offers_to_save_a_mended_level(tab, is_added):
    tab.load(ONE_PUSH + "\n" + STUCK, "set.xsb")
    tab.app.navigator.turn("1")
    if is_added:
        tab.app.navigator.open_to_keep(board(STUCK), tab.app.session.ref._replace(shelf=""))
        tab.app.shelves.new_collection()
        tab.app.shelves.add_current()
    tab.app.stage.mode_name = "draw"
    tab.stroke((1, 3), tool="floor")
    shared_set(tab)
    assert says(tab.app.sending.unsaved_edits, "unsaved_edits")
    tab.app.sending.save_edits()
    tab.settle()
    assert tab.app.sending.unsaved_edits == ""
    assert read("#" + shared_set(tab))[-1].cells == tab.level.cells != board(STUCK).cells


def test_a_set_that_is_shared_again_has_its_new_order(tab):
    tab.load(PAIR, "pair.sok")
    friend = Tab(fragment=shared_set(tab))
    tab.app.library.move_level(tab.app.session.ref, 1)
    friend.visit(shared_set(tab))
    (shelf,) = friend.app.library.collections
    assert friend.titles(shelf) == ["Two", "One"]


def test_sharing_an_unfinished_level_is_warned_of(tab):
    tab.load(PAIR, "pair.sok")
    shared_set(tab)
    assert tab.app.sending.set_sharing.warning == ""
    tab.app.shelves.show()
    tab.app.navigator.open_new("sokoban")
    tab.app.shelves.add_current()
    tab.app.sending.share_shelf(tab.app.shelves.shelf)
    tab.settle()
    assert tab.app.sending.set_sharing.warning.startswith("Level 3 is not finished")


def test_a_click_on_a_selection_takes_no_later_edit_back(tab):
    tab.app.navigator.open(board(STUCK), "draw")
    tab.app.mode.controls.editor.shape = "select"
    tab.stroke((2, 5))
    tab.stroke((2, 5), (2, 4))
    tab.stroke((1, 4))
    tab.stroke((1, 4), (1, 5))
    tab.settle()
    tab.app.mode.reporter.mend()
    mended = tab.picture()
    tab.stroke((1, 5))
    assert tab.picture() == mended != picture(board(STUCK))


def test_ratings_follow_the_levels(tab):
    tab.load(PAIR, "pair.sok")
    shelves = tab.app.shelves
    shelves.show()
    shelves.rate()
    tab.settle()
    assert says(shelves.ratings.summary, "no_twins")
    shelves.add_current()
    assert not says(shelves.ratings.summary, "no_twins")
    tab.app.navigator.open_example("three_boxes")
    shelves.add_current()
    tab.settle()
    assert shelves.ratings.summary.startswith("Levels 1, 3 are the same")
    assert says(shelves.ratings.summary, "not_rated_yet")


def test_a_verdict_goes_with_its_code(learner):
    learner.app.mode.scripts.source = CHECKIO
    learner.app.mode.test()
    learner.settle()
    assert says(learner.status, "all_shortest")
    learner.app.mode.scripts.source = CHECKIO + "1 / 0\n"
    assert says(learner.status, "code_changed")
    learner.app.mode.start_afresh()
    assert says(learner.status, "code_help")


def test_share_and_run_take_the_board_that_a_test_failed_on(learner):
    learner.app.mode.scripts.source = CHECKIO + "    return 'S'\n"
    learner.app.mode.test()
    learner.settle()
    failed = learner.app.mode.scenes()[0].level.cells
    assert link.decode(learner.share()).level.cells == failed != learner.level.cells
    learner.app.mode.run()
    learner.settle()
    assert learner.app.mode.scenes()[0].level.cells == failed
    assert says(learner.status, "code_returned")


def test_a_comparison_has_the_solution_of_either_search(game, monkeypatch):
    game.app.choices.second.algorithm = "astar"
    game.app.stage.mode_name = "watch"
    game.settle()
    solved = game.model.mode.searches.results[1]
    gave_up = replace(solved, status=Status.LIMIT, solution=None, moves=None)
    monkeypatch.setattr(SokobanSearches, "results", [gave_up, solved])
    assert len(game.app.mode.solution) == len(THREE_BOXES)


def test_a_checked_answer_is_held_against_the_best_known_and_the_verdict_stays(game, monkeypatch):
    def without_a_search(job):
        yield (verdict := replay_answer(job.level, job.answer))
        return verdict

    monkeypatch.setattr(CheckAnswer, "run", without_a_search)
    game.app.solutions.add(game.app.session.key, Solution(Origin.FILE, "", THREE_BOXES))
    game.app.mode.solve()
    game.check("ud" + THREE_BOXES)
    game.app.bar.step = 5
    assert "at least 2 moves too long" in game.status


def test_a_gif_shows_the_solution_that_the_badge_knows(tab):
    tab.draw()
    tab.settle()
    tab.app.sending.export_gif()
    tab.app.sending.exporter.download()
    tab.settle()
    assert len(tab.gif.frames) == 18 + 1


@pytest.mark.parametrize("is_starter", [False, True])
def test_a_bookmark_opens_in_its_collection(tab, is_starter):
    if is_starter:
        tab.app.packs.play()
    else:
        tab.load(PAIR, "pair.sok")
    tab.settle()
    later = tab.another(tab.fragment)
    later.settle()
    assert (later.app.session.ref, later.app.navigator.has_next) == (tab.app.session.ref, True)


def test_solve_goes_on_from_a_friends_position(game):
    game.visit(link.encode(Link(game.level, THREE_BOXES[:8])))
    assert game.solve() == THREE_BOXES[8:]
    game.reload()
    assert (game.app.visit.board.made, game.app.mode.solution) == (THREE_BOXES[:8], THREE_BOXES[8:])
    game.app.visit.solver.dismiss()
    assert game.app.visit.board.made == THREE_BOXES[:8]
    game.keys("r")
    assert game.app.visit.board.made == ""


def test_solve_goes_on_from_a_place_in_a_pasted_answer(game):
    game.check("ud" + THREE_BOXES)
    game.app.bar.step = 10
    assert (game.solve(), game.app.visit.board.made) == (THREE_BOXES[8:], "ud" + THREE_BOXES[:8])


def test_titles_follow_the_language(tab):
    starter = Tab()
    starter.app.packs.play()
    starter.settle()
    try:
        words.load((ROOT / "static/words/zh-Hans.json").read_text(encoding="utf-8"))
        for each in tab, starter:
            each.model.sync()
        assert tab.app.heading.title == words.word("example_corridors") != "Corridors"
        assert starter.app.heading.title == words.word("pack_1") + " 1" != "First steps 1"
    finally:
        load_words()
    tab.reload()
    assert tab.app.heading.title == "Corridors"


def test_undo_takes_a_restart_back_after_a_reload(game):
    game.play("uur")
    game.keys("r")
    game.reload()
    game.keys("z")
    assert game.app.visit.board.made == "uur"


@pytest.mark.parametrize(("text", "kept", "lossy"), [(PAIR, "sok", "slc"), (MAZES, "json", "text")])
def test_export_all_keeps_solutions_or_says_that_it_drops_them(tab, text, kept, lossy):
    tab.load(text, "set.txt")
    solution = tab.solve()
    exporter = tab.app.sending.export(tab.app.session.ref.shelf)
    assert (exporter.format, exporter.loss) == (kept, "")
    exporter.download()
    tab.settle()
    assert read(tab.downloads.popitem()[1])[0].solutions == (solution,)
    exporter = tab.app.sending.export(tab.app.session.ref.shelf)
    exporter.format = lossy
    assert says(exporter.loss, "drops_solutions")
    exporter.download()
    tab.settle()
    assert says(tab.status, "drops_solutions")
