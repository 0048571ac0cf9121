"""Whole ways through a level, as a `Person` takes them. Each begins with the level open in Play.

The oracle's rules stand in for the person's own eyes, and for the other game that they may be in.
"""

import random
import re
from collections import deque
from itertools import pairwise

from app.common.words import word
from fakes import ROOT
from person import Person
from reference import Puzzle
from solver import read

LETTERS = dict(zip("↑↓←→", "udlr", strict=True))
COMPASS = str.maketrans("NSWE", "udlr")
MOST_HINTS = 5000
PRESSES_FOR_A_HINT = 3
MOST_BLIND_PUSHES = 60
PATIENCE = 30
"""For how many of the solver's replies a person lets it improve an answer."""
PATIENCE_FOR_A_HINT = 1000
"""In replies too, which take 30 ms each."""
WAYS_BACK = "label_go_back_to_solvable", "label_go_back"
IDLE_PRESSES = 40
STAYS_IN_THE_GAME = "mode.", "visit.solver.", "visit.steps.", "bar.", "stop"


def by_hints(person):
    for _ in range(MOST_HINTS):
        if has_won(person):
            return
        take_a_hint(person)
    raise AssertionError("The hints go round in circles.")


def by_the_list(person):
    """Makes each step of the list with the keys."""
    unfold_the_list(person)
    while not has_won(person):
        step = person.reads("visit.steps.items")[person.reads("visit.steps.current")]
        person.walk(moves_in(step))


def by_the_list_from_mid_game(person):
    """Turns the list's pages, as someone does who plays the level in another program."""
    first_hint = ask_for_a_hint(person)
    person.walk(first_hint[:-1] or first_hint)
    if has_won(person):
        return
    puzzle = puzzle_on_screen(person)
    unfold_the_list(person)
    state = puzzle.start
    while person.reads("bar.step") < person.reads("bar.length"):
        for move in moves_in(
            person.reads("visit.steps.items")[person.reads("visit.steps.current")]
        ):
            for _ in range(2 if person.screen.scenes[0].has_thin_walls else 1):
                state = moves_from(puzzle, state)[move]
        person.press(word("label_next"))
    assert puzzle.is_solved(state)


def out_of_a_dead_end(person, seed=0):
    """Gives whether pushing blindly led into one. In a maze it never does."""
    rng = random.Random(seed)
    go_back = word("label_go_back")
    for _ in range(MOST_BLIND_PUSHES):
        pushes = walks_to_pushes(puzzle_on_screen(person))
        if not pushes or person.can_press(go_back):
            break
        person.walk(rng.choice(pushes))
        person.wait()
    is_stuck = person.can_press(go_back)
    if is_stuck:
        assert word("dead") in person.status
        person.press(word("label_hint"))
        person.wait()
        assert word("dead_end") in person.status
        person.press(go_back)
        person.wait()
        assert not person.can_press(go_back)
    go_back_if_no_hint_comes(person)
    by_hints(person)
    return is_stuck


def go_back_if_no_hint_comes(person):
    """Some dead positions are too large to prove so. The person stops the search, and goes back."""
    person.press(word("label_hint"))
    person.wait(until=lambda: person.status.startswith("Hint"), replies=PATIENCE_FOR_A_HINT)
    if person.status.startswith("Hint"):
        return
    if person.can_press(word("label_stop")):
        person.press(word("label_stop"))
    # A hint's search may also have proven the position dead.
    offered = [word(code) for code in WAYS_BACK if person.can_press(word(code))]
    assert offered, f"There is no hint, and no way back. The page says: {person.status!r}"
    person.press(offered[0])
    person.wait()


def after_pressing_anything(person, seed=0):
    rng = random.Random(seed)
    for _ in range(IDLE_PRESSES):
        controls = [it for it in person.screen.controls if it.path.startswith(STAYS_IN_THE_GAME)]
        if rng.random() < 0.3:
            person.walk(rng.choice("udlr"))
        else:
            person.use(rng.choice(controls))
        person.wait(replies=rng.randrange(4))
    if person.can_press(word("label_stop")):
        person.press(word("label_stop"))
    person.press(word("label_restart"))
    by_hints(person)


JOURNEYS = (
    by_hints,
    by_the_list,
    by_the_list_from_mid_game,
    out_of_a_dead_end,
    after_pressing_anything,
)


def take(journey, level):
    person = Person()
    person.open(level)
    return journey(person)


def take_every_journey(level):
    for journey in JOURNEYS:
        take(journey, level)


def shipped_levels():
    files = sorted((ROOT / "static/levels").rglob("*.sok"))
    return [level for file in files for level in read(file.read_bytes(), encoding="utf-8")]


def has_won(person):
    """The card of a win is in view."""
    return person.reads("mode.scores.now") is not None


def take_a_hint(person):
    person.walk(ask_for_a_hint(person))


def ask_for_a_hint(person):
    """Presses until the board shows the way, and gives the keys along that line."""
    for _ in range(PRESSES_FOR_A_HINT):
        person.press(word("label_hint"))
        person.wait(until=lambda: person.status.startswith("Hint"))
        assert person.status.startswith("Hint"), f"No hint came. The page says: {person.status!r}"
        if (scene := person.screen.scenes[0]).next_push:
            break
        assert scene.marks["held"][0] in scene.boxes, "The board marks no box."
    assert scene.next_push, "The board shows no arrow."
    letters = {-scene.level.width: "u", scene.level.width: "d", -1: "l", 1: "r"}
    squares = scene.next_push[:-1] if scene.boxes else scene.next_push  # The box's last square.
    moves = "".join(letters[after - before] for before, after in pairwise(squares))
    return moves[::2] if scene.has_thin_walls else moves


def unfold_the_list(person):
    person.press(word("label_solve"))
    person.wait(until=lambda: person.reads("mode.solution"))
    person.wait(replies=PATIENCE)
    if person.can_press(word("label_stop")):
        person.press(word("label_stop"))
    person.press(word("label_follow"))


def moves_in(text):
    runs = re.findall(r"([↑↓←→])(\d+)", text)
    return "".join(LETTERS[arrow] * int(times) for arrow, times in runs)


def puzzle_on_screen(person):
    return Puzzle(person.screen.scenes[0].as_level)


def moves_from(puzzle, state):
    return {letter.translate(COMPASS).lower(): after for letter, after in puzzle.moves(state)}


def walks_to_pushes(puzzle):
    """For each push that does not win, the keys that make it."""
    found, seen = [], {puzzle.start}
    queue = deque([(puzzle.start, "")])
    while queue and not puzzle.maze:
        state, walk = queue.popleft()
        for letter, after in puzzle.moves(state):
            if letter.islower() and after not in seen:
                seen.add(after)
                queue.append((after, walk + letter))
            elif letter.isupper() and not puzzle.is_solved(after):
                found.append(walk + letter)
    return found
