import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    "name", ["pyodide.asm.wasm", "pyodide.mjs", "core.js", "python.zip", "main.py", "pyscript.toml"]
)
def test_a_blocked_file_is_named(newcomer, name):
    visitor = newcomer()
    visitor.context.route(f"**/{name}", lambda route: route.abort())
    visitor.page.goto(visitor.site)
    expect(visitor.page.get_by_role("alert")).to_contain_text(name)
    expect(visitor.role("button", "Retry")).to_be_visible()
    visitor.page.close()
    visitor.faults.clear()


def test_a_cut_file_is_named_and_retry_mends_it(newcomer, site_folder):
    visitor = newcomer()
    half = (site_folder / "static/vendor/pyodide/python_stdlib.zip").read_bytes()[:1_000_000]
    visitor.context.route("**/python_stdlib.zip", lambda route: route.fulfill(body=half), times=1)
    visitor.page.goto(visitor.site)
    expect(visitor.page.get_by_role("alert")).to_contain_text("python_stdlib.zip arrived cut short")
    visitor.role("button", "Retry").click()
    visitor.ready().faults.clear()


def test_missing_webassembly_is_named(newcomer):
    visitor = newcomer()
    visitor.page.add_init_script("delete window.WebAssembly")
    visitor.page.goto(visitor.site)
    expect(visitor.page.get_by_role("alert")).to_contain_text("needs WebAssembly")
    expect(visitor.role("button", "Retry")).to_be_hidden()
