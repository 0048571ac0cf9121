"""`serve`: the page, on this machine."""

from __future__ import annotations

import argparse
import errno
import sys
import threading
import webbrowser
import zlib
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from .runtime import ensure_runtime
from .site import ROOT, site_files
from .terminal import CommandError, Commands, note, say

HOST = "127.0.0.1"
DEFAULT_PORT = 8642

# Not `mimetypes`: on Windows it reads a registry that may call scripts plain text.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}


def address(port: int) -> str:
    return f"http://{HOST}:{port}/"


def add_parser(commands: Commands) -> argparse.ArgumentParser:
    parser = commands.add_parser("serve", help="serve the page and open it")
    parser.add_argument(
        "--port", type=int, default=DEFAULT_PORT, metavar="N", help="default: %(default)s"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    return parser


def run(args: argparse.Namespace) -> int:
    if not 0 <= args.port < 65536:
        raise CommandError(f"There is no port {args.port}. Choose one from 1024 to 65535.")
    ensure_runtime(ROOT)
    try:
        server = SiteServer((HOST, args.port), SiteHandler)
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
        raise CommandError(
            f"Port {args.port} {cause}. Stop what uses it, or choose another with --port. "
            "The browser keeps saved levels apart for each port."
        ) from None
    with server:
        say(address(server.server_port))
        note("Serving Pushpath. Press Ctrl-C to stop.")
        if not args.no_browser:
            url = address(server.server_port)
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.serve_forever()
    return 0


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(error := sys.exception(), ConnectionError):
            note(f"A request failed: {error}")


class SiteHandler(BaseHTTPRequestHandler):
    """Answers from the site's list of files, so no path can lead elsewhere."""

    def do_GET(self) -> None:
        self.wfile.write(self._send_head())

    def do_HEAD(self) -> None:
        self._send_head()

    def log_message(self, format: str, *args: object) -> None:
        pass

    def _send_head(self) -> bytes:
        name = unquote(urlsplit(self.path).path).removeprefix("/") or "index.html"
        if not (content := site_files(live=True).get(name)):
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        body = content()
        tag = f'"{zlib.crc32(body):x}"'
        unchanged = self.headers["If-None-Match"] == tag
        self.send_response(HTTPStatus.NOT_MODIFIED if unchanged else HTTPStatus.OK)
        media_type = MEDIA_TYPES.get(PurePosixPath(name).suffix, "text/plain; charset=utf-8")
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("ETag", tag)
        self.end_headers()
        return b"" if unchanged else body
