"""Which claim wins, when the person is asked, and what an answer says that it rests on."""

import pickle
import re
import shlex
from pathlib import Path
from random import Random

import pytest

from boards import ONE_PUSH
from solver import AmbiguousError, ReadError, read, solve, to_link
from solver.cli import main
from solver.formats import link
from solver.level import Basis

ROWS = [[int(it) for it in row] for row in ["01000", "01010", "00010", "11010", "00010", "01110"]]
YARD = [[int(it) for it in row] for row in ["1111111", "1000001", "1403201", "1000001", "1111111"]]


def assigned(name, rows):
    return f"{name} = [\n" + "".join(f"    {row},\n" for row in rows) + "]"


PARTS = {
    "<maze>": assigned("maze", ROWS),
    "<inverted>": assigned("maze", [[1 - it for it in row] for row in ROWS]),
    "<yard>": assigned("level", YARD),
    "<rows>": "\n".join(" ".join(map(str, row)) for row in ROWS),
    "<braces>": "{\n" + "".join(f"  {{{str(row)[1:-1]}}},\n" for row in ROWS) + "};",
    "<lists>": str(ROWS),
    "<ends>": "start = (4, 0)\nend = (0, 3)",
}
"""The maze takes 7 moves between these ends, and 13 between its corners. The yard takes 2 if 3 is
its box, and otherwise 7."""


def filled(text):
    return re.sub("|".join(PARTS), lambda found: PARTS[found[0]], text)


def outcome(text):
    try:
        return str(solve(text).moves)
    except AmbiguousError:
        return "asks"
    except ReadError:
        return "refuses"


FILE = (Path(__file__).parents[3] / "fixtures" / "scripts.txt").read_text("utf-8")
CASES = [case.split("\n", 1) for case in re.split("^=== ", FILE, flags=re.MULTILINE)[1:]]
QUESTIONS = [text for expected, text in CASES if expected == "asks"]


@pytest.mark.parametrize(("expected", "text"), CASES, ids=map(str, range(len(CASES))))
def test_scripts_and_exercises(expected, text):
    assert outcome(filled(text)) == expected, text


@pytest.mark.parametrize("text", QUESTIONS, ids=map(str, range(len(QUESTIONS))))
def test_the_options_of_a_question_choose_its_readings(text, tmp_path, capsys):
    path = tmp_path / "script"
    path.write_text(text := filled(text), "utf-8")
    with pytest.raises(AmbiguousError) as asked:
        read(text)
    readings = pickle.loads(pickle.dumps(asked.value)).readings
    assert "--" not in str(asked.value) and re.search(r"Line \d", str(asked.value))
    keywords = re.findall(r"For that board, give (.*?)\.(?: |$)", str(asked.value))
    assert [eval(f"read(text, {it})", {"read": read, "text": text})[0] for it in keywords] == [
        reading[0] for reading in readings
    ]

    assert main(["solve", str(path)]) == 2
    out, err = capsys.readouterr()
    offers = [line.partition(": ")[0] for line in err.splitlines()[1:]]
    assert out == ""
    for offer, reading in zip(offers, readings, strict=True):
        assert main(["link", str(path), *shlex.split(offer)]) == 0
        assert read(capsys.readouterr().out)[0].cells == reading[0].cells


def test_a_question_about_one_level_hides_no_other(tmp_path, capsys):
    text = filled("<maze>\n<ends>\n\n<maze>\n<ends>\nend = (2, 2)\n")
    first, second = read(text)
    assert solve(first).moves == 7
    assert "read in 2 ways" in solve(second).message
    (tmp_path / "two").write_text(text)
    statuses = [main(["solve", str(tmp_path / "two"), "--level", it]) for it in ("1", "2", "1-2")]
    assert statuses == [0, 2, 2]


@pytest.mark.parametrize(
    ("text", "basis"),
    [
        ("<yard>", "(2 is a box, 3 is a goal.)"),
        ("# 2 goal, 3 box\n<yard>", "(2 is a goal, 3 is a box, as line 1 says.)"),
        ("<maze>\n<ends>", "(1 is a wall. From (4, 0) to (0, 3), as lines 9, 10 say"),
        ("<maze>", "from its top left corner to its bottom right one.)"),
    ],
)
def test_an_answer_names_what_it_rests_on(text, basis):
    (level,) = read(filled(text))
    assert basis in solve(level).message
    assert Basis.from_data(level.basis.to_data()) == level.basis


def test_the_persons_options_and_the_formats_marks_need_no_naming():
    legend = "0=floor,1=wall"
    chosen = solve(filled("<maze>\n<ends>"), start=(0, 0), exit=(2, 2), legend=legend)
    assert [it.message[-1] for it in (chosen, solve(ONE_PUSH), solve("S.\n#E"))] == ["."] * 3


SOUND_SCRIPTS = [
    "<maze>|<ends>",
    "<maze>",
    "<maze>|print(bfs(maze, (4, 0), (0, 3)))",
    "WALL = 0|<inverted>|<ends>",
    "<ends>|<maze>|maze[2][1] = 0",
    "GOAL = 2\nBOX = 3|<yard>",
    "<yard>",
]
NOISE = [
    "# Earlier we went from the start {a} to the end {b}",
    "# start = {a}",
    "# TODO: try goal {b} too",
    "# If the cell is a wall ({d}), skip it",
    "# The output shows {d} for a wall and {e} for the path",
    "# Version {d} had {e} boxes and {d} goals",
    "# Some people write {d} for a box and {e} for a goal, which confuses everyone",
    '"""Example: start={a}, end={b}"""',
    '"""\nstart = {a}\nend = {b}\n{d} is a wall, {e} is free\n"""',
    "'''\nmaze = {table}\n'''",
    "def helper(grid, start={a}, goal={b}):\n    return grid[start[0]][goal[1]]",
    "def old():\n    start = {a}\n    end = {b}\n    wall = {d}\n    return bfs(maze, {a}, {b})",
    "def spoil():\n    maze[{d}][{e}] = 1",
    "def tiles():\n    WALL = {d}\n    GOAL = {e}\n    # {e} = box",
    "def sample():\n    grid = {table}\n    return grid",
    "visited = {table}",
    "distance = {table}",
    'print("no way from start {a} to goal {b}; {d} is a wall")',
    "count = 0  # start at {a}, and {d} is a wall",
]


@pytest.mark.parametrize("script", SOUND_SCRIPTS)
def test_remarks_and_unused_code_never_give_another_answer(script):
    random = Random(script)
    statements = filled(script).split("|")
    answer = solve("\n".join(statements)).solution
    assert answer
    answered = 0
    for _ in range(60):
        noisy = list(statements)
        for noise in random.sample(NOISE, random.randint(1, 4)):
            a, b = ((random.randrange(5), random.randrange(5)) for _ in "ab")
            d, e = random.sample(random.choice([range(2), range(2, 4), range(5)]), 2)
            table = [random.choices([0, 1], k=4) for _ in range(4)]
            text = noise.format(a=a, b=b, d=d, e=e, table=table)
            noisy.insert(random.randint(0, len(noisy)), text)
        text = random.choice(["\n", "\n\n"]).join(noisy)
        try:
            assert solve(text).solution == answer, text
            answered += 1
        except AmbiguousError:
            pass
    assert answered >= 20


@pytest.mark.parametrize(
    "message", ["I am stuck here {} help!", "看这个{}。谢谢", "{}%20", "({}),"]
)
def test_a_link_in_a_message_keeps_its_position(message):
    position = link.Link(read("######\n#@$ .#\n######")[0], moves="R")
    text = message.format(f"https://example.org/#{link.encode(position)}")
    assert link.decode(link.only_link(text)) == position
    assert read(text)[0] == position.level


def test_a_link_beside_a_board_or_another_link_is_not_the_only_thing():
    assert link.only_link(f"{to_link(ONE_PUSH)}\n{ONE_PUSH}") is None
    assert link.only_link(f"{to_link(ONE_PUSH)} {to_link([[0, 0]])}") is None
