"""Two tabs on one store, through everything that people do, in any order."""

import re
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

from app.state.game import Game
from app.state.line import Line
from app.store import schema
from app.visit.steps import Steps
from boards import PAIR, TWO_BOXES, board, maze
from fakes import Disk, Tab
from solver import rules, solve
from solver.formats import link
from wording import says

LEVELS = board(TWO_BOXES), maze("S  \n # \n  E")
LETTERS = dict(zip("↑↓←→", "udlr", strict=True))
TABS = st.sampled_from([0, 0, 1])
MOVES = st.text("udlr", min_size=1, max_size=4)
INPUTS = "player.undo player.redo player.restart player.switch_games"
WATCHING = (
    "bar.toggle bar.forward bar.back steps.rejoin coach.hint answers.show_offered "
    "player.return_to_game solver.show_held_back stop"
)


def copy_of(disk):
    return Disk(disk.records, disk.journal)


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
        before = app.game.line
        action()
        self.seen.pop(tab, None)
        if app.game.line != before:
            self.games[tab, app.session.key] = app.game.made
        if app.player.won:
            self.wins.add(app.game.made)

    @rule(at=TABS, moves=MOVES)
    def play(self, at, moves):
        tab = self.tabs[at]
        tab.app.modes.name = "play"
        for move in moves:
            self.give_input(tab, lambda move=move: tab.play(move))

    @rule(at=TABS)
    def win(self, at):
        tab = self.tabs[at]
        if tab.app.board.is_playable:
            self.play(at, solve(tab.app.board.as_level).solution or "")

    @rule(at=TABS, action=st.sampled_from(INPUTS.split()))
    def change_the_game(self, at, action):
        if (tab := self.tabs[at]).app.board.is_played:
            self.give_input(tab, attrgetter(action)(tab.app))

    @rule(at=TABS, row=st.integers(1, 2), column=st.integers(1, 5), undoes=st.booleans())
    def draw(self, at, row, column, undoes):
        tab = self.tabs[at]
        tab.app.modes.name = "draw"
        tab.stroke((row, min(column, tab.level.width - 1)), tool="wall")
        if undoes:
            tab.app.mode.undo()
            self.seen.pop(tab, None)  # It was another board meanwhile, so a won game starts anew.

    @rule(at=TABS, lists=st.booleans())
    def solve(self, at, lists):
        self.tabs[at].solve()
        self.tabs[at].app.steps.unfolded = lists

    @rule(at=TABS, moves=MOVES, pushes=st.integers(0, 2))
    def play_and_follow_the_list(self, at, moves, pushes):
        self.play(at, moves)
        self.solve(at, lists=True)
        for _ in range(pushes if self.tabs[at].app.steps.items else 0):
            self.tabs[at].app.steps.turn("1")

    @rule(at=TABS, action=st.sampled_from(WATCHING.split()), turns=st.booleans())
    def replay(self, at, action, turns):
        app = self.tabs[at].app
        attrgetter(action)(app)()
        app.bar.tick(0.3)
        app.playback.playing = False
        if turns and app.steps.items:
            app.steps.turn("1")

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
            now = (app.session.visit, app.session.key), app.game.line
            before = self.seen.get(tab, now)
            assert before[0] != now[0] or before == now
            self.seen[tab] = now
            for record in app.records.of_kind("game").values():
                assert {best["moves"] for best in record["best"]} <= self.wins
        for (tab, key), made in self.games.items():
            lines = tab.model.records.get(f"game/{key}")["lines"].values()
            assert made in [line["moves"][: line["step"]] for line in lines]

    @invariant()
    def a_reload_would_bring_everything_back(self):
        for tab in set(self.tabs) - self.unsure:
            app, again = tab.model, Tab(copy_of(self.disk), *tab.entries[tab.at]).model
            is_stale = any(other.pending for other in self.tabs) and not app.session.drew
            if is_stale and again.session.key != app.session.key:
                continue  # The other tab has changed a level that this one only looks at.
            assert (again.session.key, again.session.mode) == (app.session.key, app.session.mode)
            if self.games.get((tab, app.session.key)) == app.game.made:
                assert again.game.line == app.game.line
                is_passing = app.playback.shown and not app.playback.answer  # It is never stored.
                assert again.board.made == app.board.made or is_passing
            known = [{*it.solutions.known(it.session.entry)} for it in (app, again)]
            assert {it.origin for it in known[0]} <= {it.origin for it in known[1]}

    @invariant()
    def a_link_opens_what_its_tab_shows(self):
        for tab in self.tabs:
            assert link.decode(tab.fragment).level.cells == tab.level.cells
            if tab.app.board.made and not tab.app.board.finished:
                friend = Tab(fragment=tab.share("position"))
                assert friend.app.board.position == tab.app.board.position

    @invariant()
    def lists_and_hints_replay_from_the_board(self):
        for tab in self.tabs:
            app, level = tab.model, tab.level
            tab.look()
            if app.steps.items and not app.steps.is_astray:
                arrows = re.findall(r"(\W)(\d+)", " ".join(app.steps.items[app.steps.current :]))
                moves = "".join(LETTERS[arrow] * int(times) for arrow, times in arrows)
                played = rules.play(level, moves, app.board.position)
                assert len(played.moves) == len(moves)
                assert rules.is_solved(level, played.position)
            if moves := app.coach.hinted_moves:
                after = rules.play(level, moves, app.board.position).position
                assert solve(rules.level_at(level, after)).solution is not None


@pytest.fixture
def run(monkeypatch):
    def fresh_machine():
        numbers = count()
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
        follow(game)
        if (carried := game._session.link) and carried.moves and game._inherited is not None:
            game._trail.line = Line(carried.moves, len(carried.moves))
            game._save()

    follow = Game.follow
    monkeypatch.setattr(Game, "follow", overwriting)
    assert failing_check(run) in (
        "only_its_player_changes_a_game",
        "a_reload_would_bring_everything_back",
    )


def test_it_notices_a_list_that_repeats_moves_already_made(run, monkeypatch):
    monkeypatch.setattr(Steps, "current", 0)
    assert failing_check(run) == "lists_and_hints_replay_from_the_board"
