"""What the site consists of, and `build`, which writes it."""

from __future__ import annotations

import argparse
import io
import json
import zipfile
from collections.abc import Callable
from pathlib import Path

from .runtime import ensure_runtime
from .terminal import CommandError, Commands, say

PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE.parent
STATIC = ROOT / "static"
ENTRY_SCRIPTS = "main.py", "worker.py"


def add_parser(commands: Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser("build", help="write the static site")
    parser.add_argument("folder", type=Path, metavar="DIR")
    return parser


def run(args: argparse.Namespace) -> int:
    folder: Path = args.folder
    target = folder.resolve()
    if target == ROOT or any(target.is_relative_to(source) for source in (STATIC, PACKAGE)):
        raise CommandError(f"{folder} holds the site's sources. Choose another folder.")
    ensure_runtime(ROOT)
    for name, content in site_files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content())
    say(f"Wrote the site to {folder}. Any static host can serve it, under any path.")
    return 0


def site_files() -> dict[str, Callable[[], bytes]]:
    """Each address of the site, and how to get its content. `serve` and `build` share this."""
    paths = [ROOT / "index.html", ROOT / "pyscript.toml"]
    paths += (STATIC / "app" / script for script in ENTRY_SCRIPTS)
    paths += (path for path in _files(STATIC) if not path.is_relative_to(STATIC / "app"))
    files: dict[str, Callable[[], bytes]] = {
        path.relative_to(ROOT).as_posix(): path.read_bytes for path in paths
    }
    return files | {"static/python.zip": _python_archive, "static/downloads.json": _downloads}


def _files(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(
            part.startswith((".", "__pycache__")) for part in path.relative_to(folder).parts
        )
    ]


def _python_archive() -> bytes:
    """All of the page's Python, so that it takes one request."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for package, folder in ("solver", PACKAGE), ("app", STATIC / "app"):
            for path in _files(folder):
                name = path.relative_to(folder)
                if path.suffix == ".py" and name.parts[0] != "cli":
                    entry = zipfile.ZipInfo(f"{package}/{name.as_posix()}")
                    archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _downloads() -> bytes:
    """The runtime's files and sizes: the page shows real progress, and notices a cut file."""
    runtime = _files(STATIC / "vendor" / "pyodide")
    fetched = (path for path in runtime if path.suffix in (".wasm", ".zip", ".json"))
    return json.dumps({path.name: path.stat().st_size for path in fetched}).encode()
