"""Messages carry a code and values, and are English only as strings."""

import ast
import json
import pickle
from pathlib import Path

import pytest

import codes
import solver
from fakes import ROOT
from solver import ReadError, read, solve, verify, write
from solver.english import PARTS
from solver.messages import ENGLISH, Message, Refusal, render, sentences, value_names

SOURCES = [
    ast.parse(path.read_text(encoding="utf-8"))
    for path in Path(solver.__file__).parent.rglob("*.py")
    if path.parent.name != "english"
]
NODES = [node for source in SOURCES for node in ast.walk(source)]
NESTED = Message("blocked", obstacle=Message("hits_wall"), step=3)


def codes_in(expression):
    if isinstance(expression, ast.IfExp):
        return codes_in(expression.body) + codes_in(expression.orelse)
    return [expression.value] if isinstance(expression, ast.Constant) else []


def test_every_message_is_given_the_values_that_its_template_needs():
    calls = [n for n in NODES if isinstance(n, ast.Call) and ast.unparse(n.func) == "Message"]
    assert len(calls) > 100
    for call in calls:
        given = {keyword.arg for keyword in call.keywords}
        for code in codes_in(call.args[0]) if None not in given else ():
            assert given - {"line"} <= value_names(ENGLISH[code]) <= given, code


def test_every_template_is_used():
    page = (ast.parse(path.read_bytes()) for path in (ROOT / "static/app").rglob("*.py"))
    nodes = [*NODES, *(node for module in page for node in ast.walk(module))]
    assert set(ENGLISH) <= {node.value for node in nodes if isinstance(node, ast.Constant)}


def test_another_catalogue_renders_the_parts_too():
    chinese = {"blocked": "第 {step} 步{obstacle}", "hits_wall": "撞墙"}
    assert str(NESTED) == "hits a wall at step 3"
    assert render(NESTED.code, NESTED.values, chinese, lambda n: 0) == "第 3 步撞墙"


@pytest.mark.parametrize(
    "carry",
    [
        lambda message: pickle.loads(pickle.dumps(message)),
        lambda message: pickle.loads(pickle.dumps(Refusal(message))).message,
        lambda message: Message.from_data(json.loads(json.dumps(message.to_data()))),
    ],
)
def test_codes_survive_workers_and_storage(carry):
    message = carry(sentences(NESTED, Message("moves", n=1)))
    assert str(message) == "hits a wall at step 3 1 move"
    assert message == sentences(NESTED, Message("moves", n=1))


def test_stored_message_with_an_unknown_code_keeps_its_english():
    assert str(Message.from_data({"code": "gone", "values": {}, "text": "Once."})) == "Once."
    assert str(Message.from_data({"code": "moves", "values": {}, "text": "Once."})) == "Once."


def test_equality_goes_by_code_and_values_and_not_by_the_english():
    assert Message("moves", n=2) == Message("moves", n=2) != "2 moves"
    assert len({Message("start"), Message("start"), Message("verbatim", text="start")}) == 2


def test_what_the_library_documents_is_plain_strings():
    levels = read("Café\n001\n100\n110".encode("cp1252"))
    said = [*levels.notes, *levels[0].notes, read("#####\n#@$ #\n#####")[0].problems[0].message]
    said += solve(levels[0]).message, verify(levels[0], "E").message
    assert list(map(type, said)) == [str] * 5


def test_results_verdicts_problems_and_refusals_are_coded():
    maze = "#####\n#S#E#\n#####"
    assert "no_path" in codes.codes_in(solve(maze).coded)
    assert "hits_wall" in codes.codes_in(verify(maze, "E").coded)
    assert read("#####\n#@$ #\n#####")[0].problems[0].coded.code == "spare_boxes"
    with pytest.raises(ReadError) as unread:
        read(" ")
    with pytest.raises(Refusal) as unwritten:
        write(read(maze), "xsb")
    assert (unread.value.message.code, unwritten.value.message.code) == ("empty", "unwritable")


def test_no_code_is_in_two_parts_of_the_catalogue():
    assert sum(len(part.WORDS) for part in PARTS) == len(ENGLISH)
