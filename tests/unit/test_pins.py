"""The versions that are fetched, and how pip is asked for the page's wheels."""

import json
import os
import re
import tomllib
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import pytest

from solver.site import wheels
from solver.site.wheels import Wheel, ensure_wheel

ROOT = Path(__file__).resolve().parents[2]


def python_pins():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    groups = [
        settings["build-system"]["requires"],
        settings["project"]["dependencies"],
        *settings["project"]["optional-dependencies"].values(),
        *settings["dependency-groups"].values(),
    ]
    for group in groups:
        for requirement in group:
            for version in re.findall(r"[=<>]\s*(\d[^,;\s]*)", requirement):
                yield requirement, version


def npm_pins():
    """The lock file has those of package.json, and all that they depend on."""
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    return [(name, package["version"]) for name, package in packages.items() if name]


def wheel_pins():
    return [(it.package, it.version) for it in vars(wheels).values() if isinstance(it, Wheel)]


@pytest.mark.parametrize("pins", [python_pins, npm_pins, wheel_pins])
def test_no_pin_is_a_pre_release(pins):
    """Projects delete those, and then nothing builds."""
    assert list(pins())
    assert [name for name, version in pins() if not re.fullmatch(r"[\d.]+", version)] == []


@pytest.fixture
def offer(tmp_path, monkeypatch):
    """Puts a wheel with these tags where pip looks, and nowhere else."""
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    (tmp_path / "static" / "wheels").mkdir(parents=True)

    def make(tags):
        path = tmp_path / f"sample-1.0-{tags}.whl"
        with ZipFile(path, "w") as wheel:
            metadata = "Metadata-Version: 2.1\nName: sample\nVersion: 1.0\n"
            wheel.writestr("sample-1.0.dist-info/METADATA", metadata)
            wheel.writestr("sample-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")
        return Wheel(path.name, sha256(path.read_bytes()).hexdigest(), "not fetched")

    return make


@pytest.mark.parametrize("abi", ["cp314", "cp314t"])
def test_a_wheel_is_fetched_whatever_the_abi_of_this_python(offer, tmp_path, abi):
    """One of the two is foreign to any Python, as NumPy's is to a free-threaded one."""
    pinned = offer(f"cp314-{abi}-{wheels.NUMPY.platform}")
    assert ensure_wheel(pinned, tmp_path, print).is_file()


def test_a_new_pin_replaces_the_earlier_wheel(offer, tmp_path):
    folder = tmp_path / "static" / "wheels"
    for name in "sample-0.9-py3-none-any.whl", "other-1.0-py3-none-any.whl":
        (folder / name).touch()
    ensure_wheel(offer("py3-none-any"), tmp_path, print)
    kept = sorted(path.name for path in folder.iterdir())
    assert kept == ["other-1.0-py3-none-any.whl", "sample-1.0-py3-none-any.whl"]
