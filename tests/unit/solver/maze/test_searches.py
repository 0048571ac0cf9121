from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from boards import ONE_PUSH, ORDERS, maze, mazes
from solver import ReadError, read, solve, to_link, verify
from solver.cli import main
from solver.drawing.boards import to_svg
from solver.level import WALL
from solver.making.mazes import GENERATORS, generate_maze
from solver.maze.distances import distances_from_start
from solver.maze.searches import ALGORITHMS
from solver.search import finish
from solver.solving.driver import Options, Solving

SWAMP = maze("S9E\n111")


@pytest.mark.parametrize("algorithm", ["bfs", "bibfs", "dijkstra", "astar"])
@given(mazes(side=9), ORDERS)
def test_optimal_searches_find_the_oracles_length(algorithm, level, order):
    expected, result = reference.fewest_moves(level), solve(level, algorithm=algorithm, order=order)
    assert (result.moves, result.optimal) == (
        (None, None) if expected is None else (len(expected), "moves")
    )


@pytest.mark.parametrize("algorithm", [None, "dijkstra", "astar"])
@given(mazes(side=9, costs=True).filter(lambda level: level.has_costs), ORDERS)
def test_cheapest_path_is_the_oracles(algorithm, level, order):
    result = solve(level, algorithm=algorithm, order=order)
    assert result.cost == reference.least_cost(level)
    assert result.optimal == (None if result.cost is None else "cost")


@pytest.mark.parametrize("algorithm", ["bfs", "bibfs"])
@given(mazes(costs=True).filter(lambda level: level.has_costs))
def test_searches_that_ignore_costs_say_so(algorithm, level):
    expected, result = reference.fewest_moves(level), solve(level, algorithm=algorithm)
    assert result.moves == (None if expected is None else len(expected))
    assert ("ignores costs" in result.message) == (expected is not None)


@pytest.mark.parametrize("algorithm", ["greedy", "dfs"])
@given(mazes(side=9))
def test_greedy_and_depth_first_find_a_path_and_claim_nothing(algorithm, level):
    result = solve(level, algorithm=algorithm)
    assert (result.solution is None) == (reference.fewest_moves(level) is None)
    assert result.optimal is None


def test_order_of_neighbours():
    room = maze("S  \n   \n  E")
    assert solve(room, order="SENW").solution == "SSEE"
    assert solve(room, algorithm="dfs", order="EWSN").solution == "EESWWSEE"
    with pytest.raises(ValueError, match="each of E, S, W and N"):
        solve(room, order="EEWN")


def test_result_names_cost_directions_and_work():
    message = "4 moves in four directions, cost 4; least cost, proven. 5 squares visited."
    assert solve(SWAMP).message == message
    assert verify(SWAMP, "EE").message == "valid, at a cost of 10: 6 more than the cheapest"
    assert solve(ONE_PUSH, algorithm="astar").message == "The algorithm astar is for mazes only."


@given(mazes(costs=True))
def test_links_carry_costs(level):
    assert read(to_link(level))[0] == level


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@given(mazes(costs=True))
def test_watching_changes_nothing(algorithm, level):
    watched = Solving(level, Options(algorithm=algorithm), traced=True)
    watched.advance()
    plain, result = solve(level, algorithm=algorithm), watched.result()
    assert (result.solution, result.nodes) == (plain.solution, plain.nodes)
    assert len(watched.trace.visited) == plain.nodes


@given(mazes(), ORDERS)
def test_without_costs_dijkstra_is_seen_to_do_what_breadth_first_does(level, order):
    def seen(algorithm):
        watched = Solving(level, Options(algorithm=algorithm, order=order), traced=True)
        watched.advance()
        trace = watched.trace
        details = [queued._replace(priority=()) for queued in trace.details]
        return trace.visited, trace.found, trace.found_before, details

    assert seen("bfs") == seen("dijkstra")


@given(mazes(costs=True))
def test_distance_map_agrees_with_the_oracle(level):
    distances = finish(distances_from_start(level))
    reached = [distances[square] for square in level.goals if distances[square] >= 0]
    assert min(reached, default=None) == reference.least_cost(level)


@pytest.mark.parametrize("method", GENERATORS)
@given(st.integers(5, 16), st.integers(5, 16), st.sampled_from([0, 0.3]), st.integers(0, 99))
def test_generated_mazes_have_a_path_and_repeat(method, width, height, loops, seed):
    level = finish(generate_maze(method, width, height, loops, seed))
    assert (level.width, level.height) == (width, height)
    assert reference.fewest_moves(level)
    assert level == finish(generate_maze(method, width, height, loops, seed))
    rooms, free = (width - 1) // 2 * ((height - 1) // 2), level.mask(WALL).count(0)
    if method != "obstacles" and not loops:
        assert free == 2 * rooms - 1
        assert sum(far >= 0 for far in finish(distances_from_start(level))) == free


def test_paths_among_obstacles_detour():
    levels = [finish(generate_maze("obstacles", 41, 41, 0, seed)) for seed in range(30)]
    detours = sorted(len(reference.fewest_moves(level)) - 2 * 38 for level in levels)
    assert detours[3] > 0
    assert detours[15] >= 8


def test_loops_open_walls():
    perfect, loopy = (finish(generate_maze("prim", 41, 41, loops, 1)) for loops in (0, 0.5))
    assert 150 < perfect.mask(WALL).count(1) - loopy.mask(WALL).count(1) < 210


@pytest.mark.parametrize("format", [None, "costs"])
@pytest.mark.parametrize("text", ["S999E\n1###1\n11111", "#######\n#S.9.E#\n#######"])
def test_costs_without_their_header_are_told_so(text, format):
    with pytest.raises(ReadError, match='put a line "costs" above'):
        read(text, format=format)
    assert read("costs\n" + text.replace(".", "1"))[0].has_costs


def test_svg_has_the_costs():
    texts = ElementTree.fromstring(to_svg(SWAMP)).iterfind("{*}text")
    assert [(text.text, text.get("x")) for text in texts] == [("9", "1.5")]


def test_solve_draws_the_path(tmp_path, capsys):
    (source := tmp_path / "maze.txt").write_text("S..\n##.\nE..\nTitle: <b>&")
    assert main(["solve", str(source), "--show", "--svg", str(tmp_path / "path.svg")]) == 0
    assert capsys.readouterr().out.endswith("Soo\n##o\nEoo\n")
    title, *shapes = ElementTree.parse(tmp_path / "path.svg").getroot()
    assert title.text == "<b>&"
    assert "M0.5 0.5h2v2h-2" in [shape.get("d") for shape in shapes]
