"""The examples in the docs are run as they stand."""

import doctest
import re
import shlex
import sys

import pytest

import solver
from fakes import ROOT
from solver.cli import main

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    texts = (path.read_text(encoding="utf-8") for path in DOCS)
    return [block for text in texts for block in re.findall(f"```{language}\n(.*?)```", text, re.S)]


def test_python_examples(monkeypatch):
    monkeypatch.setitem(sys.modules, "pushpath", solver)
    test = doctest.DocTestParser().get_doctest("\n\n".join(blocks("pycon")), {}, "docs", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 10) == (0, True)


@pytest.mark.parametrize("session", blocks("console"))
def test_command_examples(session, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for step in session.split("$ pushpath ")[1:]:
        command, _, expected = step.partition("\n")
        main(shlex.split(command))
        assert capsys.readouterr().out == expected


def test_cost_example():
    (text,) = (block for block in blocks("text") if block.startswith("costs"))
    assert solver.solve(text).cost == 5


@pytest.mark.parametrize("path", DOCS, ids=lambda path: path.name)
def test_links_lead_to_files(path):
    targets = re.findall(r"\]\((?!http)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []
