"""Running a learner's code, judging its answer, and the boards that it is tested on."""

import json
import sys
import weakref
from functools import cache
from textwrap import dedent, indent

import pytest

import reference
from boards import ONE_PUSH, board, maze
from solver import Kind, Result, Status, read, solve
from solver.lessons import console
from solver.lessons.exercises import exercises
from solver.lessons.judging import Grade, judge
from solver.lessons.mission import mission_level
from solver.lessons.outcome import MAX_FRAMES, MAX_OUTPUT, MAX_VISITS, Frame, Outcome, WrongType
from solver.lessons.running import run_code
from solver.lessons.scripts import kinds_solved_by, starter
from solver.messages import Message
from solver.search import finish

MAZE = maze("""
    #####
    #S  #
    # #E#
    #####
""")
SHUT = maze("S #E")
SEARCH = """\
from collections import deque

MOVES = {"E": (0, 1), "S": (1, 0), "W": (0, -1), "N": (-1, 0)}


def checkio(maze_map):
    queue, seen = deque([((1, 1), "")]), {(1, 1)}
    while queue:
        (row, column), path = queue.popleft()
        if (row, column) == (10, 10):
            return path
        for letter, (down, right) in MOVES.items():
            ahead = row + down, column + right
            if not maze_map[ahead[0]][ahead[1]] and ahead not in seen:
                seen.add(ahead)
                queue.append((ahead, path + letter))
"""


def run(source, level=MAZE, on_print=None):
    """By way of JSON, as from the code's worker."""
    outcome = run_code(dedent(source).lstrip("\n"), level, on_print)
    carried = Outcome.from_data(json.loads(json.dumps(outcome.to_data())), level)
    assert carried == outcome
    return carried


def run_body(body, level=MAZE, on_print=None):
    return run("def checkio(maze_map):\n" + indent(dedent(body).strip(), "    "), level, on_print)


@cache
def boards_for(kind, seed=0):
    return finish(exercises(kind, seed))


def grades(source):
    return [
        judge(it.level, run(source, it.level).answer, it.shortest).grade
        for it in boards_for(Kind.MAZE)
    ]


# Running


def test_a_maze_is_lists_of_ints_with_its_ends_as_globals():
    outcome = run_body("print(maze_map, START, EXIT, EXITS, COSTS)", maze("S#E\nE  "))
    assert outcome.output == "[[0, 1, 0], [0, 0, 0]] (0, 0) (0, 2) [(0, 2), (1, 0)] None\n"
    assert run_body("print(maze_map, COSTS)", maze("S9E")).output == "[[0, 0, 0]] [[1, 9, 1]]\n"


def test_parameters_that_are_named_like_ends_get_them():
    source = "def checkio(grid, start=(1, 1), *, goal, end=7, path=''): print(start, goal, end)"
    assert run(source, SHUT).output == "(0, 0) (0, 3) 7\n"
    source = "def checkio(grid, end=7, exit=None): print(end, exit)"
    assert run(source, SHUT).output == "7 (0, 3)\n"


def test_sokoban_is_a_list_of_strings():
    outcome = run("def solve(rows): print(rows); return ['r']", board("#+$ *#"))
    assert (outcome.output, outcome.answer) == ("['#+$ *#']\n", "r")


def test_the_scripts_own_checks_do_not_run():
    assert run("def checkio(m): return 'E'\nif __name__ == '__main__': assert False").answer == "E"


def test_each_run_is_fresh_and_leaves_python_as_it_was():
    before = sys.stdin, sys.stdout, sys.stderr, sys.getrecursionlimit(), set(sys.modules)
    run("import sys; kept = 1; sys.setrecursionlimit(5000); sys.stdout = None; exit()")
    assert before == (sys.stdin, sys.stdout, sys.stderr, sys.getrecursionlimit(), set(sys.modules))
    assert "NameError" in str(run("kept").error)


def test_a_runs_tables_are_freed(monkeypatch):
    monkeypatch.setattr(sys, "tables", weakref.WeakSet(), raising=False)
    outcome = run("""
        import sys
        class Table: pass
        sys.tables.add(table := Table())
        def checkio(maze_map): raise ValueError(len(sys.tables))
    """)
    assert (str(outcome.error), len(sys.tables)) == ("ValueError: 1", 0)


def test_dataclasses_work():
    outcome = run("""
        from __future__ import annotations
        from dataclasses import dataclass
        @dataclass
        class Node:
            path: str
        def checkio(maze_map): return Node("E").path
    """)
    assert outcome.answer == "E"


def test_a_traceback_has_only_the_learners_lines():
    outcome = run("""
        import json
        def parse(text):
            return json.loads(text)
        def checkio(maze_map):
            print("so far")
            return parse("{")
    """)
    assert "JSONDecodeError: Expecting" in str(outcome.error) and outcome.output == "so far\n"
    assert outcome.frames == (
        Frame(6, '    return parse("{")', "checkio"),
        Frame(3, "    return json.loads(text)", "parse"),
    )


def test_a_syntax_error_has_its_line_and_column():
    outcome = run("x = 1\r\ndef checkio(maze_map)\r\n    pass")
    assert str(outcome.error) == "SyntaxError: expected ':'"
    assert outcome.frames == (Frame(2, "def checkio(maze_map)", column=22),)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("input('Where?')", "code_asks_for_input"),
        ("import sys; list(sys.stdin)", "code_asks_for_input"),
        ("raise SystemExit", "code_exited"),
        ("bytearray(1 << 60)", "code_out_of_memory"),
        ("import errno; raise OSError(errno.ENOSPC, 'full')", "code_out_of_space"),
        ("checkio(maze_map)", "code_too_deep"),
        ("raise KeyboardInterrupt", "code_raised"),
        ("eval('1 +')", "code_raised"),
        ("visit('a', 1)", "code_raised"),
        ("raise type('Odd', (Exception,), {'__str__': None})", "code_raised"),
        ("raise ValueError('\\ud800' * 10**6)", "code_raised"),
    ],
)
def test_a_failure_is_an_outcome_with_its_line(body, code):
    outcome = run_body(body)
    assert (outcome.error.code, [frame.line for frame in outcome.frames]) == (code, [2])
    assert len(str(outcome.error).encode()) < 600


def test_deep_recursion_makes_a_short_traceback():
    assert run_body("checkio(maze_map)").frames[0].repeats > 100
    frames = run("def a(): b()\ndef b(): a()\ndef checkio(m): a()").frames
    assert (len(frames), frames[0].function) == (MAX_FRAMES, "checkio")


@pytest.mark.parametrize("source", ["", "checkio = 1", "def solve(rows): pass"])
def test_a_missing_function_is_named(source):
    assert "no function checkio" in str(run(source).error)


def test_a_function_that_takes_no_board_is_shown():
    outcome = run("x = 1\ndef checkio(): pass")
    assert str(outcome.error).startswith("TypeError") and outcome.frames[0].line == 2


def test_code_and_answers_past_their_limits_are_refused():
    assert run("#" * 200_001).error.code == "code_too_long"
    assert run_body("return 'EW' * 3_000_000").error.code == "answer_too_long"
    assert run("x = '\0'").error.code == "code_raised"


def test_much_printing_is_cut_and_comes_in_few_pieces(monkeypatch):
    monkeypatch.setattr(console, "monotonic", lambda: 1.0)
    pieces = []
    outcome = run_body("for _ in range(50_000): print('x')", on_print=pieces.append)
    assert outcome.output == "".join(pieces) == "x\n" * (MAX_OUTPUT // 2)
    assert (outcome.unprinted, len(pieces)) == (100_000 - MAX_OUTPUT, console.PROMPT_WRITES + 1)


def test_the_first_lines_are_passed_on_before_the_code_goes_on(monkeypatch):
    monkeypatch.setattr(sys, "pieces", [], raising=False)
    body = "import sys; print('a'); print('b', end='', file=sys.stderr); return sys.pieces[:]"
    assert run_body(body, on_print=sys.pieces.append).answer == "a\nb"


def test_visits_are_recorded_up_to_a_limit():
    assert run_body("visit(1, 2); visit((2, 3)); visit(-1, 0); visit(0, 5)").visits == (7, 13)
    outcome = run_body(f"for _ in range({MAX_VISITS + 5}): visit(1, 1)")
    assert (len(outcome.visits), outcome.visit_count) == (MAX_VISITS, MAX_VISITS + 5)


@pytest.mark.parametrize(
    "damage",
    [{"answer": 3}, {"visits": [99]}, {"visits": ["1"]}, {"frames": [[1]]}, {"output": None}],
)
def test_damaged_data_is_an_error(damage):
    for data in Outcome("E").to_data() | damage, None, []:
        assert Outcome.from_data(data, MAZE).error.code == "code_garbled"


def test_visits_made_while_the_script_loads_do_not_count():
    outcome = run("def checkio(m): visit(1, len(m))\ncheckio([0])")
    assert (outcome.visits, outcome.visit_count) == ((9,), 1)
    assert run("visit(1, 1)\n1 / 0").visits == ()


@pytest.mark.parametrize(
    "setup",
    [
        "logging.basicConfig(level=logging.INFO, format='%(message)s')",
        "log.addHandler(logging.StreamHandler()); log.setLevel(logging.INFO)",
    ],
)
def test_logging_prints_once_on_every_run(setup):
    start = "import logging; log = logging.getLogger('maze'); "
    for _ in range(3):
        assert run(f"{start}{setup}; log.info('here'); logging.disable()").output == "here\n"
    assert run(f"{start}log.info('hidden'); log.warning('shown')").output == "shown\n"


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("'No path'", "'No path'"),
        ("None", "None"),
        ("['E', 'S']", "['E', 'S']"),
        ("[(1, 1), (1, 2)]", "[(1, 1), (1, 2)]"),
        ("'E' * 999 + 'S'", f"'{'E' * 21}...{'E' * 21}S'"),
        ("[(100, 100)] * 10**6", "[(100, 100), (100, 100), (100, 100), (100, 10..."),
    ],
)
def test_the_returned_value_is_kept_as_python_writes_it(value, shown):
    assert run_body(f"return {value}").returned == shown


def test_a_wrong_type_crosses_as_its_name():
    assert run_body("return [(1, 1), (1, 2)]").answer == WrongType("list[tuple]")
    assert run_body("yield 'E'").answer == WrongType("generator")


# Judging


@pytest.mark.parametrize(
    ("answer", "grade", "message", "moves", "step"),
    [
        ("EES", Grade.BEST, "valid, and shortest", "EES", None),
        (["e", "e", "s"], Grade.BEST, "valid, and shortest", "EES", None),
        ("SNSNEES", Grade.LONGER, "valid, 4 moves too long", "SNSNEES", None),
        ("SNSNEEE", Grade.WRONG, "hits a wall at step 7", "SNSNEE", 7),
        ("NE?", Grade.WRONG, "has '?' at step 3, which is none of N, S, E, W", "", 3),
        ("EE", Grade.WRONG, "ends after 2 moves at row 2, column 4, not at an exit", "EE", None),
        ("ERS", Grade.WRONG, "has 'R' at step 2, which is none of N, S, E, W", "", 2),
        (None, Grade.WRONG, "None, but there is a solution of 3 moves; return it", "", None),
        ("", Grade.WRONG, "empty, but there is a solution of 3 moves", "", None),
        (False, Grade.WRONG, "of type bool, not a string of N, S, E, W", "", None),
    ],
)
def test_verdicts(answer, grade, message, moves, step):
    assert in_english(judge(MAZE, answer, solve(MAZE))) == (grade, message, moves, step)


def in_english(judgement):
    return judgement._replace(message=str(judgement.message))


def test_where_there_is_no_path_only_nothing_is_right():
    assert {judge(SHUT, answer, solve(SHUT)).grade for answer in (None, "", [])} == {Grade.BEST}
    wrong = judge(SHUT, "EEE", solve(SHUT))
    assert (wrong.grade, wrong.step) == (Grade.WRONG, 2) and "return None" in str(wrong.message)


def test_each_stray_letter_is_named_once():
    message = "has ',', ' ', 'D', which are none of N, S, E, W; the first is at step 2"
    assert str(judge(MAZE, "N, E, D", solve(MAZE)).message) == message


@pytest.mark.parametrize(
    "answer", ["No path", "no path found!", "NO_PATH", "No solution", "Impossible", "None", "无解"]
)
def test_words_may_say_that_there_is_no_path(answer):
    assert judge(SHUT, answer, solve(SHUT)).grade is Grade.BEST
    message = "says that there is no solution, but there is one of 3 moves"
    assert in_english(judge(MAZE, answer, solve(MAZE))) == (Grade.WRONG, message, "", None)
    solved = board("#@*#")
    assert judge(solved, answer, solve(solved)).message.code == "says_none_but_solved"


@pytest.mark.parametrize("answer", ["North", "Path found", "N"])
def test_other_words_do_not(answer):
    assert judge(SHUT, answer, solve(SHUT)).grade is Grade.WRONG


def test_on_a_solved_board_only_the_empty_string_is_right():
    level = board("#@*#")
    assert [judge(level, it, solve(level)).grade for it in ("", None)] == [Grade.BEST, Grade.WRONG]


def test_sokoban_letters_are_of_either_case():
    level = board(ONE_PUSH)
    assert {judge(level, it, solve(level))[::2] for it in "rR"} == {(Grade.BEST, "R")}


@pytest.mark.parametrize("shortest", [None, Result(Status.LIMIT, Message("stopped"))])
def test_nothing_is_claimed_without_a_proof(shortest):
    assert [judge(MAZE, it, shortest).grade for it in ("EES", None)] == [Grade.VALID, Grade.UNKNOWN]


def test_a_maze_with_costs_is_judged_by_cost():
    level = maze("S9E\n111")
    assert [judge(level, it, solve(level)).grade for it in ("SEEN", "EE")] == ["best", "longer"]


# The boards


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", [Kind.MAZE, Kind.SOKOBAN])
def test_each_board_comes_with_the_oracles_answer(kind, seed):
    boards = boards_for(kind, seed)
    solutions = [it.shortest.solution for it in boards]
    assert solutions == [reference.fewest_moves(it.level) for it in boards]
    assert 3 <= solutions.count(None) < len(boards) / 3
    assert len({it.level for it in boards}) == len({it.name for it in boards}) == len(boards)


def test_mazes_keep_the_exercises_form():
    levels = [it.level for it in boards_for(Kind.MAZE)]
    assert levels[:3] == [mission_level(it) for it in ("corridors", "open_room", "pillars")]
    for level in levels:
        cells = level.cells
        assert (level.width, level.height, level.players, level.goals) == (12, 12, [13], {130})
        assert set(cells[:12] + cells[-12:] + cells[::12] + cells[11::12]) == {1}


def test_the_seed_chooses_the_boards():
    again = [it.level for it in finish(exercises(Kind.MAZE, 1))]
    assert again == [it.level for it in boards_for(Kind.MAZE, 1)]
    assert again != [it.level for it in boards_for(Kind.MAZE, 2)]


def test_a_search_that_returns_no_path_as_the_missions_does_passes():
    assert set(grades(SEARCH + "    return 'No path'\n")) == {Grade.BEST}


def test_breadth_first_passes_and_the_usual_shortcuts_do_not():
    greedy = "(n := min(queue, key=lambda it: -sum(it[0])), queue.remove(n))[0]"
    assert set(grades(SEARCH)) == {Grade.BEST}
    assert set(grades(SEARCH.replace("popleft", "pop"))) == {Grade.BEST, Grade.LONGER}
    assert set(grades(SEARCH.replace("queue.popleft()", greedy))) == {Grade.BEST, Grade.LONGER}
    assert Grade.WRONG in grades(SEARCH.replace(', "N": (-1, 0)', ""))[3:]


# Scripts


@pytest.mark.parametrize("level", [MAZE, board(ONE_PUSH)])
def test_the_starter_runs_in_any_language(level):
    assert run(starter(level.kind), level) == Outcome("", returned="''")
    translated = starter(level.kind, lambda message: "第一行\n第二行")
    assert run(translated, level) == Outcome("", returned="''") and "    # 第二行\n" in translated
    assert kinds_solved_by(translated) == [level.kind]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("def solve(m): pass\ndef checkio(m): return solve(m)", ["maze", "sokoban"]),
        ("\ufeff  import os\r\n  def checkio (m)\r\n      oops(", ["maze"]),
        ("checkio = lambda m: 'E'", ["maze"]),
        ("# it's\ndef solve(rows): pass", ["sokoban"]),
        ('"""\ndef checkio(m):\n"""\n# def solve(rows):', []),
        ("class A:\n    def solve(self): pass\ndef checkio2(m): checkio(m)", []),
        (ONE_PUSH, []),
    ],
)
def test_what_a_script_defines(text, kinds):
    assert kinds_solved_by(text) == kinds


def test_a_script_with_mazes_in_its_asserts_is_both_code_and_levels():
    levels = [it.level for it in boards_for(Kind.MAZE)[:4]]
    script = SEARCH + dedent("""

        if __name__ == '__main__':
            # These "asserts" are only for self-checking
            def leads_out(function, labyrinth):
                STEP = {"S": (1, 0), "N": (-1, 0), "W": (0, -1), "E": (0, 1)}
                pos = (1, 1)
                goal = (10, 10)
                for letter in function([row[:] for row in labyrinth]):
                    pos = pos[0] + STEP[letter][0], pos[1] + STEP[letter][1]
                    if labyrinth[pos[0]][pos[1]] == 1:
                        print("Walked into a pit")
                        return False
                return pos == goal

    """)
    for number, level in enumerate(levels):
        rows = ",\n".join(f"        {[cell & 1 for cell in row]}" for row in level.rows())
        script += f'    assert leads_out(checkio, [\n{rows}]), "Maze {number}"\n'
    assert [it.cells for it in read(script)] == [it.cells for it in levels]
    assert kinds_solved_by(script) == [Kind.MAZE]
    assert run(script, levels[0]).answer == solve(levels[0]).solution
