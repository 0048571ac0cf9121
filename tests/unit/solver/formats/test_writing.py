import csv
from dataclasses import replace
from functools import cache
from itertools import count, islice
from random import Random
from xml.etree import ElementTree

import pytest

from boards import ONE_PUSH, THREE_BOXES_DIGITS, TWO_BOXES, board, maze, random_maze, random_sokoban
from solver import Collection, read, solve, write
from solver.cli import main
from solver.level import WALL

HOSTILE = [
    "#####",
    "#@$.#",
    "4#|#@$.#",
    "<b>&amp;</L>",
    "=cmd()",
    'a",=1+1;"',
    "[[0,1,0],[0,0,0],[1,1,0]]",
    THREE_BOXES_DIGITS,
    "Comment-End:",
    "Game: Hexoban",
    "Solution",
    "lurd",
    "```",
    "<SokobanLevels>",
    "; 12;",
    "失散 é",
    "(" * 1000,
    "Wait,,,",
    "X" * 60,
    "2 = goal, 3 = box, # is floor",
    "start = (1, 1)",
    '"""',
]
CASES = 300
"""Drawn with a seeded `Random`: Hypothesis spent twice as long on them as the readers did."""


def walled(level):
    edge = bytes([WALL])
    rows = [edge * level.width, *level.rows(), edge * level.width]
    cells = b"".join(edge + row + edge for row in rows)
    return replace(level, width=level.width + 2, height=level.height + 2, cells=cells)


def fits_digits(level):
    return min(level.width, level.height) > 2 and not {6, 10} & set(level.cells)


def line(random):
    if random.random() < 0.5:
        return random.choice(HOSTILE)
    return "x" + "".join(random.choices("abc #:;,\"'<&", k=random.randint(1, 12))) + "y"


def about(random):
    comment = "\n".join(line(random) for _ in range(random.choice([0, 1, 2, 3, 8])))
    return {"title": line(random), "author": random.choice([line(random), ""]), "comment": comment}


def walled_sokoban(random):
    return walled(random_sokoban(random))


def any_maze(random):
    return random_maze(random, costs=random.random() < 0.5)


def level_in_digits(random):
    draw = random.choice([random_maze, random_sokoban])
    while not fits_digits(level := draw(random)):
        pass
    return level


@cache
def collections(draw):
    def collection(random):
        levels = [replace(draw(random), **about(random)) for _ in range(random.randint(1, 3))]
        return Collection(tuple(levels), **about(random))

    return [collection(Random(seed)) for seed in range(CASES)]


@cache
def solved_levels(in_digits):
    levels = (random_sokoban(Random(seed)) for seed in count())
    levels = filter(fits_digits, levels) if in_digits else levels
    return [(level, solve(level).solution) for level in islice(levels, CASES)]


@pytest.mark.parametrize("format", ["xsb", "sok", "rle", "slc", "json"])
def test_sokoban_reads_back_the_same(format):
    for collection in collections(walled_sokoban):
        assert read(write(collection, format).encode()) == collection


@pytest.mark.parametrize("format", ["text", "json"])
def test_mazes_read_back_the_same(format):
    for collection in collections(any_maze):
        assert read(write(collection, format).encode()) == collection


def test_csv_reads_back_the_same_and_holds_no_formula():
    for collection in collections(level_in_digits):
        text = write(collection, "csv")
        assert read(text) == collection
        for separator in ",;":
            rows = csv.reader(text.split("\n"), delimiter=separator)
            assert not [it for row in rows for it in row if it.startswith(("=", "+", "-", "@"))]


@pytest.mark.parametrize("format", ["xsb", "rle", "slc", "digits", "csv"])
def test_a_board_without_walls_keeps_its_solution(format):
    for level, solution in solved_levels(in_digits=format in ("digits", "csv")):
        assert solve(write(level, format)).solution == solution


@pytest.mark.parametrize("format", ["sok", "rle", "json"])
def test_solutions_survive(format):
    level = replace(board(TWO_BOXES), solutions=(solve(TWO_BOXES).solution + "lr" * 99,))
    assert read(write(level, format))[0].solutions == level.solutions


@pytest.mark.parametrize("format", ["xsb", "rle", "slc"])
def test_a_closed_level_with_an_empty_row_gains_no_wall(format):
    level = board("#####\n#@$.#\n#####\n\n#####")
    assert read(write(level, format))[0].rows() == level.rows()


@pytest.mark.parametrize(
    ("format", "levels"),
    [
        ("csv", [board(" #$\n##.\n@ #")]),
        ("csv", [board(ONE_PUSH)] * 5),
        ("text", [maze("EES\n...\n...")]),
        ("text", [maze("#S\n.#\n#E\n.."), maze("\n".join([".E.", *["..."] * 6, ".S."]))]),
    ],
)
def test_small_boards_without_titles_read_back_the_same(format, levels):
    assert list(read(write(levels, format))) == levels


def test_control_characters_never_reach_a_file():
    level = replace(board(ONE_PUSH), title="a\x1b[2J\n#@$.#", comment="\0b\r#####")
    for format in "sok", "csv", "slc", "json":
        text = write(level, format)
        assert not set(text) & set("\x1b\0\r")
        assert len(read(text)) == 1
    assert ElementTree.fromstring(write(level, "slc")).find(".//Level").get("Id") == "a [2J #@$.#"


@pytest.mark.parametrize(
    ("level", "format", "cause"),
    [
        (board("#@$*.#"), "digits", r"a box on a goal \(row 1, column 4\)"),
        (board("#@$        .#"), "digits", "10 x 10"),
        (maze("S2E\n...\n..."), "csv", r"costs \(row 1, column 2\)"),
        (maze("S.E"), "csv", "under 3 x 3"),
        (maze("S E"), "xsb", "It is a maze, which these formats hold: json, csv, text"),
    ],
)
def test_what_a_format_cannot_hold_is_refused(level, format, cause):
    with pytest.raises(ValueError, match=f"Level 2 cannot be written as {format}.*{cause}"):
        write([board(ONE_PUSH), level], format)


def test_convert_writes_whole_or_not_at_all(tmp_path, capsys):
    source, target = tmp_path / "in.any", tmp_path / "out.slc"
    source.write_text(f"{ONE_PUSH}Title: One\n\n#####\n#@* #\n#####\n")
    assert main(["convert", str(source), "-o", str(target)]) == 0
    written = target.read_bytes()
    assert read(written)[0].title == "One"
    assert main(["convert", str(source), "-o", str(target), "--to", "digits"]) == 2
    assert "box on a goal" in capsys.readouterr().err
    assert target.read_bytes() == written
    assert sorted(tmp_path.iterdir()) == [source, target]
