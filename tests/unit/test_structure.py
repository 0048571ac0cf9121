"""The rules of `docs/architecture.md` that a machine can check."""

import ast
import json
import re
import subprocess
import sys
from html.parser import HTMLParser
from importlib.util import resolve_name
from itertools import product

import pytest

from app.jobs.diagnosing import Cause
from app.panels.making.maze_form import SHAPE_NAMES, SIZES
from app.panels.opening.chooser import ENCODINGS
from app.state.solutions import Origin
from boards import ONE_PUSH
from fakes import ROOT, WORDS
from markup import PAGE
from solver import Kind, to_link
from solver.formats.registry import FORMATS, WRITTEN
from solver.formats.scan import legend
from solver.lessons import methods, mission
from solver.making.difficulties import DIFFICULTIES
from solver.making.mazes import GENERATORS
from solver.maze.searches import ALGORITHMS
from solver.messages import ENGLISH, value_names

SOURCES = {
    ".".join(path.relative_to(base).with_suffix("").parts): path
    for base, package in ((ROOT, "solver"), (ROOT / "static", "app"))
    for path in (base / package).rglob("*.py")
}
TREES = {name: ast.parse(path.read_bytes()) for name, path in SOURCES.items()}
BROWSER = "js", "pyodide", "pyscript"
SYSTEM = "subprocess", "socket", "multiprocessing", "pathlib", "shutil", "http", "tempfile"
NOT_IN_THE_PAGE = "solver.cli", "solver.site", *SYSTEM
LIBRARIES = {
    "solver.pictures.files": "PIL",
    "solver.formats.scan.encoding": "chardet",
    "solver.pictures.arrays.": "numpy",
    "solver.pictures.screenshot.": "numpy",
    "solver.pictures.tracing.": "numpy",
}
FORBIDDEN = {
    "solver.pictures.": ("solver.maze", "solver.sokoban", "solver.solving"),
    "solver.": ("app", *BROWSER),
    "solver.formats.": ("solver.maze", "solver.sokoban", "solver.solving"),
    "solver.maze.": ("solver.formats", "solver.sokoban"),
    "solver.sokoban.": ("solver.formats", "solver.maze"),
    "app.": ("solver.cli",),
    **{
        f"app.{layer}.": ("app.view", *BROWSER)
        for layer in ("common", "jobs", "store", "state", "visit", "modes", "panels")
    },
}


def imports(module):
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            yield from (f"{base}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("module", sorted(SOURCES))
def test_imports_point_one_way(module):
    banned = [
        name for part, names in FORBIDDEN.items() if module.startswith(part) for name in names
    ]
    if not module.startswith(("solver.cli.", "solver.__main__")):
        uses_the_system = module.startswith("solver.site.") or module == "solver.solving.cores"
        banned += ["solver.cli"] if uses_the_system else NOT_IN_THE_PAGE
    if not module.startswith(("solver.cli.", "solver.solving.batch")):
        banned += ["solver.solving.cores"]
    known = {*sys.stdlib_module_names, "solver", "app", *BROWSER}
    for name in imports(module):
        assert not any(f"{name}.".startswith(f"{ban}.") for ban in banned), name
        allowed = [it for part, it in LIBRARIES.items() if module.startswith(part)]
        assert name.partition(".")[0] in {*known, *allowed}


def test_every_binding_names_a_part_of_the_model(tab):
    seen = set()
    for example, mode in product(["corridors", "three_boxes"], ["draw", "play", "watch", "code"]):
        tab.app.navigator.open_example(example)
        tab.app.stage.mode_name = mode
        tab.app.sharing.share()
        seen |= tab.look()[1].keys()
    for dialog in re.findall(r'data-dialog="(\w+)"', PAGE):
        tab.app.dialogs.show(dialog)
        seen |= tab.look()[1].keys()
    assert len(seen) > 300


def test_the_page_never_asks_which_mode_it_is():
    assert not re.findall(r"mode(?:_name)?=(?:draw|play|watch|code)", PAGE)
    asks = re.compile(r"(?:==|!=|\bis|\bin) (?:not )?\(?(?:DRAW|PLAY|WATCH|CODE)\b")
    asking = [name for name, path in SOURCES.items() if asks.search(path.read_text("utf-8"))]
    assert asking == ["app.common.mode_names"]


@pytest.mark.parametrize("owner", ["session", "library", "game", "solutions", "playback"])
def test_an_owner_is_changed_only_through_its_methods(owner):
    for name, tree in TREES.items():
        for node in ast.walk(tree) if name.startswith("app.") else ():
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                assert not ast.unparse(node.value).endswith(owner), f"{name}, line {node.lineno}"


CATALOGUE = json.loads(WORDS)
CODE = "".join(
    path.read_text(encoding="utf-8")
    for path in [
        *(ROOT / "static/app").rglob("*.py"),
        *(ROOT / "static").glob("*.js"),
        *(ROOT / "static/first-look").glob("*.js"),
    ]
)
PIECES = "wall", "floor", "player", "goal", "box"
FAMILIES = {
    "name": ALGORITHMS,
    "about": ALGORITHMS,
    "rank": ["dijkstra", "astar", "greedy"],
    "method": GENERATORS,
    "shape": SHAPE_NAMES,
    "maze_size": SIZES,
    "difficulty": DIFFICULTIES,
    "format": [*WRITTEN, "png", "svg", "gif"],
    "textbook": methods.ALGORITHMS,
    "read_as": [name for name, it in FORMATS.items() if it.offered],
    "encoding": ENCODINGS,
    "example": mission.BOARDS,
    "origin": Origin,
    "piece": legend.PIECES,
    "untitled": Kind,
    "maze": PIECES,
    "sokoban": PIECES,
    "pack": range(1, 6),
    "first_step": range(1, 21),
    "daily": ["maze", "sokoban"],
    "proven": ["moves", "pushes", "cost", "nothing"],
    "towards": ["up", "down", "left", "right"],
    "because": Cause,
    "went_back": ["solved", "limit", "unsolvable"],
    "not_a": ["number", "whole_number"],
}
"""Codes that are put together from a registry's names."""
COMPOSED = {f"{family}_{name}" for family, names in FAMILIES.items() for name in names}
IN_THE_PAGE = {
    pair.rpartition(":")[2]
    for value in re.findall(r'data-(?:words?|label)="(.*?)"', PAGE)
    for pair in value.split()
}


def test_no_word_is_missing():
    assert IN_THE_PAGE - CATALOGUE.keys() == set()
    asked = {*re.findall(r'\bword\(\s*"(\w+)"', CODE), *COMPOSED}
    assert asked - CATALOGUE.keys() - ENGLISH.keys() == set()


def test_no_word_is_unused():
    named = {*re.findall(r'"(\w+)"', CODE), *re.findall(r"words\.(\w+)", CODE)}
    assert CATALOGUE.keys() - named - COMPOSED - IN_THE_PAGE - ENGLISH.keys() == set()


@pytest.mark.parametrize(
    "path", sorted({*(ROOT / "static/words").glob("*.json")} - {ROOT / "static/words/en.json"})
)
def test_a_translation_has_every_word_with_its_values_and_no_other(path):
    english, translated = ENGLISH | CATALOGUE, json.loads(path.read_bytes())
    assert translated.keys() ^ english.keys() == set()
    assert f'"{path.stem}"' in (ROOT / "static/words.js").read_text(encoding="utf-8")
    for code, template in translated.items():
        names, wanted = value_names(template), value_names(english[code])
        # The count that only picks a plural form need not be shown.
        assert wanted - {"n"} <= names <= wanted, code


def test_the_page_itself_holds_no_words():
    class Texts(HTMLParser):
        def handle_data(self, data):
            if self.lasttag != "noscript":
                found.update(re.findall("[A-Za-z]+", data))

        def handle_starttag(self, tag, attributes):
            found.update({"aria-label", "title", "placeholder"} & dict(attributes).keys())

    found = set()
    Texts().feed(PAGE)
    assert found == {"Pushpath"}


def test_the_menus_come_from_the_registries(tab):
    assert dict(tab.watch(tab.level).algorithms).keys() == {"", *ALGORITHMS}
    assert dict(tab.app.workshop.maze.methods).keys() == {"", *GENERATORS}
    assert dict(tab.app.generator.difficulties).keys() == set(DIFFICULTIES)
    for name in "pillars", "three_boxes":
        tab.app.navigator.open_example(name)
        tab.app.sending.export()
        written = {name for name in WRITTEN if tab.level.kind in FORMATS[name].holds}
        assert set(dict(tab.app.sending.exporter.formats)) == written | {"png", "svg", "gif"}


def test_lock_file_names_no_registry():
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text()


MOST_MODULES_AT_THE_START = 135  # Without the view, which only a browser can import.


def own_modules_loaded_by(imported):
    probe = f"import sys; sys.path += ['static']; import {imported}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], cwd=ROOT, text=True).split()
    return [name for name in loaded if name.startswith(("app.", "solver."))]


def test_the_editor_opens_without_the_generators():
    own = own_modules_loaded_by("app.app, app.modes.draw.mode")
    assert "app.modes.draw.filler" in own
    assert [name for name in own if name.startswith("solver.making")] == []


def test_the_page_starts_without_the_readers_the_searches_and_their_jobs():
    """Each module, and each dataclass or named tuple in it, adds to the wait for every visitor."""
    own = own_modules_loaded_by("app.app, app.modes.play.mode")
    later = (
        *("solver.search", "solver.solving", "solver.sokoban", "solver.maze.searches"),
        *("solver.formats.collection", "solver.formats.scan", "solver.making"),
        *("app.jobs.solving", "app.jobs.watching", "app.jobs.generating", "app.jobs.pictures"),
        *("app.panels.opening.jobs", "solver.formats.reading", "solver.maze.fast"),
    )
    assert [name for name in own if name.startswith(later)] == []
    assert "app.modes.play.coach" in own
    assert len(own) <= MOST_MODULES_AT_THE_START


def test_a_game_starts_without_the_editor_and_watch():
    probe = (
        "import sys; sys.path += ['static', 'tests']; from fakes import *; load_words(); "
        f"Tab(fragment={to_link(ONE_PUSH)[1:]!r}).keys('left'); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", probe], cwd=ROOT, text=True).split()
    later = "modes.draw.editor", "panels.making.generator", "modes.watch.maze"
    assert {f"app.{it}" for it in later} & {*loaded} == set()
