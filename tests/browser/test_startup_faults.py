import re

import pytest
from playwright.sync_api import expect

from chromium import PlainHandler, plain_host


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


class DropsTheRuntime(PlainHandler):
    def copyfile(self, source, target):
        target.write(source.read(3_000_000 if self.path.endswith(".wasm") else None))


class MislabelsTheRuntime(PlainHandler):
    def guess_type(self, path):
        return "application/octet-stream" if path.endswith(".wasm") else super().guess_type(path)


@pytest.mark.parametrize(
    ("handler", "text"),
    [
        (DropsTheRuntime, "pyodide.asm.wasm arrived cut short"),
        (MislabelsTheRuntime, "would not start it. It says: .*application/wasm"),
    ],
)
def test_a_runtime_that_cannot_be_compiled_says_why(newcomer, site_folder, handler, text):
    with plain_host(site_folder, handler) as address:
        visitor = newcomer(address=address)
        visitor.page.goto(address)
        expect(visitor.page.get_by_role("alert")).to_contain_text(re.compile(text))
        visitor.page.close()
    visitor.faults.clear()


def test_missing_webassembly_is_named(newcomer):
    visitor = newcomer()
    visitor.page.add_init_script("delete window.WebAssembly")
    visitor.page.goto(visitor.site)
    expect(visitor.page.get_by_role("alert")).to_contain_text("needs WebAssembly")
    expect(visitor.role("button", "Retry")).to_be_hidden()


NO_MODULE_WORKERS = "window.Worker = class { constructor(address) {} }"


@pytest.mark.parametrize(
    ("locale", "parses_modules", "text"),
    [("en", False, "too old"), ("en", True, "Firefox 114"), ("zh-CN", True, "浏览器太旧")],
)
def test_an_old_browser_is_told_so_and_downloads_no_python(newcomer, locale, parses_modules, text):
    visitor = newcomer(locale=locale)
    visitor.page.add_init_script(NO_MODULE_WORKERS)
    if not parses_modules:
        unreadable = {"body": "new syntax", "content_type": "text/javascript"}
        visitor.context.route("**/words.js", lambda route: route.fulfill(**unreadable))
    requests = []
    visitor.page.on("request", lambda request: requests.append(request.url))
    visitor.page.goto(visitor.site, wait_until="networkidle")
    expect(visitor.page.get_by_role("alert")).to_contain_text(text)
    assert [url for url in requests if "/vendor/" in url] == []
    assert bool(visitor.faults) != parses_modules
    visitor.faults.clear()
