"""`generate maze` and `sheet`."""

import pytest
from PIL import Image, ImageDraw

from solver import read, solve
from solver.cli import main
from solver.drawing.boards import PATH_COLOUR


@pytest.mark.parametrize(
    "options",
    [
        "--difficulty hard",
        "--shape heart --gaps",
        "--shape-text Mia",
        "--shape-picture oval.jpg --size 41x31",
    ],
)
def test_new_mazes_with_answers(options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    picture = Image.new("RGB", (90, 60), "skyblue")
    ImageDraw.Draw(picture).ellipse((10, 10, 80, 50), "darkred")
    picture.save("oval.jpg")
    assert main(f"generate maze {options} --seed 1 --count 3 -o mazes.txt".split()) == 0
    levels = read((tmp_path / "mazes.txt").read_text(encoding="utf-8"))
    assert len({level.cells for level in levels}) == 3
    assert all(solve(level).solution for level in levels)
    assert (
        main(
            [
                "sheet",
                "mazes.txt",
                "-o",
                "out.html",
                "--per-page",
                "2",
                "--answers",
                "--paper",
                "letter",
            ]
        )
        == 0
    )
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert page.count('width="215.9mm"') == 4 and page.count(PATH_COLOUR) == 3


def test_sokoban_answers_are_arrows_or_say_that_there_is_none(tmp_path, capsys):
    source = tmp_path / "two.xsb"
    source.write_text("######\n#@ $.#\n######\n\n######\n#@ .$#\n######\n")
    assert main(["sheet", str(source), "-o", "-", "--answers"]) == 0
    page, notes = capsys.readouterr()
    assert ">→2<" in page and "There is no solution." in page and "level 2" in notes


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("sheet bad.xsb -o out.html", "Leave it out with --level"),
        ("sheet bad.xsb -o out.pdf", "name it out.html"),
        ("generate maze --shape-picture bad.xsb", "bad.xsb: "),
        ("generate maze --shape-picture white.png", "no shape to be seen"),
        ("generate maze --shape-text 明", "lacks '明'"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(command, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.xsb").write_text("######\n#@$$.#\n######\n")
    Image.new("RGB", (9, 9), "white").save("white.png")
    assert main(command.split()) == 2
    assert words in capsys.readouterr().err
    assert not list(tmp_path.glob("out*"))
