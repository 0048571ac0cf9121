import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boards import ONE_PUSH, TWO_BOXES, maze
from solver import read, rules
from solver.formats.collection import Collection
from solver.formats.plain import one_line
from solver.formats.writing import write_text
from solver.level import Snapshot

TWO_STEPS = "######\n#@ $.#\n######\n"
AWKWARD_NAMES = [
    *("", "dull", "12", "r", "Nearly a solution", "Solution: rR", "Title: Other", "Comment:"),
    *("Comment-End:", "#####", "#@$.#", "5#|#@$.#|5#", "; x", ":: x", "Snapshot: x", "Snapshot"),
    *("x = [1];", "[[0,1],[1,0]]", "Level 2", "左上角", "pb", "Game: Hexoban", "```", "a,b,,,"),
    *("Legend: X wall, o box", "X is a wall", "start = (1, 2)", '"x"', "/* x */", "import os"),
]


def read_back(levels, format):
    return list(read(write_text(Collection(tuple(levels)), format)))


@pytest.mark.parametrize(
    ("game", "snapshot"),
    [
        ("r", ("", "r", 1)),
        ("Yesterday\nr", ("Yesterday", "r", 1)),
        ("Snapshot\n\nrl*r", ("Snapshot", "rlr", 2)),
        ("SaveGame\n2(rl)\n*r", ("SaveGame", "rlrlr", 4)),
    ],
)
def test_a_saved_game_is_a_snapshot_and_no_comment_or_title(game, snapshot):
    first, second = read(f"{TWO_STEPS}\n{game}\n\n{ONE_PUSH}")
    assert (first.title, first.comment, first.solutions, first.notes) == ("", "", (), ())
    assert (first.snapshots, second.title) == ((snapshot,), "")


def test_a_place_in_a_solution_is_both():
    (level,) = read(f"{TWO_STEPS}\nHalf\nr*R")
    assert (level.solutions, level.snapshots) == (("rR",), (("Half", "rR", 1),))


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_any_name_comes_back(name):
    snapshots = Snapshot(name, "rl", 1), Snapshot(name, "r", 0)
    levels = [replace(read(TWO_STEPS)[0], snapshots=snapshots), read(ONE_PUSH)[0]]
    for format in "sok", "rle", "json":
        assert read_back(levels, format) == levels
        assert read_back(levels[:1], format) == levels[:1]


@settings(max_examples=100)
@given(st.text(max_size=12), st.sampled_from([1, 2, 68, 69, 70, 138, 139]), st.data())
def test_the_position_comes_back_wherever_the_lines_break(name, length, data):
    step = data.draw(st.sampled_from([0, length - 1, length]) | st.integers(0, length))
    snapshot = Snapshot(one_line(name), ("ud" * 70)[:length], step)
    level = replace(read(TWO_BOXES)[0], title="A", comment="B", snapshots=(snapshot,))
    assert read_back([level, level], "sok") == [level, level]


def test_json_keeps_a_mazes_snapshots_and_tells_of_wrong_ones():
    level = replace(maze("S  \n # \n  E"), snapshots=(Snapshot("A", "EE", 1),))
    document = json.loads(write_text(Collection((level,)), "json"))
    document["levels"][0]["snapshots"] += [{"moves": "N"}, 3, {}]
    (back,) = read(json.dumps(document))
    assert back == level
    assert [note.code for note in back.coded_notes] == ["snapshots_left_out"]


def test_another_position_has_no_snapshots():
    (level,) = read(f"{TWO_STEPS}\nrl")
    assert level.snapshots and not rules.level_at(level, rules.play(level, "r").position).snapshots
