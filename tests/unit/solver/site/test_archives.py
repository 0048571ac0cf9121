"""Data files travel to the page in the archive of the Python beside them."""

import io
from zipfile import ZipFile

import pytest

from solver.site import archives
from solver.site.in_pyodide.compile_archives import compiled


@pytest.mark.parametrize(
    ("archive", "other", "folder"),
    [
        (archives.OWN_CODE, archives.SCREENSHOTS, "sokoban/fess"),
        (archives.SCREENSHOTS, archives.OWN_CODE, "pictures/screenshot"),
    ],
)
def test_json_is_packed_and_stamped_with_the_python_beside_it(
    archive, other, folder, tmp_path, monkeypatch
):
    # A bare clone has no runtime, so small files stand in for it.
    for name in "PACKAGE", "STATIC", "PYODIDE":
        monkeypatch.setattr(archives, name, tmp_path)
    monkeypatch.setattr(archives, "_pyscript_modules", dict)
    (tmp_path / "pyodide.mjs").touch()
    weights = tmp_path / folder / "weights.json"
    weights.parent.mkdir(parents=True)
    weights.write_text("[1]")
    stamp, other_stamp = archive.stamp(), other.stamp()

    weights.write_text("[2]")

    assert ZipFile(io.BytesIO(archive.source())).read(f"solver/{folder}/weights.json") == b"[2]"
    assert archive.stamp() != stamp
    assert other.stamp() == other_stamp


def test_compiling_leaves_json_as_it_is():
    assert compiled("solver/weights.json", b"[1]") == ("solver/weights.json", b"[1]")
