"""What `docs/storage.md` promises.

A fixture is never changed. A pinned name, flag or key changes only with a step in the changelog.
"""

import inspect
import json
import re

import pytest

import solver
from boards import ONE_PUSH
from fakes import ROOT, Disk, Tab
from solver.cli import main

V1 = ROOT / "tests/fixtures/v1"
V2 = ROOT / "tests/fixtures/v2-browser"
LIMITS = "time_limit=60, node_limit=0, memory_limit=512"
SIGNATURES = {
    "read": "source, *, format=None, encoding=None",
    "write": "levels, format",
    "to_link": "level, base=''",
    "verify": f"level, answer, *, {LIMITS}",
    "solve_many": f"levels, executor=None, *, optimize='moves', {LIMITS}",
    "solve": f"level, *, start=None, exit=None, optimize='moves', {LIMITS}, all_shortest=False, "
    "algorithm=None, order='ESWN', shorten=None",
    "play": "level, moves, *, start=None, exit=None",
}
SIGNATURES["best_moves"] = SIGNATURES["solve"]
ATTRIBUTES = {
    "Level": "kind width height title author comment solutions notes problems from_coordinates",
    "Collection": "title author comment notes",
    "Result": "status message solution moves pushes cost optimal nodes seconds count solutions",
    "Verdict": "valid message solution step shortest count",
    "Kind": "MAZE SOKOBAN OTHER",
    "Status": "SOLVED UNSOLVABLE LIMIT INVALID",
    "ReadError": "args",
    "LimitError": "args",
}
ATTRIBUTES["Level"] += " to_grid _repr_svg_"
ATTRIBUTES["Result"] += " lower_bound path _repr_svg_"
READING = "--level --format --encoding --swap-walls --start --exit"
SEARCHING = f"{READING} --json --time-limit --node-limit --memory-limit"
GENERATING = "--size --seed --count -o --output --to"
FLAGS = {
    "serve": "--port --no-browser",
    "build": "",
    "solve": f"{SEARCHING} --optimize --algorithm --order --shorten --show --svg --all --jobs",
    "list": f"{READING} --json",
    "link": f"{READING} --base",
    "verify": SEARCHING,
    "convert": f"{READING} -o --output --to",
    "generate maze": f"{GENERATING} --method --loops",
    "generate sokoban": f"{GENERATING} --boxes --difficulty",
}
KEYS = {
    "list": "author width height boxes problems notes",
    "solve": "status solution moves pushes cost optimal nodes seconds message count count_text "
    "solutions",
    "verify": "valid message solution step shortest count count_text",
}


def test_public_names():
    assert set(solver.__all__) >= {*SIGNATURES, *ATTRIBUTES}
    for name, attributes in ATTRIBUTES.items():
        kind = getattr(solver, name)
        assert set(attributes.split()) <= {*dir(kind), *getattr(kind, "__annotations__", {})}


@pytest.mark.parametrize("name", SIGNATURES)
def test_signatures(name):
    """An addition is a keyword with a default, which no released call can meet."""
    released = re.findall(r"(?:^| )(\w+)", SIGNATURES[name])
    parameters = [
        it
        for it in inspect.signature(getattr(solver, name)).parameters.values()
        if it.name in released or it.kind is not it.KEYWORD_ONLY or it.default is it.empty
    ]
    bare = inspect.Signature([it.replace(annotation=it.empty) for it in parameters])
    assert str(bare) == f"({SIGNATURES[name]})"


@pytest.mark.parametrize("command", FLAGS)
def test_flags(command, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    found = re.findall(r"(?:^  |, )(--?[a-z-]+)", capsys.readouterr().out, re.MULTILINE)
    assert set(found) >= {"-h", "--help", *FLAGS[command].split()}


@pytest.mark.parametrize("command", KEYS)
def test_json_keys(command, capsys):
    main([command, solver.to_link(ONE_PUSH), *["r"] * (command == "verify"), "--json"])
    keys = set(json.loads(capsys.readouterr().out))
    assert keys >= {"source", "index", "title", "kind", *KEYS[command].split()}


@pytest.mark.parametrize(
    "case", json.loads((V1 / "links.json").read_bytes()), ids=lambda c: c["is"]
)
def test_links_of_version_1(case):
    tab = Tab(fragment=case["fragment"])
    level, app = tab.level, tab.app
    assert [row.hex() for row in level.rows()] == case["rows"]
    assert [level.kind, level.title, level.author] == case["about"]
    made, offered = (
        app.visit.board.made if app.visit.board.is_playable else None,
        app.visit.board.playback.offered,
    )
    carried = [made, offered.whole if offered else "", app.session.link.step]
    assert [*carried, app.mode.watched] == case["carries"]


@pytest.mark.parametrize("path", sorted(V1.glob("export*")), ids=lambda path: path.name)
def test_exported_files_of_version_1(path):
    levels = solver.read(path.read_bytes())
    assert (levels.title, levels.author, levels.comment) == ("Kept", "Zoë", "Free to share.")
    assert [(level.title, level.comment) for level in levels] == [("#1 <b>", "#####\nA note.")]
    expected = "SEEN" if "maze" in path.name else "RR"
    assert solver.solve(levels[0]).solution == expected
    assert levels[0].solutions == (("RR",) if path.suffix in (".sok", ".rle") else ())


@pytest.mark.parametrize("name", ["records.json", "backup.json"])
def test_library_of_version_1(name):
    disk, content = Disk(), (V1 / name).read_bytes()
    disk.records = json.loads(content) if name == "records.json" else {}
    tab = Tab(disk)
    if name == "backup.json":
        tab.load(content, name)
    else:
        assert (tab.level.title, tab.app.visit.board.game.made) == ("Two", "uu")
    library = tab.app.library
    (shelf,) = library.collections
    assert (library.title(shelf), library.trouble) == ("Pair", "")
    tab.open_kept(shelf, 0)
    tab.app.shelves.show()
    best = tab.app.solutions.best(tab.app.session.entry)
    assert (best.whole, tab.app.shelves.rows(0, 1)[0].solved) == ("R", True)
    tab.open_kept("drawings", 0)
    assert tab.picture()[3] == "###        #"


def test_the_database_of_version_2_opens_where_it_was_left():
    disk = Disk(json.loads((V2 / "database.json").read_bytes()))
    tab = Tab(disk, **json.loads((V2 / "history-entry.json").read_bytes()))
    assert (tab.level.title, tab.app.visit.board.game.made, tab.app.visit.board.game.can_redo) == (
        "Two <b>",
        "uu",
        True,
    )
    assert_holds_the_library_of_version_2(tab)


def test_the_backup_of_version_2_is_restored_whole():
    tab = Tab()
    tab.load((V2 / "backup.json").read_bytes(), "backup.json")
    assert_holds_the_library_of_version_2(tab)


def test_the_collection_link_of_version_2_opens_whole():
    link = (V2 / "collection-link.txt").read_text(encoding="utf-8").strip()
    tab = Tab(fragment=link.partition("#")[2])
    assert_holds_the_collection_of_version_2(tab)
    assert [level.title for level in solver.read(link)] == ["One", "Two <b>", "Three"]


def assert_holds_the_collection_of_version_2(tab):
    library = tab.app.library
    (shelf,) = library.collections
    assert (library.title(shelf), library.about(shelf)["author"]) == ("Zoë's 三关", "Zoë")
    levels = []
    for number in range(len(library.levels(shelf))):
        tab.open_kept(shelf, number)
        levels.append((tab.level.title, tab.level.author, tab.picture()))
    assert levels == [
        ("One", "Zoë", ["#####", "#@$.#", "#####"]),
        ("Two <b>", "小明", ["#######", "#     #", "# $$  #", "#@ .. #", "#######"]),
        ("Three", "Zoë", ["######", "#@$ .#", "######"]),
    ]


def assert_holds_the_library_of_version_2(tab):
    assert_holds_the_collection_of_version_2(tab)
    app = tab.app
    (shelf,) = app.library.collections
    assert (app.library.trouble, app.library.about(shelf)["comment"]) == ("", "Free to share.")
    tab.open_kept(shelf, 0)
    assert app.visit.board.game.best.whole == "R"
    tab.open_kept(shelf, 1)
    assert (app.visit.board.game.made, app.visit.board.game.line.moves) == ("uu", "uur")
    tab.open_kept(shelf, 2)
    assert tab.level.solutions == ("RR",)

    tab.open_kept("drawings", 0)
    assert tab.picture() == ["######", "#@$#.#", "######"]
    assert app.library.source_of(app.session.ref) == (shelf, tab.ids(shelf)[2])
    tab.open_kept("drawings", 1)
    assert tab.picture()[3:5] == ["###        #", "### ###### #"]
    assert app.records.get("code/maze")["source"] == "def checkio(maze_map): return 'S'  # 南"

    app.navigator.open_example("three_boxes")
    best = app.solutions.best(app.session.entry)
    assert (len(best.whole), best.optimal, app.visit.board.playback.step) == (45, "moves", 3)
