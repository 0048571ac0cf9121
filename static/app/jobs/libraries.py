"""Archives that a worker gets when a job first imports from them. Most visits need none."""

from __future__ import annotations

import io
import sys

DETECTOR = "static/chardet.zip"
NUMPY = "static/later/numpy.zip"
SCREENSHOTS = "static/later/screenshots.zip"
STANDARD_LIBRARY = "static/later/standard-library.zip"


def archives_for(module: str) -> tuple[str, ...]:
    """Their addresses on the site. NumPy cannot be imported twice, so all that it needs comes."""
    if module == "chardet":
        return (DETECTOR,)
    if module in ("solver.pictures.screenshot", "solver.pictures.tracing"):
        return STANDARD_LIBRARY, NUMPY, SCREENSHOTS
    return (STANDARD_LIBRARY,) if module in sys.stdlib_module_names else ()


def install(address: str, content: bytes) -> None:
    """Into the worker's own file system, which is in memory."""
    name = "/tmp/" + address.rpartition("/")[2]
    if name in sys.path:
        return
    if address == NUMPY:  # Machine code cannot be imported from an archive.
        from zipfile import ZipFile

        ZipFile(io.BytesIO(content)).extractall(name)
    else:
        with open(name, "wb") as file:
            file.write(content)
    sys.path.append(name)
    if address == SCREENSHOTS:
        sys.modules["solver.pictures"].__path__.append(f"{name}/solver/pictures")
