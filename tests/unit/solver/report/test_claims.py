"""Every claim of a report, held against the oracle on random boards."""

import pickle
from collections import deque
from dataclasses import replace
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

import reference
from boards import mazes, sokoban_levels
from solver import Status
from solver.level import BOX, FLOOR, GOAL, PLAYER, WALL
from solver.report.analysis import analyze
from solver.report.contents import without_spare_floor
from solver.report.difficulty import difficulty
from solver.report.groups import Groups
from solver.report.twins import twins
from solver.search import finish
from solver.sokoban.board import Board, bits


@st.composite
def disturbed_levels(draw):
    """One new wall in a level that was pulled apart: if it is dead, then seldom plainly."""
    level = draw(sokoban_levels(side=4))
    floor = [at for at, cell in enumerate(level.cells) if cell == FLOOR]
    return changed(level, {draw(st.sampled_from(floor)): WALL}) if floor else level


def changed(level, cells):
    return replace(level, cells=bytes(cells.get(at, it) for at, it in enumerate(level.cells)))


def points(level, squares):
    return {divmod(square, level.width) for square in squares}


def states(puzzle, boxes):
    queue = deque([(puzzle.start[0], frozenset(boxes))])
    seen = set(queue)
    while queue:
        yield (state := queue.popleft())
        queue += (new := {following for _, following in puzzle.moves(state)} - seen)
        seen |= new


def is_alive(puzzle, group):
    return any(boxes <= puzzle.goals for _, boxes in states(puzzle, group))


def walkable(puzzle):
    return {player for player, _ in states(puzzle, ())}


def replay(level, solution):
    puzzle = reference.Puzzle(level)
    trail = [puzzle.start]
    for letter in solution:
        trail.append(dict(puzzle.moves(trail[-1]))[letter])
    assert puzzle.is_solved(trail[-1])
    return trail


def single_edits(level):
    for at, cell in enumerate(level.cells):
        if cell & WALL:
            yield changed(level, {at: FLOOR})
        for to, other in enumerate(level.cells) if cell & BOX else ():
            steps = abs(at // level.width - to // level.width) + abs(
                at % level.width - to % level.width
            )
            if steps == 1 and not other & (WALL | BOX | PLAYER):
                yield changed(level, {at: cell ^ BOX, to: other | BOX})


def check_edit(level, report):
    if report.edit:
        assert report.edit.level in single_edits(level)
        replay(report.edit.level, report.edit.solution)
    else:
        assert report.is_beyond_one_edit
        assert all(reference.fewest_moves(it) is None for it in single_edits(level))


def check_unsolvable(level, report):
    puzzle, group = reference.Puzzle(level), points(level, report.boxes_at_fault)
    assert group <= puzzle.start[1]
    assert not is_alive(puzzle, group)
    assert report.is_fault_minimal
    assert all(is_alive(puzzle, group - {box}) for box in group)
    reached = {at for box in puzzle.start[1] for _, (at,) in states(puzzle, [box])}
    unreachable = points(level, report.unreachable_goals)
    assert unreachable >= puzzle.goals - reached
    assert not any(boxes & unreachable for _, boxes in states(puzzle, puzzle.start[1]))
    check_edit(level, report)


def check_solved(level, report):
    puzzle, shortest = reference.Puzzle(level), reference.all_shortest(level)
    assert (report.solution, report.count) == (shortest[0], len(shortest))
    assert report.moves == (len(shortest[0]),) * 2
    assert report.pushes == (reference.fewest_pushes(level),) * 2

    trail = replay(level, report.solution)
    assert points(level, report.idle_boxes) == frozenset.intersection(*(it for _, it in trail))
    touched = {point for player, boxes in trail for point in (player, *boxes)}
    assert points(level, report.spare_floor) == walkable(puzzle) - touched - puzzle.goals
    filled = without_spare_floor(level, report)
    assert set(filled.find(WALL)) == {*level.find(WALL), *report.spare_floor}
    replay(filled, report.solution)
    pushes = [(old - new, new - old) for (_, old), (_, new) in pairwise(trail) if old != new]
    assert report.box_changes == sum(one[1] != other[0] for one, other in pairwise(pushes))

    boxes, fatal = puzzle.start[1], {}
    walker = reference.Puzzle(level)
    walker.floor -= boxes
    for player in walkable(walker):
        for letter, (box, moved) in puzzle.moves((player, boxes)):
            if letter.isupper():
                after = reference.Puzzle(level)
                after.start = box, moved
                fatal[box, *(moved - boxes)] = not is_alive(after, moved)
    assert fatal == {
        (divmod(box, level.width), divmod(target, level.width)): is_fatal
        for box, target, is_fatal in report.first_pushes
    }


@given(sokoban_levels(side=4) | disturbed_levels())
def test_a_sokoban_report_is_true_and_whole(level):
    report = finish(analyze(level))
    is_solvable = reference.fewest_moves(level) is not None
    assert report.status is (Status.SOLVED if is_solvable else Status.UNSOLVABLE)
    (check_solved if is_solvable else check_unsolvable)(level, report)
    assert report.difficulty == finish(difficulty(level))
    assert pickle.loads(pickle.dumps(report)) == report


@settings(max_examples=100)
@given(sokoban_levels(side=4) | disturbed_levels(), st.integers(1, 12))
def test_nothing_false_is_said_on_the_way_or_with_little_work(level, work):
    whole, puzzle = finish(analyze(level)), reference.Puzzle(level)
    for report in {id(it): it for it in analyze(level, work)}.values():
        assert report.status in (Status.LIMIT, whole.status)
        assert report.count in (None, whole.count)
        assert report.is_beyond_one_edit <= whole.is_beyond_one_edit
        assert {it for it in report.first_pushes if it.is_fatal is not None} <= {
            *whole.first_pushes
        }
        if report.boxes_at_fault:
            assert not is_alive(puzzle, points(level, report.boxes_at_fault))
        for bounds, exact in (report.moves, whole.moves), (report.pushes, whole.pushes):
            if bounds and exact:
                assert bounds.least <= exact.least <= (bounds.most or exact.least)


@settings(max_examples=150)
@given(sokoban_levels(side=4, most_boxes=4) | disturbed_levels())
def test_pushing_and_pulling_each_know_whether_a_group_is_alive(level):
    groups, puzzle = Groups(board := Board(level)), reference.Puzzle(level)
    for group in (board.boxes ^ box for box in [0, *bits(board.boxes)]):
        alive = is_alive(puzzle, points(level, board.squares(group)))
        if groups.is_plainly_dead(group):
            assert not alive
        else:
            assert finish(groups._pushing(group)) == finish(groups._pulling(group)) == alive


def islands(level, reached):
    """Groups of other squares, joined at corners too, that do not touch the board's edge."""
    rows, columns = range(-1, level.height + 1), range(-1, level.width + 1)
    left, count = {(row, column) for row in rows for column in columns} - reached, 0
    while left:
        count, queue = count + 1, [left.pop()]
        for row, column in queue:
            near = {(row + y, column + x) for y in (-1, 0, 1) for x in (-1, 0, 1)} & left
            queue += near
            left -= near
    return count - 1


@given(mazes() | mazes(costs=True))
def test_a_maze_report_is_true_and_whole(level):
    report, puzzle = finish(analyze(level)), reference.Puzzle(level)
    layout, reached, start = report.layout, walkable(puzzle), puzzle.start[0]
    assert points(level, layout.unreachable_floor.squares) == puzzle.floor - reached
    dead_ends = {at for at in reached if len([*puzzle.moves((at, ()))]) == 1}
    assert points(level, layout.dead_ends.squares) == dead_ends - puzzle.goals - {start}
    assert layout.dead_ends.total == len(layout.dead_ends.squares)
    assert layout.loops == islands(level, reached)
    open_plain = changed(level, dict.fromkeys(level.find(WALL), FLOOR))
    assert layout.straight_way == len(reference.fewest_moves(open_plain))
    if (path := reference.fewest_moves(level)) is None:
        assert report.status is Status.UNSOLVABLE
        check_edit(level, report)
    elif level.has_costs:
        assert report.cost == reference.least_cost(level)
    else:
        assert report.moves == (len(path), len(path))
        assert report.count == len(reference.all_shortest(level))


@settings(max_examples=100)
@given(sokoban_levels() | mazes(costs=True), st.integers(0, 3), st.booleans())
def test_a_level_is_the_twin_of_its_turned_and_framed_image(level, turns, is_mirrored):
    rows = [row[::-1] if is_mirrored else row for row in level.rows()]
    for _ in range(turns):
        rows = [bytes(column) for column in zip(*reversed(rows), strict=True)]
    ornament = bytes([WALL, BOX | GOAL if level.boxes else FLOOR])
    rows = [row + ornament for row in rows]
    image = replace(level, width=len(rows[0]), height=len(rows), cells=b"".join(rows))
    assert finish(twins([level, image])) == [(0, 1)]
