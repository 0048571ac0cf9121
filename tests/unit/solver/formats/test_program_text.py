import re
from random import Random

import pytest

from boards import ONE_PUSH, THREE_BOXES_DIGITS, board, maze
from codes import codes_in
from solver import ReadError, read, solve

GRID = "[[0,1,0],\n [0,1,0],\n [0,0,0]]"
REMARKS = [
    "lower half (harder)",
    "it's a [dead] end",
    'the "easy" part {sic',
    "see row [2], or (1, 2",
    "]",
    "TODO: 3 x 3?",
    "don't",
    'a "',
    "第二行（墙）",
    "https://example.org/#maze",
    "",
]
CODE = ["import sys", "n = len(rows[0])", "steps = [(0, 1), (1, 0)]", 'say("it\'s [done]")', ""]
LANGUAGES = {
    "python": ("maze = [", "[{}]", "]", ["# {}", "#{}"]),
    "numpy": ("maze = np.array([", "[{}]", "])", ["# {}"]),
    "tuples": ("MAZE = (", "({})", ")", ["# {}"]),
    "c": ("int maze[{height}][{width}] = {{", "{{{}}}", "};", ["// {}", "/* {} */"]),
    "java": ("int[][] maze = new int[][] {{", "new int[] {{{}}}", "};", ["//{}", "/* {} */"]),
    "javascript": ("const maze = [", "[{}]", "];", ["// {}", "/*{}*/"]),
}


def random_rows(random):
    """A board, in digits or drawn, and the level that it is."""
    width, height = random.randint(3, 9), random.randint(3, 8)
    is_maze = random.random() < 0.5
    squares = random.choices("# ", [1, 2], k=width * height)
    pieces = "SE" if is_maze else "@$."
    for at, piece in zip(random.sample(range(len(squares)), len(pieces)), pieces, strict=True):
        squares[at] = piece
    rows = ["#" * width, *re.findall("." * width, "".join(squares)), "#" * width]
    rows = [f"#{row}#" for row in rows]
    return rows, (maze if is_maze else board)("\n".join(rows))


def as_list(rows, random):
    language = random.choice(list(LANGUAGES))
    opening, listed, closing, comments = LANGUAGES[language]
    is_python, quote = comments[0][0] == "#", random.choice("'\"")
    comma, style = random.choice([",", ", "]), random.choice(["digits", "cells", "strings"])

    def written(row):
        if style == "strings":
            return quote + row + quote
        cells = row.translate(str.maketrans(" #$.@", "01234")) if style == "digits" else row
        cells = [cell if cell.isdigit() else quote + cell + quote for cell in cells]
        if random.random() < 0.1:
            cells[2] = "\n   " + cells[2]
        return listed.format(comma.join(cells) + random.choice(["", "", ","]))

    def line_break():
        comment = random.choice(comments).format(random.choice(REMARKS))
        ways = ["\n", "\n", "\n\n", " ", f" {comment}\n", f"{comment}\n", f"\n  {comment}\n"]
        return random.choice(ways + [" \\\n"] * is_python) + random.choice(["", "  ", "\t"])

    text = opening.format(height=len(rows), width=len(rows[0]))
    text += ",".join(line_break() + written(row) for row in rows)
    return text + random.choice(["", ","]) + line_break() + closing, is_python


def as_one_string(rows, random):
    if random.random() < 0.3:
        parts = [f'"{row}\\n"' for row in rows]
        joint = random.choice([" +\n  ", "\n  ", " \\\n  ", " "])
        return f"maze = ({joint.join(parts)})", True
    quotes = random.choice(['"""', "'''", "`"])
    first, last = random.choice(["", "\n", "\\\n"]), random.choice(["", "\n"])
    return f"maze = {quotes}{first}" + "\n".join(rows) + last + quotes, quotes != "`"


def test_a_board_in_any_program_text_reads_back_whole():
    for seed in range(1000):
        check_a_board_in_any_program_text_reads_back_whole(Random(seed))


def check_a_board_in_any_program_text_reads_back_whole(random):
    rows, expected = random_rows(random)
    statement, is_python = random.choice([as_list, as_list, as_one_string])(rows, random)
    statements = [*random.sample(CODE, 2), statement, random.choice(CODE)]
    if is_python and random.random() < 0.3:
        statements = [">>> " + it.replace("\n", "\n... ") for it in statements]
    text = "\n".join(statements)
    (level,) = read(text)
    assert (level.kind, level.rows()) == (expected.kind, expected.rows()), text
    assert level.title in REMARKS, text


def test_a_row_that_is_not_written_out_is_refused_or_named():
    for seed in range(1000):
        check_a_row_that_is_not_written_out_is_refused_or_named(Random(seed))


def check_a_row_that_is_not_written_out_is_refused_or_named(random):
    rows, _ = random_rows(random)
    is_drawn = random.random() < 0.5
    digits = str.maketrans(" #$.@", "01234")
    lines = [f'"{row}",' if is_drawn else f"[{','.join(row.translate(digits))}]," for row in rows]
    at = random.randrange(len(lines))
    spoilt = ["# " + lines[at], lines[at][:-1] + " * 2,", "border,", "make_row(7),"]
    lines[at] = random.choice([*spoilt, lines[at][:3] + "?" + lines[at][4:]])
    text = "\n".join(["maze = [", *lines, "]"])
    try:
        levels = read(text)
    except ReadError:
        return
    said = " ".join(note for level in levels for note in level.notes)
    is_named = re.search(rf"Lines? (\d+, )*{at + 2}\b", said)
    assert is_named or all(level.problems for level in levels), text


@pytest.mark.parametrize(
    ("text", "order"),
    [
        (f"maze = {GRID}\nstart = (0, 0)\ngoal = (0, 2)", "[row, column] from 0"),
        (f"start, end = (0, 0), (0, 2)\nmaze = {GRID}", "[row, column] from 0"),
        (f"m = {GRID}\nprint(bfs(m, (0, 0), (0, 2)))", "[row, column] from 0"),
        (f"m1 = {GRID}\nstart1 = (0, 0)\nmazeEnd = (0, 2)", "[row, column] from 0"),
        (f"m = {GRID}\nstart = [1 1]; goal = [1 3];", "[row, column] from 1"),
        (f"m = {GRID};\nint startX = 0, startY = 0, endX = 2, endY = 0;", "[column, row] from 0"),
        (f"m = {{grid: {GRID}, from: {{x: 0, y: 0}}, to: {{x: 2, y: 0}}}}", "[column, row] from 0"),
        (f'{{"maze": {GRID}, "start": ["0", "0"], "end": [0.0, 2.0],}}', "[row, column] from 0"),
        (f"m := {GRID}\ninit := Point{{0, 0}}\nend := Point{{0, 2}}", "[row, column] from 0"),
        (f'{{"map": {GRID}, "startX": 0, "startY": 0, "endX": 2, "endY": 0}}', "[column, row]"),
        ("Start: 0,0\nEnd: 0,2\n010\n010\n000", "[row, column] from 0"),
        ("maze:\n - [0,1,0]\n - [0,1,0]\n - [0,0,0]\nstart: [0,0]\nend: [0,2]", "[row, column]"),
    ],
)
def test_stated_ends_are_used_and_their_order_is_said(text, order):
    (level,) = read(text)
    assert solve(level).solution == "SSEENN"
    assert order in level.notes[0]


def test_a_sokoban_level_may_list_its_pieces_beside_its_walls():
    text = "# 0 is a wall\nm = [[0,0,0,0],[1,1,1,1],[0,0,0,0]]\n"
    (level,) = read(text + "player = (1, 0)\nboxes = [(1, 1)]\ngoals = [(1, 3)]\n")
    assert solve(level).solution == "RR"
    assert level.basis.is_legend_stated


def test_each_grid_has_its_own_ends():
    text = "".join(f"m = {GRID}\nstart = (0, 0)\nend = {end}\n" for end in [(0, 2), (2, 0)])
    assert [solve(level).solution for level in read(text)] == ["SSEENN", "SS"]


def test_ends_outside_the_grid_are_refused():
    with pytest.raises(ReadError, match="Line 4: The stated ends lie outside"):
        read(f"maze = {GRID}\nstart = (7, 7)\n")


def test_rows_unlike_the_declared_size_are_noted():
    (level,) = read("int m[4][3] = {{0,1,0},{0,1,0},{0,0,0}};")
    assert any("size_unlike_rows" in codes_in(note) for note in level.coded_notes)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (f'def f(x):\n    """Solve.\n\n    :return:\n    """\n\n# {THREE_BOXES_DIGITS}\n', ""),
        (f'def f(x):\n    """\n    Solves it.\n    """\n    m = {GRID}\n', ""),
        (f"maze = {GRID}\nprint(maze)\n", ""),
        ("vector<vector<int>> m{{0,1,0},{0,1,0},{0,0,0}};\nint n = 3;", ""),
        (f"import sys\n\n# The yard\nmaze = {GRID}\nprint(maze)\n", "The yard"),
        (f'LEVELS = """\n\nThe yard\n{ONE_PUSH}"""\n', "The yard"),
    ],
)
def test_titles_never_come_from_code(text, title):
    assert read(text)[0].title == title


@pytest.mark.parametrize("table", ['[(1, 1, "")]', "{(1, 1)}", "[(0, 1), (1, 0)]"])
def test_a_small_table_in_a_function_is_no_board(table):
    script = f"def checkio(maze_map):\n    seen = {table}\n"
    with pytest.raises(ReadError, match="No maze or Sokoban level"):
        read(script)
    assert [level.height for level in read(f"{script}tiny = [[0, 0], [1, 0]]\n")] == [2]
