"""`serve` in a clone. No unit test, as it fetches the runtime and compiles after each edit."""

import subprocess
import sys
import urllib.error
import urllib.request

import pytest

from chromium import ROOT


def test_serve_gives_the_site_and_nothing_else():
    command = [sys.executable, "-m", "solver", "serve", "--port", "0", "--no-browser"]
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert b"<canvas" in fetch(address).read()
            wasm = fetch(address + "static/vendor/pyodide/pyodide.asm.wasm")
            assert wasm.headers["Content-Type"] == "application/wasm"
            for path in ".git/config", "tests/run.py", "static/../README.md", "static/":
                with pytest.raises(urllib.error.HTTPError, match="404"):
                    fetch(address + path)
        finally:
            server.terminate()
