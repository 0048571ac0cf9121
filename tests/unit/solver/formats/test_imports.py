"""No file or folder of the readers imports one that imports it."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[4]
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for path in (ROOT / "solver/formats").rglob("*.py")
}


def folder_of(module):
    return module.rpartition(".")[0]


def imported_by(module):
    for node in ast.walk(ast.parse(FILES[module].read_bytes())):
        if isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), folder_of(module))
            yield from FILES.keys() & {base, *(f"{base}.{it.name}" for it in node.names)}


@pytest.mark.parametrize("part_of", [str, folder_of], ids=["files", "folders"])
def test_there_is_no_import_cycle(part_of):
    graph = TopologicalSorter()
    for module in FILES:
        graph.add(part_of(module), *set(map(part_of, imported_by(module))) - {part_of(module)})
    graph.prepare()  # Raises CycleError, which names the cycle.
    assert graph.get_ready()
