"""Runs in Pyodide: makes each archive that `order.json` names, from `source/` into `compiled/`."""

import json
import marshal
import os
import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER, source_hash
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# Imported by the standard library itself, from C or inside a function that the page calls.
IMPORTED_ON_THE_WAY = "_ast_unparse", "_pylong"
# Pyodide's start would import these if it found them, and does without.
OPTIONAL = "ssl", "_ssl", "bz2", "lzma", "compression"
# Pyodide builds its types from their docstrings.
NEEDS_DOCSTRINGS = "_pyodide", "pyodide"
# These flags say that the source's hash follows, and that an import need not check it.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little")

ZipMember = tuple[str, bytes]


def top_level(name: str) -> str:
    return name.replace("/", ".").partition(".")[0]


def used_packages(imports: list[str]) -> set[str]:
    """With all that Pyodide has loaded to get here. Whole ones, as a package has one home."""
    for name in [name for name in sys.modules if top_level(name) in OPTIONAL]:
        del sys.modules[name]
    for name in *imports, *IMPORTED_ON_THE_WAY:
        import_module(name)
    return set(map(top_level, sys.modules))


def is_in_the_interpreter(name: str) -> bool:
    return FrozenImporter.find_spec(name.removesuffix(".py").replace("/", ".")) is not None


@cache
def last_run() -> dict[str, bytes]:
    if not os.path.exists("/work/last.zip"):
        return {}
    with ZipFile("/work/last.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def compiled(name: str, content: bytes, keeps_docstrings: bool = True) -> ZipMember:
    if not name.endswith(".py"):
        return name, content
    header = HEADER + source_hash(content)
    if (last := last_run().get(name + "c", b"")).startswith(header):
        return name + "c", last
    code = compile(content, name, "exec", dont_inherit=True, optimize=0 if keeps_docstrings else 2)
    return name + "c", header + marshal.dumps(code)


def entries(archive: str, used: set[str]) -> Iterator[ZipMember]:
    with ZipFile(f"/work/source/{archive}") as source:
        for name in sorted(source.namelist()):
            if archive == "standard-library.zip":
                if top_level(name) not in used:
                    yield name, source.read(name)
            elif archive != "python_stdlib.zip":
                yield compiled(name, source.read(name))
            elif top_level(name) in used and not is_in_the_interpreter(name):
                yield compiled(name, source.read(name), top_level(name) in NEEDS_DOCSTRINGS)
    if archive == "python_stdlib.zip":
        with open("/work/sitecustomize.py", "rb") as file:
            yield compiled("sitecustomize.py", file.read())


def main() -> None:
    with open("/work/order.json", "rb") as file:
        order = json.load(file)
    used = used_packages(order["imports"])
    for archive, stamp in order["stamps"].items():
        with ZipFile(f"/work/compiled/{archive}", "w") as target:
            for name, content in entries(archive, used):
                target.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)
            target.comment = stamp.encode()


if __name__ == "__main__":
    main()
