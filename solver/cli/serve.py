"""`serve`: the page, on this machine."""

from __future__ import annotations

import argparse
import errno
import threading
import webbrowser

from ..site.preparation import prepare_site
from ..site.server import SiteServer
from .terminal import CommandError, Commands, note, say

HOST = "127.0.0.1"
DEFAULT_PORT = 8642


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
    try:
        server = SiteServer((HOST, args.port), note)
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
        raise CommandError(
            f"Port {args.port} {cause}. Stop what uses it, or choose another with --port. "
            "The browser keeps saved levels apart for each port."
        ) from None
    with server:
        prepare_site(note, may_stay_source=True)  # Only now, as it may take a minute.
        say(address(server.server_port))
        note("Serving Pushpath. Press Ctrl-C to stop.")
        if not args.no_browser:
            url = address(server.server_port)
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.serve_forever()
    return 0
