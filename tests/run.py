"""Run the checks.

    python3 tests/run.py              everything
    python3 tests/run.py quick        lint, types and the unit tests
    python3 tests/run.py ARGUMENTS    only pytest, with those arguments

It makes its own environment in `.venv/`. Chromium is taken from PUSHPATH_CHROMIUM or from PATH;
failing both, Playwright installs one. Firefox and WebKit are installed where the system has them.
"""

import os
import subprocess
import sys
import tomllib
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import other_browsers
from chromium import find_chromium

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Many tests start a Python of their own, and each would compile the solver again where bytecode is
# switched off, as in many containers. It is kept in the environment, not among the sources.
VARIABLES = os.environ | {
    "PYTHONDONTWRITEBYTECODE": "",
    "PYTHONPYCACHEPREFIX": str(ENVIRONMENT / "bytecode"),
}

LINT_AND_TYPES = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]]
ON_ALL_CORES = ["--numprocesses=auto", "--dist=worksteal"]
UNIT_TESTS = ["pytest", "tests/unit", *ON_ALL_CORES]
LEVEL_TESTS = ["pytest", "tests/levels", *ON_ALL_CORES]
OTHER_TESTS = ["pytest", "--deselect=tests/unit/", "--deselect=tests/levels/"]


def run(*arguments):
    print("+ python", *arguments, flush=True)
    return subprocess.run([PYTHON, *arguments], cwd=ROOT, env=VARIABLES, check=False).returncode


def install_tools():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["dependency-groups"]["test"]
    stamp = ENVIRONMENT / "installed.txt"
    wanted = "\n".join([str(ROOT), sys.version, *packages])
    if not (stamp.is_file() and stamp.read_text() == wanted):
        venv.create(ENVIRONMENT, with_pip=True, clear=True)
        if run("-m", "pip", "install", "--quiet", "--disable-pip-version-check", *packages):
            sys.exit("The test tools could not be installed.")
        stamp.write_text(wanted)


def install_tools_and_chromium():
    install_tools()
    if not find_chromium() and run("-m", "playwright", "install", "chromium"):
        sys.exit("No Chromium. Install one, and put it on PATH or in PUSHPATH_CHROMIUM.")


def plan(arguments):
    """What to install, and then what to run."""
    if not arguments:
        installs = [install_tools_and_chromium, other_browsers.install]
        return installs, [*LINT_AND_TYPES, UNIT_TESTS, LEVEL_TESTS, OTHER_TESTS]
    if arguments[0] == "quick":
        return [install_tools], [*LINT_AND_TYPES, [*UNIT_TESTS, *arguments[1:]]]
    installs = [install_tools_and_chromium]
    if any("engines" in argument for argument in arguments):
        installs.append(other_browsers.install)
    return installs, [["pytest", *arguments]]


def main():
    installs, checks = plan(sys.argv[1:])
    with ThreadPoolExecutor() as together:
        for install in [*map(together.submit, installs)]:
            install.result()
    failed = [check for check in checks if run("-m", *check)]
    if failed:
        sys.exit("Failed: " + "; ".join(map(" ".join, failed)))


if __name__ == "__main__":
    main()
