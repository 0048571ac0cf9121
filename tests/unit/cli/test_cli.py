import json
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures.process import BrokenProcessPool

import pytest

from boards import CROWDED, HOPELESS, ONE_PUSH, TWO_BOXES
from chromium import ROOT
from solver.cli import main
from solver.cli.searching import count_keys
from solver.cli.workers import Workers
from solver.site import runtime

COLLECTION = f"; First\n{ONE_PUSH}\n; Second\n{TWO_BOXES}\n; Stuck\n#####\n#$@.#\n#####\n"
PUSHPATH = [sys.executable, "-m", "solver"]


@pytest.fixture
def cli(tmp_path, capsys):
    def call(command, content, *options):
        path = tmp_path / "levels.txt"
        path.write_text(content, encoding="utf-8")
        status = main([command, str(path), *map(str, options)])
        out, err = capsys.readouterr()
        return status, list(map(json.loads, out.splitlines())) if "--json" in options else out, err

    return call


def test_solve_prints_each_level_in_order(cli):
    status, records, _ = cli("solve", COLLECTION, "--json", "--jobs", 2)
    assert status == 1
    assert [(r["index"], r["title"], r["status"]) for r in records] == [
        (1, "First", "solved"),
        (2, "Second", "solved"),
        (3, "Stuck", "unsolvable"),
    ]
    assert [records[0][key] for key in ("solution", "moves", "pushes", "optimal")] == [
        "R",
        1,
        1,
        "moves",
    ]


def test_one_link_holds_the_chosen_levels(cli):
    status, link, _ = cli("link", COLLECTION, "--collection", "--level", "1,3")
    _, records, _ = cli("list", link, "--json")
    assert (status, [record["title"] for record in records]) == (0, ["First", "Stuck"])


def test_levels_can_be_chosen(cli):
    status, records, _ = cli("solve", COLLECTION, "--json", "--level", "2,1-2", "--all")
    assert (status, [record["index"] for record in records]) == (0, [1, 2])
    assert (records[0]["count"], records[0]["count_text"], records[0]["solutions"]) == (
        1,
        "1",
        ["R"],
    )


def test_a_count_too_long_for_json_readers_is_text_only():
    assert count_keys(10**5000) == {"count": None, "count_text": "1" + "0" * 5000}


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("just words", [], "No maze or Sokoban level"),
        (COLLECTION, ["--level", 9], "has 3 levels"),
        (COLLECTION, ["--all", "--optimize", "pushes"], "fewest moves only"),
        (COLLECTION, ["--time-limit", "nan"], "time limit must be"),
        (COLLECTION, ["--jobs", -1], "--jobs"),
        ("000\n000\n000", ["--start", "9,9"], "outside the board"),
    ],
)
def test_bad_input_names_its_cause(cli, content, options, cause):
    status, out, err = cli("solve", content, *options)
    assert (status, out) == (2, "")
    assert cause in err


def test_legend(cli):
    digits = "111111\n143021\n111111\n"
    status, out, _ = cli("solve", digits)
    assert (status, "--legend 2=goal,3=box" in out) == (1, True)
    assert cli("solve", digits, "--legend", "2=goal,3=box")[1].endswith("\nRR\n")


def test_an_exit_alone_says_where_the_start_was_assumed(cli):
    _, out, err = cli("solve", "000\n000\n000", "--exit", "1,3")
    assert out.endswith("\nEE\n")
    assert err.endswith(": Assumed that the start is at row 1, column 1.\n")
    assert "bottom right" not in err


def test_a_drawing_without_a_path_says_so(cli, tmp_path):
    svg = tmp_path / "board.svg"
    assert "without a path" in cli("solve", COLLECTION, "--level", 3, "--svg", svg)[2]
    assert cli("solve", COLLECTION, "--level", 1, "--svg", svg)[2] == ""


def test_missing_file(capsys):
    assert main(["solve", "no-such-file.xsb"]) == 2
    assert "no-such-file.xsb: No such file" in capsys.readouterr().err


def test_list_gives_problems_with_their_line(cli):
    _, records, _ = cli("list", f"{ONE_PUSH}\n######\n#@$$.#\n######\n", "--json")
    assert records[0]["problems"] == []
    assert records[1]["problems"][0].startswith("line 5: 2 boxes but 1 goal.")


def test_a_title_cannot_steer_the_terminal(cli):
    for command in "list", "solve":
        assert "\x1b" not in cli(command, f"; A\x1b[2JB\n{ONE_PUSH}")[1]


def test_a_link_is_a_source(cli, capsys):
    _, out, _ = cli("link", COLLECTION, "--level", 1, "--base", "https://example.org/p/")
    assert out.startswith("https://example.org/p/#v1-")
    assert main(["solve", out.strip(), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["title"] == "First"


def test_verify(cli):
    assert cli("verify", ONE_PUSH, "r")[:2] == (0, "valid, the only shortest\n")
    assert cli("verify", ONE_PUSH, "u")[:2] == (1, "hits a wall at step 1\n")
    assert cli("verify", COLLECTION, "r")[0] == 2


def test_a_node_limit_gives_the_same_result_each_time(cli):
    options = "--json", "--node-limit", 30_000, "--time-limit", 0
    first, second = (cli("solve", CROWDED, *options)[1][0] | {"seconds": 0} for _ in range(2))
    assert first == second


def test_a_dead_worker_costs_one_task():
    with Workers(2) as workers:
        futures = [workers.submit(os._exit, 1), *(workers.submit(abs, -n) for n in range(5))]
        assert isinstance(futures[0].exception(), BrokenProcessPool)
        assert [future.result() for future in futures[1:]] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_keeps_what_is_done(tmp_path, jobs):
    (tmp_path / "set.xsb").write_text(f"{ONE_PUSH}\n{HOPELESS}\n{HOPELESS}")
    command = [*PUSHPATH, "solve", tmp_path / "set.xsb", "--json", "--jobs", jobs]
    with subprocess.Popen(
        command,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert json.loads(process.stdout.readline())["solution"] == "R"
        process.send_signal(signal.SIGINT)
        assert process.communicate() == ("", "Interrupted.\n")
        assert process.returncode == 130


def test_serve_never_picks_another_port(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--no-browser", "--port", str(taken.getsockname()[1])]) == 2
    assert "is in use" in capsys.readouterr().err


def test_build_refuses_to_overwrite_the_sources(capsys):
    assert main(["build", str(ROOT)]) == 2
    assert "sources" in capsys.readouterr().err


def test_missing_npm_is_explained(tmp_path, monkeypatch):
    (tmp_path / "package-lock.json").write_text("{}")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(runtime.RuntimeUnavailable, match=r"Install Node\.js"):
        runtime.ensure_runtime(tmp_path, print)
