"""Two tabs on one store, through everything that people do, in any order."""

import re
from dataclasses import replace
from itertools import count
from operator import attrgetter

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from app.jobs.solving import Solve, SolveProgress
from app.panels.library.ratings import Ratings
from app.state.game import Game
from app.state.line import Line
from app.state.playback import Playback
from app.store import schema
from app.visit.steps import MoveSteps
from boards import PAIR, TWO_BOXES, board, maze
from fakes import Disk, Tab
from solver import rules, solve
from solver.formats import link
from wording import says

LEVELS = board(TWO_BOXES), maze("S  \n # \n  E")
LETTERS = dict(zip("↑↓←→", "udlr", strict=True))
TABS = st.sampled_from([0, 0, 1])
MOVES = st.text("udlr", min_size=1, max_size=4)
INPUTS = "undo", "redo", "restart", "switch_games"
WATCHING = (
    *("bar.toggle", "bar.forward", "bar.back", "stop"),
    *("visit.steps.rejoin", "visit.answers.show_offered", "visit.solver.show_held_back"),
)
IN_A_GAME = "mode.coach.hint", "mode.player.return_to_game"
DETOURS = {"sokoban": "ud", "maze": "SN"}


def improving(job):
    """A Solve whose first answer has a detour, and whose better one comes later."""
    best = solve(level := job.level)
    detour = DETOURS[level.kind]
    if job.all_shortest and best.solution and rules.play(level, detour).moves == detour:
        longer = {"solution": detour + best.solution, "moves": best.moves + 2}
        yield SolveProgress(1, 0, replace(best, optimal=None, **longer), None, None)
    yield None
    return best


def copy_of(disk):
    return Disk(disk.records, disk.journal)


def on_show(tab):
    app = tab.model
    return app.session.key, app.visit.board.made, app.mode.solution


class TwoTabs(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.disk = Disk()
        self.tabs = [Tab(self.disk), Tab(self.disk)]
        self.backups = []
        self.games = {}
        """By tab and board: the moves after the player's last input."""
        self.seen = {}
        """By tab: the visit, the board and the game, as the last step left them."""
        self.wins = set()
        self.bookmarks = {}
        """By name: the tab that set it. One that may be gone is left out."""
        self.deleted = set()
        """Each tab, with the name of a bookmark that it has deleted."""
        self.unsure = set()
        """Tabs that may hold work which the store has refused."""

    @initialize(second=st.sampled_from(LEVELS))
    def open_levels(self, second):
        self.tabs[0].load(PAIR, "pair.sok")
        self.tabs[0].app.navigator.turn("1")
        self.tabs[1].app.navigator.open(second, "play")
        self.disk.settle()

    def give_input(self, tab, action):
        app = tab.model
        before = app.visit.board.game.line
        action()
        self.seen.pop(tab, None)
        if app.visit.board.game.line != before:
            self.games[tab, app.session.key] = app.visit.board.game.made
        if app.mode.is_won:
            self.wins.add(app.visit.board.game.made)

    @rule(at=TABS, moves=MOVES)
    def play(self, at, moves):
        tab = self.tabs[at]
        tab.app.stage.mode_name = "play"
        for move in moves if tab.app.mode.has_game else "":
            self.give_input(tab, lambda move=move: tab.play(move))

    @rule(at=TABS)
    def win(self, at):
        tab = self.tabs[at]
        if tab.app.visit.board.is_playable:
            self.play(at, solve(tab.app.visit.board.as_level).solution or "")

    @rule(at=TABS, action=st.sampled_from(INPUTS))
    def change_the_game(self, at, action):
        if (tab := self.tabs[at]).app.visit.board.is_played:
            self.give_input(tab, getattr(tab.app.mode.player, action))

    @rule(at=TABS, action=st.sampled_from(["add", "add", "go", "delete"]))
    def use_a_bookmark(self, at, action):
        tab = self.tabs[at]
        self.play(at, "ur")
        if not (tab.app.mode.has_game and tab.app.mode.player.line_on_board.moves):
            return
        bookmarker = tab.app.mode.bookmarker
        row = next((it for it in bookmarker.rows if it.is_kept), None)
        if action == "add" or not row:
            bookmarker.name = name = schema.new_id()
            bookmarker.add()
            self.bookmarks[name] = tab
        elif action == "go":
            self.give_input(tab, lambda: bookmarker.go(row.id))
        else:
            bookmarker.delete(row.id)
            self.bookmarks.pop(row.name, None)
            self.deleted.add((tab, row.name))

    @rule(at=TABS, row=st.integers(1, 2), column=st.integers(1, 5), undoes=st.booleans())
    def draw(self, at, row, column, undoes):
        tab = self.tabs[at]
        tab.app.stage.mode_name = "draw"
        tab.stroke((row, min(column, tab.level.width - 1)), tool="wall")
        if undoes:
            tab.app.mode.controls.undo()
            self.seen.pop(tab, None)  # It was another board meanwhile, so a won game starts anew.

    @rule(at=TABS, replays=st.integers(0, 9), lists=st.booleans())
    def use_a_first_answer(self, at, replays, lists):
        """The better one is still on its way."""
        tab = self.tabs[at]
        tab.app.visit.solver.dismiss()
        tab.app.mode.solve()
        tab.settle(until=lambda: tab.model.mode.solution)
        tab.app.visit.steps.unfolded = lists
        for step in [replays, 0][: replays % 3]:
            tab.app.bar.step = step
        if tab.app.mode.solution and (lists or replays % 3):
            before = on_show(tab)
            tab.settle()
            assert on_show(tab) == before or tab.model.session.key != before[0]

    @rule(at=TABS, adds=st.booleans())
    def rate_all(self, at, adds):
        tab = self.tabs[at]
        tab.app.shelves.shelf = tab.app.library.collections[0]
        tab.app.shelves.rate()
        tab.settle()
        if adds:
            tab.app.shelves.add_current()

    @rule(at=TABS, lists=st.booleans())
    def solve(self, at, lists):
        self.tabs[at].solve()
        self.tabs[at].app.visit.steps.unfolded = lists

    @rule(at=TABS, moves=MOVES, pushes=st.integers(0, 2))
    def play_and_follow_the_list(self, at, moves, pushes):
        self.play(at, moves)
        self.solve(at, lists=True)
        for _ in range(pushes if self.tabs[at].app.visit.steps.items else 0):
            self.tabs[at].app.visit.steps.turn("1")

    @rule(at=TABS, action=st.sampled_from(WATCHING + IN_A_GAME), turns=st.booleans())
    def replay(self, at, action, turns):
        app = self.tabs[at].app
        if action in WATCHING or app.mode.has_game:
            attrgetter(action)(app)()
        app.bar.tick(0.3)
        app.visit.board.playback.pause()
        if turns and app.visit.steps.items:
            app.visit.steps.turn("1")

    @rule(at=TABS, moves=MOVES, valid=st.booleans())
    def check(self, at, moves, valid):
        tab = self.tabs[at]
        tab.check((valid and solve(tab.level).solution) or moves)

    @rule(at=TABS, level=st.sampled_from(LEVELS), moves=st.none() | MOVES)
    def open_a_friends_link(self, at, level, moves):
        carried = rules.play(level, moves).moves if moves else solve(level).solution
        self.tabs[at].visit(link.encode(link.Link(level, carried)))

    @rule(at=TABS, shelf=st.integers(0, 9), number=st.integers(0, 9))
    def open_from_the_library(self, at, shelf, number):
        tab = self.tabs[at]
        shelves = ["drawings", *tab.app.library.collections]
        if ids := tab.ids(name := shelves[shelf % len(shelves)]):
            tab.open_kept(name, number % len(ids))

    @rule(at=TABS, by=st.sampled_from([-1, -1, 1]))
    def go_back_or_forward(self, at, by):
        if 0 <= (tab := self.tabs[at]).at + by < len(tab.entries):
            tab.travel(by)

    @rule(at=TABS)
    def reload(self, at):
        tab = self.tabs[at]
        if tab in self.unsure:  # The page has said that this work lasts only as the tab does.
            self.games = {key: made for key, made in self.games.items() if key[0] is not tab}
            self.bookmarks = {name: by for name, by in self.bookmarks.items() if by is not tab}
            self.deleted = {it for it in self.deleted if it[0] is not tab}
        tab.reload()
        self.seen.pop(tab, None)

    @rule(at=TABS)
    def reorder(self, at):
        tab = self.tabs[at]
        shelves = tab.app.shelves
        shelves.shelf = tab.app.library.collections[0]
        shelves.move_down(tab.ids(shelves.shelf)[0])

    @rule(at=TABS)
    def save_back(self, at):
        tab = self.tabs[at]
        source, key = tab.app.session.source, tab.app.session.key
        tab.app.drafts.save_back()
        tab.settle(until=lambda: says(tab.status, "saved_back"))
        if says(tab.status, "saved_back"):
            assert Tab(copy_of(self.disk)).model.library.find(source)["key"] == key
            tab.app.notices.clear()

    @rule(at=TABS)
    def back_up(self, at):
        tab = self.tabs[at]
        self.backups.append((tab.back_up(), tab.drawings))

    @rule(at=TABS)
    def restore(self, at):
        for content, drawings in self.backups[:1]:
            self.deleted.clear()
            self.tabs[at].load(content, "backup.json")
            if says(self.tabs[at].status, "restored"):
                assert drawings <= Tab(copy_of(self.disk)).drawings

    @rule(fails=st.sampled_from([False, False, True]))
    def fill_or_free_the_store(self, fails):
        self.disk.failure = "QuotaExceededError" * fails
        self.unsure |= set(self.tabs) if fails else set()

    @rule(at=TABS)
    def wait(self, at):
        tab = self.tabs[at]
        tab.settle()
        if not self.disk.failure and not tab.app.library.trouble:
            self.unsure.discard(tab)

    @invariant()
    def only_its_player_changes_a_game(self):
        for tab in self.tabs:
            app = tab.model
            # A hint is counted when its search replies, which may be many steps later.
            now = app.visit.board, app.visit.board.game.line._replace(hints=0)
            before = self.seen.get(tab, now)
            assert before[0] != now[0] or before == now
            self.seen[tab] = now
            for record in app.records.of_kind("game").values():
                assert {best["moves"] for best in record["best"]} <= self.wins
        for (tab, key), made in self.games.items():
            lines = tab.model.records.get(f"game/{key}")["lines"].values()
            assert made in [line["moves"][: line["step"]] for line in lines]

    @invariant()
    def no_bookmark_is_lost_or_comes_back(self):
        for tab in self.tabs:
            records = tab.model.records.of_kind("bookmarks").values()
            held = {mark["name"] for record in records for mark in record["marks"].values()}
            assert {name for name, by in self.bookmarks.items() if by is tab} <= held
            assert not {name for by, name in self.deleted if by is tab} & held

    @invariant()
    def a_reload_would_bring_everything_back(self):
        for tab in set(self.tabs) - self.unsure:
            app, again = tab.model, Tab(copy_of(self.disk), *tab.entries[tab.at]).model
            is_stale = any(other.pending for other in self.tabs) and not app.session.drew
            if is_stale and again.session.key != app.session.key:
                continue  # The other tab has changed a level that this one only looks at.
            assert (again.session.key, again.session.mode) == (app.session.key, app.session.mode)
            if self.games.get((tab, app.session.key)) == app.visit.board.game.made:
                assert again.visit.board.game.line == app.visit.board.game.line
                is_passing = (
                    app.visit.board.playback.shown and not app.visit.board.playback.answer
                )  # It is never stored.
                assert again.visit.board.made == app.visit.board.made or is_passing
            known = [{*it.solutions.known(it.session.entry)} for it in (app, again)]
            assert {it.origin for it in known[0]} <= {it.origin for it in known[1]}

    @invariant()
    def a_link_opens_what_its_tab_shows(self):
        for tab in self.tabs:
            assert link.decode(tab.fragment).level.cells == tab.level.cells
            if tab.app.visit.board.made and not tab.app.visit.board.finished:
                friend = Tab(fragment=tab.share("position"))
                assert friend.app.visit.board.position == tab.app.visit.board.position

    @invariant()
    def claims_go_with_their_inputs(self):
        for tab in self.tabs:
            app = tab.model
            if app.mode.has_form and says(app.mode.badge.text, "badge_shortest"):
                assert len(app.mode.badge.solution) == solve(tab.level).moves
            ratings = app.shelves.ratings
            if ratings.runner.shelf and says(ratings.summary, "no_twins"):
                boards = [entry["key"] for entry in app.library.levels(ratings.runner.shelf)]
                assert len(set(boards)) == len(boards)

    @invariant()
    def lists_and_hints_replay_from_the_board(self):
        for tab in self.tabs:
            app, level = tab.model, tab.level
            tab.look()
            if app.visit.steps.items and not app.visit.steps.is_astray:
                arrows = re.findall(
                    r"(\W)(\d+)", " ".join(app.visit.steps.items[app.visit.steps.current :])
                )
                moves = "".join(LETTERS[arrow] * int(times) for arrow, times in arrows)
                played = rules.play(level, moves, app.visit.board.position)
                assert len(played.moves) == len(moves)
                assert rules.is_solved(level, played.position)
            if app.mode.has_game and (moves := app.mode.coach.hinted_moves):
                after = rules.play(level, moves, app.visit.board.position).position
                assert solve(rules.level_at(level, after)).solution is not None


@pytest.fixture
def run(monkeypatch):
    def fresh_machine():
        numbers = count()
        monkeypatch.setattr(Solve, "run", improving)
        monkeypatch.setattr(schema, "new_id", lambda: f"{next(numbers):012x}")
        return TwoTabs()

    chosen = settings(max_examples=60, stateful_step_count=30, phases=[Phase.generate])
    return lambda: run_state_machine_as_test(fresh_machine, settings=chosen)


def test_nothing_is_lost_or_stale(run):
    run()


def failing_check(run):
    with pytest.raises(AssertionError) as failure:
        run()
    return failure.traceback[-1].name


def test_it_notices_a_link_that_overwrites_a_game(run, monkeypatch):
    def overwriting(game):
        load(game)
        if (carried := game._session.link) and carried.moves and game._inherited is not None:
            game._trail.line = Line(carried.moves, len(carried.moves))
            game._save()

    load = Game._load
    monkeypatch.setattr(Game, "_load", overwriting)
    assert failing_check(run) in (
        "only_its_player_changes_a_game",
        "a_reload_would_bring_everything_back",
    )


def test_it_notices_a_list_that_repeats_moves_already_made(run, monkeypatch):
    monkeypatch.setattr(MoveSteps, "current", 0)
    assert failing_check(run) == "lists_and_hints_replay_from_the_board"


def test_it_notices_a_late_answer_that_replaces_the_one_in_use(run, monkeypatch):
    monkeypatch.setattr(Playback, "is_in_use", False)
    assert failing_check(run) == "use_a_first_answer"


def test_it_notices_a_claim_that_outlasts_its_levels(run, monkeypatch):
    monkeypatch.setattr(Ratings, "_twins_summary", "No level repeats another.")
    assert failing_check(run) == "claims_go_with_their_inputs"
