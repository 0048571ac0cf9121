"""What the site consists of."""

from __future__ import annotations

import json
from base64 import b64encode
from collections.abc import Callable
from hashlib import sha256
from html import escape
from pathlib import Path

from ..formats import collection_link
from ..formats.collection import Collection
from ..formats.link import LONGEST_READ
from .archives import ARCHIVES, OWN_CODE, PYSCRIPT_PACKAGE
from .folders import COMPILED, PYODIDE, ROOT, STATIC, files_in

ENTRY_SCRIPTS = "main.py", "worker.py"
SERVICE_WORKER = STATIC / "service-worker.js"
STYLES = STATIC / "styles"
STYLE_ORDER = "colours.css", "controls.css", "screen.css", "paper.css"
"""Every file in that folder must have its place here."""
IN_OTHER_FILES = STATIC / "app", STATIC / "wheels", PYSCRIPT_PACKAGE, COMPILED, STYLES
PACKAGE_INDEX = PYODIDE / "pyodide-lock.json"
LATER = "static/later/"
ON_DEMAND = "static/vendor/on-demand/"

Files = dict[str, Callable[[], bytes]]


def source_files() -> list[Path]:
    return [
        *(ROOT / name for name in ("index.html", "pyscript.toml", "LICENSE")),
        *files_in(STATIC),
    ]


def site_files(live: bool = False, own_set: Collection | None = None) -> Files:
    """Each address of the site, and how to get its content. `serve` and `build` share this.

    A `live` site is taken from the server whenever that answers, so it shows the current source.
    A site with its `own_set` opens on those levels.
    """
    files: Files = {
        _address(path): path.read_bytes
        for path in source_files()
        if path != SERVICE_WORKER
        and (path.name in ENTRY_SCRIPTS or not any(map(path.is_relative_to, IN_OTHER_FILES)))
    }
    inline_set = _inline_set(own_set) if own_set else None

    def page() -> bytes:
        return _page(files, own_set, inline_set)

    files["index.html"] = lambda: _stamped(page())
    files["static/style.css"] = _style
    files |= {archive.address: archive.content for archive in ARCHIVES}
    files[PACKAGE_INDEX.relative_to(ROOT).as_posix()] = _package_index
    # At the top, because a service worker serves only what lies below its own address.
    return files | {SERVICE_WORKER.name: lambda: _service_worker(files, _stamp(page()), live)}


def _address(path: Path) -> str:
    return path.relative_to(ROOT).as_posix().replace("static/vendor/later/", LATER)


def _style() -> bytes:
    """One request, as nothing shows until every style has come."""
    styles = sorted(STYLES.glob("*.css"), key=lambda path: STYLE_ORDER.index(path.name))
    return b"\n".join(path.read_bytes() for path in styles)


def _inline_set(levels: Collection) -> dict[str, str]:
    """No address has to carry this link, so it may be as long as the page can read."""
    link = collection_link.encode(levels, longest=LONGEST_READ)
    return {"link": link, "comment": levels.comment}


def _page(files: Files, own_set: Collection | None, inline_set: dict[str, str] | None) -> bytes:
    """With the English catalogue inside, so that it has words even if nothing else arrives."""
    page = (ROOT / "index.html").read_text(encoding="utf-8")
    words = json.loads((STATIC / "words" / "en.json").read_bytes())
    if own_set and own_set.title:  # For a preview of the address, which runs no script.
        page = page.replace(">Pushpath</title>", f">{escape(own_set.title)} · Pushpath</title>")
    for name, value in ("words", words), ("downloads", _downloads(files)), ("set", inline_set):
        inline = json.dumps(value, ensure_ascii=False).replace("<", "\\u003c") if value else ""
        page = page.replace(f'id="{name}"></script>', f'id="{name}">{inline}</script>')
    return page.encode(errors="replace")


def _stamp(page: bytes) -> str:
    return sha256(page).hexdigest()


def _stamped(page: bytes) -> bytes:
    """Hosts add to HTML and minify it, so the service worker knows the page by this stamp.

    It comes last, so a page that is cut short lacks it.
    """
    element = f'<script type="text/plain" id="stamp">{_stamp(page)}</script>\n'
    return page.replace(b"</body>", element.encode() + b"</body>")


def _service_worker(files: Files, page_stamp: str, live: bool) -> bytes:
    hashes = {name: b64encode(sha256(read()).digest()).decode() for name, read in files.items()}
    version = sha256(repr(hashes).encode()).hexdigest()[:16]
    release = {"version": version, "live": live, "pageStamp": page_stamp, "files": hashes}
    header = f"const RELEASE = {json.dumps(release, indent=1)};\n"
    return header.encode() + SERVICE_WORKER.read_bytes()


def _downloads(files: Files) -> dict[str, object]:
    """For `downloads.js`. With the sizes, the page shows real progress and notices a cut file."""
    runtime = [name for name in files if name.startswith("static/vendor/")]
    runtime = [name for name in runtime if not name.startswith(ON_DEMAND)]
    modules = [name for name in runtime if name.endswith((".js", ".mjs"))]
    data = [name for name in runtime if name.endswith((".wasm", ".zip", ".json"))]
    data += OWN_CODE.address, "static/app/main.py", "pyscript.toml"
    return {
        "modules": ["static/storage.js", *modules],
        "sizes": {name: len(files[name]()) for name in data},
        "later": {it.address: len(it.content()) for it in ARCHIVES if LATER in it.address},
    }


def _package_index() -> bytes:
    """Pyodide's own lists hundreds of packages that the site does not have."""
    return json.dumps(json.loads(PACKAGE_INDEX.read_bytes()) | {"packages": {}}).encode()
