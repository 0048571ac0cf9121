"""Bring the pinned wheels into `static/wheels/`, for the page and for a bare clone."""

from __future__ import annotations

import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

from ..formats.scan import encoding
from .runtime import RuntimeUnavailable


class Wheel(NamedTuple):
    file: str
    sha256: str
    not_fetched: str

    @property
    def package(self) -> str:
        return self.file.split("-")[0]

    @property
    def version(self) -> str:
        return self.file.split("-")[1]

    @property
    def abi(self) -> str:
        return self.file.split("-")[-2]

    @property
    def platform(self) -> str:
        return self.file.removesuffix(".whl").split("-")[-1]


PYODIDES_PYTHON = "3.14"
CHECK_PIP = "Check that pip is installed and that the network is up, and try again."
CHARDET = Wheel(
    encoding.WHEEL,
    encoding.WHEEL_SHA256,
    f"Reading files needs chardet {encoding.VERSION}, and pip could not fetch it. {CHECK_PIP} "
    "Links and --encoding work without it.",
)
NUMPY = Wheel(
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    f"The page reads screenshots with NumPy, and pip could not fetch it. {CHECK_PIP}",
)


def ensure_wheel(pinned: Wheel, root: Path, note: Callable[[str], None]) -> Path:
    """Fetch it, unless it is there already."""
    wheel = root / "static" / "wheels" / pinned.file
    if not wheel.is_file():
        note(f"Fetching {pinned.package} with pip. This happens once.")
        wheel.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=wheel.parent) as work:
            pin = Path(work, "pin.txt")
            pin.write_text(f"{pinned.package}=={pinned.version} --hash=sha256:{pinned.sha256}")
            command = [sys.executable, "-m", "pip", "download", "--retries=1", "--no-deps"]
            # For any tag that is left out, pip takes that of the Python that runs it.
            command += "--implementation=cp", f"--python-version={PYODIDES_PYTHON}"
            command += f"--abi={pinned.abi}", f"--platform={pinned.platform}"
            command += "--only-binary=:all:", f"-r{pin}", f"--dest={work}"
            if subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode:
                raise RuntimeUnavailable(pinned.not_fetched)
            Path(work, pinned.file).replace(wheel)
        # An earlier pin's wheel would be packed into Pushpath's own.
        for earlier in set(wheel.parent.glob(f"{pinned.package}-*.whl")) - {wheel}:
            earlier.unlink(missing_ok=True)
    return wheel


def ensure_importable(root: Path, note: Callable[[str], None]) -> None:
    """A system's own chardet may be years older than the calls that are made."""
    installed = next(iter(distributions(name="chardet")), None)
    if installed and installed.version.split(".")[:2] == CHARDET.version.split(".")[:2]:
        return
    wheel = ensure_wheel(CHARDET, root, note)
    # Python caches no compiled code for an archive, and compiling takes longer than reading.
    folder = wheel.with_name(f".{wheel.stem}")
    if not folder.is_dir():
        with tempfile.TemporaryDirectory(prefix=".", dir=wheel.parent) as work:
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(Path(work, folder.name))
            with suppress(OSError):  # Another command was quicker.
                Path(work, folder.name).rename(folder)
    sys.path.insert(0, str(folder))
