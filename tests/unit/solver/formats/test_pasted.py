"""Inputs that are easy to misread. `expected.tsv` gives the fewest moves, or what may be asked."""

import csv
from pathlib import Path

import pytest

from solver.cli import main

PASTED = Path(__file__).parents[3] / "fixtures" / "pasted"
ROWS = list(csv.DictReader((PASTED / "expected.tsv").read_text().splitlines(), delimiter="\t"))
NOT_ANSWERED = {
    "edge-column-of-spaces.txt",
    "letter-walls-in-string.rs",
    "maze-of-lines.svg",
    "open-sides.csv",
    "spaces-collapsed.txt",
    "walls-minus-one.json",
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_it_gets_its_own_answer_or_none(row, newline, tmp_path, capsys):
    path = tmp_path / "input"
    path.write_text((PASTED / row["file"]).read_text("utf-8"), "utf-8", newline=newline)
    status = main(["solve", str(path)])
    out, err = capsys.readouterr()
    if row["file"] in NOT_ANSWERED:
        assert (status, out) == (2, "")
        assert row["or_asks"] in err.removeprefix(str(path)).lower()
    else:
        assert status == 0
        assert len(out.splitlines()[1]) == int(row["moves"]) and len(out.splitlines()) == 2


@pytest.mark.parametrize(
    ("name", "options", "moves"),
    [
        ("edge-column-of-spaces.txt", ["--reading", "2"], 8),
        ("letter-walls-in-string.rs", ["--legend", "N=wall,W=wall,S=goal"], 5),
    ],
)
def test_the_option_that_is_named_gives_the_answer(name, options, moves, capsys):
    assert main(["solve", str(PASTED / name), *options]) == 0
    assert len(capsys.readouterr().out.splitlines()[1]) == moves
