"""The shipped course. `tests/course/make.py` checks every level in full when it builds it."""

from functools import cache

import pytest

import reference
from fakes import ROOT
from solver import read
from solver.level import WALL
from solver.report.measures import exact_measures
from solver.report.twins import twins
from solver.report.usage import box_changes, pushes_of
from solver.search import finish
from solver.sokoban.board import Board, to_bitboard

FILES = sorted((ROOT / "static/levels/course").glob("*.sok"))
# The title, the levels, their boxes, and their fewest box changes.
TABLE = [
    ("First steps", 20, range(1, 3), range(4)),
    ("Easy", 50, range(2, 4), range(3, 6)),
    ("Medium", 70, range(3, 5), range(5, 9)),
    ("Hard", 45, range(3, 5), range(8, 13)),
    ("Expert", 15, range(4, 13), range(13, 100)),
]


@cache
def packs():
    return [read(file.read_bytes(), encoding="utf-8") for file in FILES]


def test_the_files_sort_in_the_order_of_the_packs():
    assert [(pack.title, len(pack)) for pack in packs()] == [row[:2] for row in TABLE]
    assert all("generated" in pack.comment for pack in packs())


@pytest.mark.parametrize("number", range(len(TABLE)))
def test_every_level_has_its_boxes_and_a_solution_that_replays(number):
    _, _, boxes, changes = TABLE[number]
    for level in packs()[number]:
        (solution,) = level.solutions
        puzzle = reference.Puzzle(level)
        state = puzzle.start
        for letter in solution:
            state = dict(puzzle.moves(state))[letter]
        assert puzzle.is_solved(state)
        assert len(level.boxes) in boxes
        assert box_changes(pushes_of(level, solution)) >= changes.start


@pytest.mark.parametrize(("number", "step"), [(0, 1), (1, 7), (2, 23), (3, 22), (4, 15)])
def test_a_sample_has_the_changes_of_its_pack_and_rises_in_difficulty(number, step):
    measured = [finish(exact_measures(level)) for level in packs()[number].levels[::step]]
    assert all(it.changes in TABLE[number][3] for it in measured)
    assert [it.score for it in measured] == sorted(it.score for it in measured)


def test_no_level_repeats_another_and_every_wall_touches_floor():
    levels = [level for pack in packs() for level in pack]
    assert finish(twins(levels)) == []
    for level in levels:
        board = Board(level)
        assert not to_bitboard(level, WALL) & ~board.block_around(board.floor << board.origin)


def test_the_starter_levels_stay_for_those_who_began_them():
    assert len(read((ROOT / "static/levels/starter.sok").read_bytes())) == 40
