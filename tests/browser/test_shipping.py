"""What the site ships of Python: all that is imported, compiled, and the rest on first use."""

import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from boards import ONE_PUSH
from chromium import ROOT, UncachedHandler, plain_host
from solver import to_link
from solver.site.archives import standard_imports

REST = "static/later/standard-library.zip"
IMPORT_EVERYTHING = """
import importlib, zipfile
for archive in "/python.zip", "/chardet.zip":
    for name in zipfile.ZipFile(archive).namelist():
        module = name.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
        if name.endswith(".pyc") and module not in NOT_TO_RUN:
            importlib.import_module(module)
for module in IMPORTED_ON_ANY_LINE:
    importlib.import_module(module)

# What the standard library imports only once it is at work.
import traceback
from xml.parsers.expat import ParserCreate
from app.panels.opening.chooser import ENCODINGS
for encoding in filter(None, ENCODINGS):
    "#".encode(encoding)
import chardet
assert chardet.detect("推箱子的关卡".encode("gb18030") * 9)["encoding"]
assert int(str(7**4000)) // 3**3000
try:
    ParserCreate().Parse(b"<a>", True)
except Exception:
    assert "ExpatError" in traceback.format_exc()
"""


def test_every_module_and_all_that_it_imports_is_shipped(newcomer, site_folder, tmp_path):
    shutil.copytree(site_folder, tmp_path, dirs_exist_ok=True)
    with (tmp_path / "pyscript.toml").open("a") as config:
        config.write('"./static/chardet.zip" = "/chardet.zip"\n')
    not_to_run = ["app.main", "app.worker", "chardet.__main__", "chardet.cli"]
    main = tmp_path / "static/app/main.py"
    check = f"""import sys; sys.path.append("/chardet.zip")
NOT_TO_RUN, IMPORTED_ON_ANY_LINE = {not_to_run}, {standard_imports()}{IMPORT_EVERYTHING}"""
    main.write_text(check + main.read_text(encoding="utf-8"), encoding="utf-8")
    with plain_host(tmp_path) as address:
        visitor = newcomer(address=address)
        visitor.page.goto(address)
        visitor.page.locator("body[data-ready], #loading [role=alert]").first.wait_for()
        assert visitor.faults == []
        visitor.ready().page.close()


def test_the_library_is_compiled_and_the_rest_completes_it(site_folder):
    def modules(archive):
        return {name.removesuffix("c") for name in ZipFile(archive).namelist()}

    used = site_folder / "static/vendor/pyodide/python_stdlib.zip"
    assert not any(name.endswith(".py") for name in ZipFile(used).namelist())
    assert "difflib.py" in modules(site_folder / REST) - modules(used)
    packages = [{name.split("/")[0] for name in modules(it)} for it in (used, site_folder / REST)]
    assert packages[0] & packages[1] == set()


@pytest.fixture
def clone(site_folder, tmp_path):
    """A copy of the source, with the archives that building `site_folder` has compiled."""
    for folder in "solver", "static":
        shutil.copytree(ROOT / folder, tmp_path / "clone" / folder)
    for name in "index.html", "pyscript.toml", "LICENSE":
        shutil.copy(ROOT / name, tmp_path / "clone")
    return tmp_path / "clone"


def before_each_job(clone, statement):
    runner = clone / "static/app/jobs/runner.py"
    start = "    return (yield from pickle.loads(job).run())"
    assert start in runner.read_text()
    runner.write_text(runner.read_text().replace(start, f"    {statement}\n{start}"))


def test_serve_shows_an_edit_and_its_new_import_at_once(newcomer, clone):
    command = [sys.executable, "-m", "solver", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=clone, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            with (clone / "static/app/view/page.py").open("a") as page:
                page.write("import colorsys\njs.window.edited = colorsys.__name__\n")
            visitor = newcomer(address=address).visit()
            assert visitor.page.evaluate("edited") == "colorsys"
            visitor.page.close()
        finally:
            server.terminate()


def test_the_rest_comes_on_first_use_and_stays_through_a_new_release(newcomer, clone, tmp_path):
    def release():
        subprocess.run([sys.executable, "-m", "solver", "build", "../site"], cwd=clone, check=True)

    def solve():
        visitor.press("Solve")
        expect(visitor.solution).to_have_value("R")

    # As people's own code does, this imports what no build can foresee.
    before_each_job(clone, "if b'Solve' in job: __import__('difflib')")
    release()
    with plain_host(tmp_path / "site", UncachedHandler) as address:
        visitor = newcomer(address=address).visit(to_link(ONE_PUSH, address))
        visitor.installed()
        assert not visitor.page.evaluate("name => caches.match(name).then(Boolean)", REST)
        solve()
        assert [REST in fault for fault in visitor.faults] == [True]

        with (clone / "static/styles/controls.css").open("a") as style:
            style.write(":root { --release: 2 }")
        release()
        visitor.page.evaluate("""async () => {
            const registration = await (await navigator.serviceWorker.ready).update();
            while (!registration.waiting) await new Promise(requestAnimationFrame);
        }""")

    visitor.reload()
    expect(visitor.page.locator("html")).to_have_css("--release", "2")
    visitor.faults.clear()
    visitor.visit(to_link("######\n#@$. #\n######", address))
    solve()
    assert [REST in fault for fault in visitor.faults] == [True]
    visitor.faults.clear()
