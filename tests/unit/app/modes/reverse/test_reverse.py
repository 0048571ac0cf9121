import random

from hypothesis import given, settings

from app.modes.reverse import pulling
from app.modes.reverse.jobs import FindMeeting, FindPulls
from app.state.line import Line
from boards import PAIR, THREE_BOXES, board, sokoban_levels
from fakes import Tab
from person import Person
from solver import rules, solve
from solver.rules import Position
from solver.search import finish
from wording import says

CORRIDOR = "########\n#@ $ . #\n########"
TWO_SIDES = "#########\n#@$ .   #\n#########"


def in_reverse(picture, forward=""):
    tab = Tab()
    tab.app.navigator.open(board(picture))
    tab.play(forward)
    tab.app.stage.mode_name = "reverse"
    return tab


def tap(tab, *points):
    for point in points:
        tab.app.mode.controls.gesture(point, touch=True).release(point, "")
        tab.app.sync()
        tab.settle()


def best(tab):
    solution = tab.model.visit.board.game.best
    return solution and solution.whole


def test_pulling_back_to_the_start_is_a_solution_of_ones_own():
    person = Person(tab := Tab())
    person.open(board(CORRIDOR))
    for name in "Menu", "My game", "Play in reverse":
        person.press(name)
    person.walk("rrrl")
    assert best(tab) is None
    person.walk("l")
    assert says(person.status, "finished") and best(tab) == "rRR"
    person.press("Make it my game")
    assert tab.model.mode.shows_victory and tab.model.visit.board.made == "rRR"


def test_a_step_with_shift_or_a_tap_leaves_the_box_and_a_swipe_pulls_it():
    tab = in_reverse(CORRIDOR)
    tap(tab, (1, 4), (1, 3), (1, 4))
    tab.app.keyboard.press("ArrowLeft", True)
    tab.keys("right")
    tab.app.mode.controls.gesture((1, 1), touch=True).release((1, 0), "l")
    assert tab.model.mode.puller.line.made == "rrrlrlrL"


def test_taps_pull_a_box_as_one_step_for_undo():
    tab = in_reverse(CORRIDOR)
    tap(tab, (1, 5))
    assert set(tab.model.mode.scenes()[0].destinations) == {10, 11, 12}
    tap(tab, (1, 6))
    assert says(tab.status, "cannot_pull")
    tap(tab, (1, 5), (1, 3))
    assert tab.model.mode.is_won
    tab.keys("z")
    assert tab.model.mode.puller.line.made == "" and not tab.model.mode.is_won


def test_the_player_can_be_placed_anywhere_until_the_first_pull():
    tab = in_reverse(TWO_SIDES)
    puller = tab.model.mode.puller
    tap(tab, (0, 0))
    assert says(tab.status, "cannot_walk")
    tab.keys("j")
    assert puller.position.player == 14
    tap(tab, (1, 3))
    tab.keys("left j")
    assert says(tab.status, "jump_too_late")
    tap(tab, (1, 6))
    assert says(tab.status, "cannot_walk")
    tab.keys("z")
    tap(tab, (1, 6))
    assert puller.position.player == 15
    tab.keys("z y")
    assert puller.pulled == "L"


def test_one_undo_too_many_loses_no_pulls():
    tab = in_reverse(TWO_SIDES)
    tab.keys("right right left Home j right right z z z z End")
    assert tab.model.mode.puller.pulled == "RR"


def test_boxes_in_place_do_not_count_while_the_player_is_cut_off():
    tab = in_reverse("#########\n#@ .$   #\n#########")
    tap(tab, (1, 4))
    tab.keys("right")
    assert says(tab.status, "player_cut_off") and best(tab) is None


def test_the_line_survives_a_reload_a_backup_and_a_duplicate_tab():
    tab = in_reverse(TWO_SIDES)
    tab.keys("j right right z")
    tab.settle()
    twin = tab.duplicate()
    twin.keys("z")
    twin.disk.settle()
    tab.keys("y")
    tab.disk.settle()
    for it, made in (twin, ""), (tab, "RR"):
        it.reload()
        assert (it.model.mode.puller.start, it.model.mode.puller.line.made) == (14, made)
    other = Tab()
    other.load(tab.back_up(), "backup.json")
    other.app.navigator.open(tab.level, "reverse")
    assert other.model.mode.puller.line.made == "RR"


def test_a_stored_line_that_does_not_fit_is_not_played():
    tab = in_reverse(CORRIDOR)
    tab.keys("right right")
    other = Tab()
    other.load(tab.back_up().replace(b'"rr"', b'"UU"'), "backup.json")
    other.app.navigator.open(tab.level, "reverse")
    assert other.model.mode.puller.line == Line()


def pull_the_last_push(tab):
    """Of the three boxes' solution."""
    tab.app.stage.mode_name = "reverse"
    end = rules.play(tab.level, THREE_BOXES).position.player
    tap(tab, divmod(end, tab.level.width))
    tab.keys("right")
    tab.settle()


def test_it_meets_a_bookmark_or_the_moves_that_can_be_redone():
    for keys in "Home", "Home up down":
        tab = Tab()
        tab.app.navigator.open_example("three_boxes")
        tab.play(THREE_BOXES[:-1])
        if keys != "Home":
            tab.app.mode.bookmarker.add()
        tab.keys(keys)
        pull_the_last_push(tab)
        assert best(tab) == THREE_BOXES


def test_a_game_that_was_played_on_meets_the_line_on_coming_back(tab):
    tab.app.navigator.open_example("three_boxes")
    pull_the_last_push(tab)
    assert best(tab) is None
    tab.keys("m")
    tab.play(THREE_BOXES[:-3])
    tab.app.stage.mode_name = "reverse"
    tab.settle()
    assert best(tab) == THREE_BOXES


def test_meeting_borrowed_moves_makes_no_best(tab):
    tab.app.navigator.open_example("three_boxes")
    tab.solve()
    tab.app.bar.step = len(THREE_BOXES) - 1
    tab.app.mode.bookmarker.add()
    pull_the_last_push(tab)
    assert tab.model.mode.is_won and best(tab) is None


def test_the_next_level_and_solve_go_forward(tab):
    tab.load(PAIR, "pair.sok")
    tab.app.stage.mode_name = "reverse"
    tab.app.navigator.turn("1")
    assert tab.model.mode.has_game
    tab.app.stage.mode_name = "reverse"
    assert tab.solve() and tab.model.mode.has_game


@settings(max_examples=100)
@given(sokoban_levels())
def test_any_solution_can_be_pulled_back_and_meets_the_start(level):
    if not (solution := solve(level).solution):
        return
    end = rules.play(level, solution).position
    pulled = pulling.as_pushes(solution)
    assert pulling.play(level, pulled, end) == rules.start(level)
    assert any(end.player in area for area in pulling.starting_areas(level))
    met = finish(FindMeeting(level, (Line(),), end.player, pulled.rstrip("lurd")).run())
    assert len(met.moves) == len(solution)


@settings(max_examples=60)
@given(sokoban_levels())
def test_a_box_can_be_pulled_to_just_the_squares_that_single_steps_reach(level):
    free = [at for at in range(len(level.cells)) if pulling.can_start_on(level, at)]
    if not free:
        return
    start, box = Position(random.Random(0).choice(free), level.goals), min(level.goals)
    others, seen, waiting = level.goals - {box}, {start}, [start]
    while waiting:
        position = waiting.pop()
        for after in (pulling.play(level, letter, position) for letter in "lurdLURD"):
            if after and after not in seen and others < after.boxes:
                seen.add(after)
                waiting.append(after)
    found = finish(FindPulls(level, start, box).run())
    assert found.keys() == {at for it in seen for at in it.boxes} - level.goals
    for to, moves in found.items():
        assert pulling.play(level, moves, start).boxes == others | {to}
