"""A reader can follow imports one way, and find a type by its name."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name

from fakes import ROOT

TREES = {
    ".".join(path.relative_to(base).with_suffix("").parts): ast.parse(path.read_bytes())
    for base, package in ((ROOT, "solver"), (ROOT / "static", "app"))
    for path in (base / package).rglob("*.py")
}
# A notebook asks the level itself for its picture, so this one import must point upwards.
FOR_NOTEBOOKS = "solver.level", "solver.drawing.notebook"


def imported_by(module):
    package = module.rpartition(".")[0]
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                choices = f"{source}.{alias.name}", source, f"{source}.__init__"
                yield from [name for name in choices if name in TREES][:1]


def as_siblings(first, second):
    """The two files or folders at which the modules' paths part."""
    first, second = first.split("."), second.split(".")
    shared = next(n for n, part in enumerate(first) if part != second[n])
    return ".".join(first[: shared + 1]), ".".join(second[: shared + 1])


def test_no_files_or_folders_import_each_other():
    needs = defaultdict(set)
    for module in TREES:
        for imported in imported_by(module):
            if imported != module and (module, imported) != FOR_NOTEBOOKS:
                user, used = as_siblings(module, imported)
                needs[user].add(used)
    assert "solver" in needs["app"]
    TopologicalSorter(needs).prepare()  # Raises an error that names the cycle.


def test_no_two_public_classes_share_a_name():
    homes = defaultdict(list)
    for module, tree in TREES.items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(module)
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}
