"""Bring PyScript and Pyodide from npm into `static/vendor/`."""

from __future__ import annotations

import hashlib
import shutil
import subprocess
import tempfile
from pathlib import Path

from .terminal import CommandError, note

# The files that the page loads: from a package, into a folder.
FILES = {
    ("@pyscript/core", "pyscript"): [
        "LICENSE",
        "dist/core.js",
        "dist/core-*.js",
        "dist/toml-*.js",
        "dist/error-*.js",
    ],
    ("pyodide", "pyodide"): [
        "pyodide.mjs",
        "pyodide.asm.mjs",
        "pyodide.asm.wasm",
        "pyodide-lock.json",
        "python_stdlib.zip",
    ],
}
NO_NPM = (
    "The page needs PyScript and Pyodide, which come from npm, and npm was not found. Install "
    "Node.js, which includes it (https://nodejs.org), and run this again. Solving on the command "
    "line works without it."
)


def ensure_runtime(root: Path) -> None:
    """Fetch the pinned runtime, unless it is there already."""
    vendor, lock = root / "static" / "vendor", root / "package-lock.json"
    pins = hashlib.sha256(lock.read_bytes() + repr(FILES).encode()).hexdigest()
    stamp = vendor / ".pins"
    if stamp.is_file() and stamp.read_text() == pins:
        return
    if not (npm := shutil.which("npm")):
        raise CommandError(NO_NPM)
    note("Fetching PyScript and Pyodide with npm. This happens once.")
    # The folder appears whole or not at all.
    with tempfile.TemporaryDirectory(prefix=".vendor-", dir=vendor.parent) as name:
        work = Path(name)
        for manifest in "package.json", lock.name:
            shutil.copy(root / manifest, work)
        command = [npm, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
        if subprocess.run(command, cwd=work, stdout=subprocess.DEVNULL, check=False).returncode:
            raise CommandError("npm could not fetch the runtime. Check the network, and try again.")
        for (package, folder), patterns in FILES.items():
            target = work / "vendor" / folder
            target.mkdir(parents=True)
            for pattern in patterns:
                for file in (work / "node_modules" / package).glob(pattern):
                    shutil.copyfile(file, target / file.name)
        (work / "vendor" / stamp.name).write_text(pins)
        shutil.rmtree(vendor, ignore_errors=True)
        (work / "vendor").rename(vendor)
    note("The runtime is ready.")
