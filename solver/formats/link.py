"""Levels in a URL's fragment. `docs/links.md` describes the format."""

from __future__ import annotations

import re
import string
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import NamedTuple

from .. import rules
from ..level import COSTS, MAX_SIDE, Kind, Level
from ..messages import Message, ReadError, Refusal
from .limits import MAX_BYTES

VERSION, COLLECTION_VERSION = 1, 2
LONGEST_LINK = 32_000
"""The characters of a fragment that browsers and most chat programs carry."""
LONGEST_READ = MAX_BYTES // 4
KINDS = (Kind.MAZE, Kind.SOKOBAN)
FRAGMENT = re.compile(r"(?:^|#|%23)v([0-9]{1,4})-([0-9A-Za-z]*)")
"""It ends with its letters and digits, as chat programs put anything after a link."""
_BOARD_ROW = re.compile(r"##|[01](?:\W{0,2}[01]){2}")

_ALPHABET = string.digits + string.ascii_uppercase + string.ascii_lowercase
_DIGIT_VALUES = {digit: value for value, digit in enumerate(_ALPHABET)}
_DIGITS_FOR_BYTES = (0, 2, 3, 5, 6, 7, 9, 10, 11)
_BINARY = [bytes(48 + (cell >> plane & 1) for cell in range(256)) for plane in range(8)]


class UnreadableLink(ReadError):
    """It is damaged, or from a newer release."""


class LevelField(IntEnum):
    BOARD = 1
    TITLE = 2
    AUTHOR = 3
    MOVES = 4
    STEP = 5
    WATCH = 6
    TO_BEAT = 7
    TIME_TO_BEAT = 8
    BLOCKS = 9


class Link(NamedTuple):
    level: Level
    moves: str = ""
    """They lead to a position, or they are a solution."""
    step: int = 0
    """How many of a solution's moves to show as made."""
    watch: str = ""
    """The order of neighbours and the searches to watch, as in "ESWN bfs astar"."""
    to_beat: int = 0
    """A challenger's moves, or their cost on a board with costs."""
    time_to_beat: int = 0
    """In a maze, in tenths of a second."""


def can_hold(level: Level) -> bool:
    """An unfinished drawing has a link. A board that could not be read has none."""
    return level.kind in KINDS and bool(level.cells) and not level.faults


def encode(link: Link) -> str:
    """The fragment, without its `#`."""
    level = link.level
    if not can_hold(level):
        raise Refusal(Message("no_link", problem=level.problems[0].coded))
    fields = {
        LevelField.BOARD: _pack_board(level),
        LevelField.TITLE: level.title.encode(errors="replace"),
        LevelField.AUTHOR: level.author.encode(errors="replace"),
        LevelField.MOVES: link.moves.encode(),
        LevelField.STEP: varint(link.step) if link.step else b"",
        LevelField.WATCH: link.watch.encode(),
        LevelField.TO_BEAT: varint(link.to_beat) if link.to_beat else b"",
        LevelField.TIME_TO_BEAT: varint(link.time_to_beat) if link.time_to_beat else b"",
        LevelField.BLOCKS: b"\1" if level.shows_blocks else b"",
    }
    plain = join_fields(fields.items())
    return seal(zlib.compress(plain, 9 if len(plain) < 50_000 else 1, wbits=-15), VERSION)


def decode(address: str) -> Link:
    """Read a level's fragment, or a whole address from any host."""
    with as_damage():
        inflater = zlib.decompressobj(wbits=-15)
        plain = inflater.decompress(unseal(address, VERSION), MAX_BYTES // 2)
        if not inflater.eof:
            raise ValueError("inflates too far")
        return _link_from(dict(split_fields(plain)))


def only_link(text: str) -> str | None:
    """The fragment, if this is a message with one link of ours and no board beside it."""
    fragments = {f"v{version}-{digits}" for version, digits in FRAGMENT.findall(text.strip())}
    words = (word for word in text.split() if not FRAGMENT.search(word))
    if len(fragments) != 1 or len(_BOARD_ROW.findall(" ".join(words)[:10_000])) > 2:
        return None
    return fragments.pop()


def is_collection(address: str) -> bool:
    """Whether `collection_link.py` is the one to read it. It may still be damaged."""
    found = FRAGMENT.search(address.strip())
    return found is not None and found[1] == str(COLLECTION_VERSION)


def seal(data: bytes, version: int) -> str:
    return f"v{version}-{_to_base62(data + _checksum(data, version))}"


def unseal(address: str, version: int) -> bytes:
    """What `seal` was given. Call it within `as_damage`."""
    found = FRAGMENT.search(address.strip())
    if found and int(found[1]) > COLLECTION_VERSION:
        raise UnreadableLink(Message("link_newer", version=found[1]))
    if not found or found[1] != str(version):
        raise ValueError("another kind of link")
    sealed = _from_base62(found[2])
    data, checksum = sealed[:-4], sealed[-4:]
    if checksum != _checksum(data, version):
        raise ValueError("wrong checksum")
    return data


@contextmanager
def as_damage() -> Iterator[None]:
    """Whatever makes no sense in a link gets the same message."""
    try:
        yield
    except ReadError:
        raise
    except (ValueError, LookupError, zlib.error) as error:
        raise UnreadableLink(Message("link_damaged")) from error


def _link_from(fields: dict[int, bytes]) -> Link:
    texts = LevelField.TITLE, LevelField.AUTHOR, LevelField.MOVES, LevelField.WATCH
    title, author, moves, watch = (fields.get(field, b"").decode() for field in texts)
    level = Level(
        *_unpack_board(fields[LevelField.BOARD]),
        title,
        author,
        shows_blocks=LevelField.BLOCKS in fields,
    )
    step, _ = read_varint(fields.get(LevelField.STEP, b"\0"), 0)
    if step > len(moves) or (moves and rules.play(level, moves).moves != moves):
        raise ValueError("impossible moves")
    to_beat, _ = read_varint(fields.get(LevelField.TO_BEAT, b"\0"), 0)
    time_to_beat, _ = read_varint(fields.get(LevelField.TIME_TO_BEAT, b"\0"), 0)
    return Link(level, moves, step, watch, to_beat, time_to_beat)


def _checksum(data: bytes, version: int = VERSION) -> bytes:
    return zlib.crc32(bytes([version]) + data).to_bytes(4)


def _pack_board(level: Level) -> bytes:
    """One plane of bits for each bit of a cell, so that the nearly empty ones deflate well."""
    size = -(-len(level.cells) // 8)
    planes = (int(level.cells.translate(binary), 2).to_bytes(size) for binary in _BINARY)
    header = bytes([KINDS.index(level.kind)]) + varint(level.width) + varint(level.height)
    return header + b"".join(planes).rstrip(b"\0")


def _unpack_board(data: bytes) -> tuple[Kind, int, int, bytes]:
    kind = KINDS[data[0]]
    width, at = read_varint(data, 1)
    height, at = read_varint(data, at)
    squares = width * height
    size = -(-squares // 8)
    planes = 8 if kind is Kind.MAZE else 4
    if not squares or max(width, height) > MAX_SIDE[kind] or len(data) - at > planes * size:
        raise ValueError("impossible board")
    cells = 0
    for plane, start in enumerate(range(at, len(data), size)):
        bits = int.from_bytes(data[start : start + size].ljust(size, b"\0"))
        flags = f"{bits:b}".encode().translate(bytes.maketrans(b"01", bytes([0, 1 << plane])))
        cells |= int.from_bytes(flags)
    if cells.bit_length() > 8 * squares:
        raise ValueError("bits beyond the board")
    board = cells.to_bytes(squares)
    if board.translate(None, bytes(range(COSTS[9] + 16))):
        raise ValueError("a cost above 9")
    return kind, width, height, board


def join_fields(fields: Iterable[tuple[int, bytes]]) -> bytes:
    return b"".join(bytes([field]) + varint(len(value)) + value for field, value in fields if value)


def split_fields(plain: bytes) -> Iterator[tuple[int, bytes]]:
    at = previous = 0
    while at < len(plain):
        field = plain[at]
        length, at = read_varint(plain, at + 1)
        if field <= previous or at + length > len(plain):
            raise ValueError("fields out of order or cut")
        yield field, plain[at : at + length]
        at, previous = at + length, field


def varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def read_varint(data: bytes, at: int) -> tuple[int, int]:
    number = 0
    for place in range(4):
        number |= (data[at + place] & 127) << 7 * place
        if data[at + place] < 128:
            return number, at + place + 1
    raise ValueError("number too large")


def _to_base62(data: bytes) -> str:
    digits = []
    for start in range(0, len(data), 8):
        chunk = data[start : start + 8]
        number = int.from_bytes(chunk)
        for _ in range(_DIGITS_FOR_BYTES[len(chunk)]):
            number, digit = divmod(number, 62)
            digits.append(_ALPHABET[digit])
    return "".join(digits)


def _from_base62(text: str) -> bytes:
    if len(text) > LONGEST_READ:
        raise ValueError("longer than any board needs")
    data = bytearray()
    for start in range(0, len(text), 11):
        chunk = text[start : start + 11]
        number, size = 0, _DIGITS_FOR_BYTES.index(len(chunk))
        for digit in reversed(chunk):
            number = number * 62 + _DIGIT_VALUES[digit]
        if number >> 8 * size:
            raise ValueError("too large for its bytes")
        data += number.to_bytes(size)
    return bytes(data)
