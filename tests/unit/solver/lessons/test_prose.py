"""A script is taken out of the text that it was copied with, and loses none of its own lines."""

from pathlib import Path
from textwrap import indent

import pytest

import solver
from boards import CHECKIO
from solver import Kind
from solver.lessons.scripts import kinds_solved_by, script_in

PROSE = [
    "Here's my solution (it's short):",
    "here's what I wrote",
    "Solution",
    "Solution (BFS):",
    "python\nCopy code",
    "# Open Labyrinth\n\nThe maze is a list of lists, where 1 = wall.",
    "Output:\n    SSSEEE",
    "for example:",
    "with this output:",
    "if you run it, you get a path",
    "checkio(maze_map) returns the route",
    "- Time: O(n)\n- Space: O(n)",
    ">>> checkio(maze)",
    "https://example.com/maze?id=3",
    "Thanks,\nSam\n-----",
    "any ideas?",
    "代码如下",
    "checkio(maze_map)返回一条路径。",
    "```sh\ncd mazes\n```",
    "```\npython maze.py\n```",
]


@pytest.mark.parametrize("prose", PROSE)
@pytest.mark.parametrize(
    "script", [CHECKIO, f"\n{indent(CHECKIO, '    ')}\n", f"```python\n{CHECKIO}```\n"]
)
def test_prose_before_and_after_is_left_out(prose, script):
    text = f"{prose}\n{script}{prose}"
    assert script_in(text) == CHECKIO
    assert kinds_solved_by(text) == [Kind.MAZE]


def test_the_parts_of_a_script_are_joined():
    text = f"First the ends:\n\n    # Fixed\n    START = 1, 1\n\nThen the search:\n\n{CHECKIO}"
    assert script_in(text) == f"# Fixed\nSTART = 1, 1\n\n\n{CHECKIO}"


@pytest.mark.parametrize(
    "line",
    [
        "improt os",
        "form heapq import heappush",
        "deff helper(x):\n    return x",
        "def helper(x)：\n    return x",
        "print checkio(maze)",
        "return path",
        "maze = [[1, 1],\n[1, 1]",
        '"""What it does.\n\nIn plain words.\n```\n"""',
        "for row in maze:\n    Some words here.",
        "# A comment, in plain words.",
        "起点 = 1, 1",
    ],
)
def test_slips_strings_and_comments_stay(line):
    for script in f"{line}\n{CHECKIO}", f"{CHECKIO}\n{line}":
        assert script_in(script) == script


def test_an_open_bracket_ends_at_the_fence():
    assert script_in("```\ndef checkio(m:\n```\nWhy does it fail?") == "def checkio(m:\n"


def test_the_solvers_own_source_stays_whole():
    for path in Path(solver.__file__).parent.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        assert script_in(source) == source, path
