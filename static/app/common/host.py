"""All that the model asks of the browser. Tests put a stand-in here."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, Protocol

from solver.messages import Message

if TYPE_CHECKING:
    from solver.pictures.pixels import Pixels

    from .route_scene import RouteScene
    from .scene import Scene

Texts = dict[str, str]
Failed = Callable[[str], None]

LOST = "lost"
"""What a store gives for a key that it still has, but whose text it can no longer read."""


class Decoded(NamedTuple):
    pixels: Pixels
    pixels_in_file: int

    @property
    def is_scaled(self) -> bool:
        return self.pixels_in_file > len(self.pixels.channels[0])


QrModules = list[list[bool]]
"""Rows, true for dark."""

Loaded = Callable[[bytes | None], None]
"""Is given None if the file cannot be read."""


class File(NamedTuple):
    name: str
    size: int
    load: Callable[[int, Loaded], None]
    """Loads so many bytes from its start."""


class Store(Protocol):
    """Texts by key, which outlive the tab and are shared with other tabs. Empty is absent."""

    def read(self, keys: list[str] | None, done: Callable[[Texts], None], failed: Failed) -> None:
        """These keys, or all."""

    def commit(
        self, changes: dict[str, tuple[str, str]], done: Callable[[Texts], None], failed: Failed
    ) -> None:
        """Each key has the text that it should hold now, and its new one. All are written, or
        none: then `done` gets what the keys that differ hold."""

    def journal(self, name: str, text: str) -> bool:
        """Write at once, so that it survives a tab that closes in the next moment. False if there
        is no room, or the browser refuses."""

    def read_journal(self) -> Texts: ...

    def hold_tab(self, holds: bool) -> None:
        """While it holds, the browser asks before it closes the tab."""

    def keep_title(self, key: str, title: str) -> None:
        """Apart from the key's text, so that a lost one can be named."""

    def title_of(self, key: str) -> str: ...

    def persist(self) -> None:
        """Ask the browser not to clear the store when space runs short."""

    def is_persistent(self) -> bool: ...

    def is_apart_from_safari(self) -> bool:
        """An app that was installed from Safari has a store of its own, which starts empty."""


class Gif(Protocol):
    def add(
        self,
        scenes: list[Scene],
        captions: list[str],
        milliseconds: int,
        done: Callable[[int], None],
    ) -> None:
        """One frame. Later, when the page has had its turn, `done` gets the bytes so far."""

    def finish(self) -> bytes: ...


class CodeWorker(Protocol):
    def run(self, request: bytes) -> None: ...

    def end(self) -> None:
        """At once, whatever it is doing. Nothing more is heard of it."""


class PictureStore(Protocol):
    """One picture and a note on it. They are apart from the records, so no start reads the picture
    and no backup holds it."""

    def note(self) -> str: ...

    def write_note(self, text: str) -> bool:
        """At once. False if the browser refuses."""

    def load(self, key: str, done: Loaded) -> None: ...

    def save(self, key: str, content: bytes, done: Callable[[bool], None]) -> None:
        """In place of any other."""

    def clear(self, done: Callable[[bool], None]) -> None:
        """The picture and the note."""


class Host(Protocol):
    @property
    def picture_store(self) -> PictureStore: ...

    def page_address(self) -> str:
        """The page's address, without a query or a fragment."""

    def set_address(self, fragment: str, state: str, new_entry: bool) -> None: ...

    def copy(self, text: str, done: Callable[[bool], None]) -> None: ...

    def can_share(self) -> bool: ...

    def share(self, title: str, address: str, text: str) -> None: ...

    def can_share_files(self) -> bool: ...

    def share_file(self, name: str, content: bytes, mime: str) -> None:
        """It is downloaded instead, if the browser refuses."""

    def choose_file(self) -> None:
        """As if Open had been pressed."""

    def download(self, name: str, content: bytes, mime: str) -> None: ...

    def draw_png(
        self, scenes: list[Scene], captions: list[str], done: Callable[[bytes | None], None]
    ) -> None:
        """Whole boards, side by side. Gives None if the browser has no room for them."""

    def draw_jpeg(self, scene: RouteScene, scale: float, done: Loaded) -> None:
        """Gives None if the browser has no room for it."""

    def start_gif(self, ready: Callable[[Gif | None], None]) -> None:
        """Gives None if its library cannot be fetched."""

    def show_qr_code(self, text: str, done: Callable[[bool], None]) -> None: ...

    def make_qr_codes(
        self, texts: list[str], done: Callable[[list[QrModules] | None], None]
    ) -> None:
        """Gives None if its library cannot be fetched."""

    def print(self) -> None:
        """As the browser's own Print does."""

    def draw_figure_png(self, svg: str, done: Callable[[bytes | None], None]) -> None: ...

    def draw_word(self, text: str, size: int) -> tuple[int, bytes]:
        """A mask's width, and a byte for each pixel: 1 in the letters."""

    def choose_picture(self, loaded: Loaded) -> None:
        """Calls nothing if the person chooses none."""

    def is_upright(self) -> bool:
        """Whether the window is higher than wide."""

    def locale(self) -> str:
        """The browser's, such as "en-US"."""

    def start_code_worker(self, heard: Callable[[str, str], None]) -> CodeWorker:
        """It tells of "ready", "printed", "outcome" and "died", each with a text."""

    def after(self, seconds: float, then: Callable[[], None]) -> None: ...

    def decode_picture(
        self, content: bytes, most_pixels: int, done: Callable[[Decoded | Message | None], None]
    ) -> None:
        """Scaled down if it has more pixels. Gives a message if it is past the limits, and None
        if it cannot be decoded."""

    def today(self) -> str:
        """The device's own date, as in 2027-01-31."""

    def is_touched(self) -> bool:
        """Whether the main pointer is a finger."""

    def prefers_stillness(self) -> bool: ...

    def fetch(self, path: str, done: Callable[[bytes | None], None]) -> None: ...

    def fetched_share(self, path: str) -> float | None:
        """How much of a large file has come, while it is on its way."""
