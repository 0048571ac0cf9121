"""The archives in which Python reaches the browser, each as source and as compiled code.

A compiled archive's comment is a hash of all that it was made from. The site has the source
whenever that stamp is stale, so it never runs old code.
"""

from __future__ import annotations

import ast
import io
import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from .folders import COMPILED, PACKAGE, PYODIDE, STATIC, files_in
from .wheels import CHARDET, NUMPY

RECIPE = PACKAGE / "site" / "in_pyodide"
WHOLE_LIBRARY = PYODIDE / "python_stdlib.zip"
PYSCRIPT_PACKAGE = STATIC / "vendor" / "pyscript" / "pyscript.js"
COMMAND_LINE = (
    "solver/cli/",
    "solver/site/",
    "solver/page/",
    "solver/__main__",
    "solver/solving/cores.py",
    "chardet/cli",
)
"""The page never imports these, so they are in no archive."""
NEEDS_NUMPY = "solver/pictures/arrays/", "solver/pictures/screenshot/", "solver/pictures/tracing/"
UNUSED_NUMPY = "numpy/f2py/", "numpy/testing/", "numpy/_pyinstaller/"


@dataclass(frozen=True)
class Archive:
    address: str
    source: Callable[[], bytes]
    is_cut_to_imports: bool = False
    """Whether what it holds depends on which standard modules the page imports."""

    @property
    def compiled(self) -> Path:
        return COMPILED / self.address.rpartition("/")[2]

    def stamp(self) -> str:
        made_from = [PYODIDE / "pyodide.mjs", *files_in(RECIPE)]
        imports = " ".join(standard_imports()) if self.is_cut_to_imports else ""
        parts = [*map(Path.read_bytes, made_from), imports.encode(), self.source()]
        return sha256(b"".join(parts)).hexdigest()

    def if_fresh(self) -> bytes | None:
        """The compiled archive, or None if it is missing or its stamp is stale."""
        content = self.compiled.read_bytes() if self.compiled.is_file() else b""
        return content if content.endswith(self.stamp().encode()) else None

    def content(self) -> bytes:
        return self.if_fresh() or self.source()


def _own_source() -> bytes:
    """The page's Python, so that it takes one request."""
    own = {name: text for name, text in _own_files().items() if not name.startswith(NEEDS_NUMPY)}
    return _zipped(_pyscript_modules() | own)


def _screenshot_source() -> bytes:
    own = {name: text for name, text in _own_files().items() if name.startswith(NEEDS_NUMPY)}
    return _zipped(own)


def _own_files() -> dict[str, bytes]:
    """The modules that the page runs and the JSON files beside them, by their names in a zip."""
    files = {}
    for package, folder in ("solver", PACKAGE), ("app", STATIC / "app"):
        for path in files_in(folder):
            name = f"{package}/{path.relative_to(folder).as_posix()}"
            if name.endswith((".py", ".json")) and not name.startswith(COMMAND_LINE):
                files[name] = path.read_bytes()
    return files


@cache
def _numpy_source() -> bytes:
    """Its code and its licences, without its tests, headers and tools."""

    def is_wanted(name: str) -> bool:
        is_unused = "/tests/" in name or name.startswith(UNUSED_NUMPY)
        return (name.endswith((".py", ".so")) and not is_unused) or "/licenses/" in name

    with ZipFile(STATIC / "wheels" / NUMPY.file) as wheel:
        return _zipped({name: wheel.read(name) for name in wheel.namelist() if is_wanted(name)})


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = ZipInfo(name)
            entry.create_system = 3  # The same bytes, and so the same stamp, on Windows.
            archive.writestr(entry, content)
    return buffer.getvalue()


def _pyscript_modules() -> dict[str, bytes]:
    """PyScript carries these as text, and would compile them at every start."""
    literal = PYSCRIPT_PACKAGE.read_bytes().partition(b"export default")[2].strip().rstrip(b";")
    modules = json.loads(literal)["pyscript"]
    return {f"pyscript/{name}": text.encode() for name, text in modules.items()}


def _is_page_module(name: str) -> bool:
    return name.endswith(".py") and not name.startswith(COMMAND_LINE)


OWN_CODE = Archive("static/python.zip", _own_source)
DETECTOR = Archive("static/chardet.zip", (STATIC / "wheels" / CHARDET.file).read_bytes)
USED_LIBRARY = Archive(
    "static/vendor/pyodide/python_stdlib.zip", WHOLE_LIBRARY.read_bytes, is_cut_to_imports=True
)
OTHER_LIBRARY = Archive(
    "static/later/standard-library.zip", WHOLE_LIBRARY.read_bytes, is_cut_to_imports=True
)
ARRAYS = Archive("static/later/numpy.zip", _numpy_source)
SCREENSHOTS = Archive("static/later/screenshots.zip", _screenshot_source)
ARCHIVES = OWN_CODE, DETECTOR, USED_LIBRARY, OTHER_LIBRARY, ARRAYS, SCREENSHOTS


def standard_imports() -> list[str]:
    """What the page's code and chardet import from the standard library, on any line."""
    names = {name for it in (OWN_CODE, DETECTOR) for name in _imports_of_archive(it.source())}
    return sorted(name for name in names if name.partition(".")[0] in sys.stdlib_module_names)


@lru_cache(maxsize=2)
def _imports_of_archive(content: bytes) -> set[str]:
    with ZipFile(io.BytesIO(content)) as archive:
        modules = map(archive.read, filter(_is_page_module, archive.namelist()))
        return {name for module in modules for name in _imports(module)}


def _imports(module: bytes) -> Iterator[str]:
    try:
        tree = ast.parse(module)
    except SyntaxError:  # The page reports it, with its place.
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module
            yield from {f"{node.module}.{alias.name}" for alias in node.names} & _submodules()


@cache
def _submodules() -> set[str]:
    with ZipFile(WHOLE_LIBRARY) as archive:
        paths = (name.removesuffix(".py").removesuffix("/__init__") for name in archive.namelist())
        return {path.replace("/", ".") for path in paths}
