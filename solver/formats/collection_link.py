"""A whole collection in a URL's fragment. `docs/links.md` describes the format."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator
from enum import IntEnum

from ..level import COSTS, MAX_SIDE, Kind, Level
from ..messages import Message, Refusal
from . import link
from .collection import Collection, ReadError
from .limits import MAX_BYTES, MAX_LEVELS, TOO_MANY_LEVELS
from .link import COLLECTION_VERSION, KINDS, LONGEST_LINK, read_varint, varint

TOO_LARGE = Message("link_too_large", megabytes=MAX_BYTES >> 20)
_BETWEEN_TEXTS = b"\xff"
"""No UTF-8 has this byte."""
_CELLS = {Kind.MAZE: bytes(range(COSTS[9] + 16)), Kind.SOKOBAN: bytes(range(16))}
_DEFLATED_AT_ONCE = 1 << 16


class CollectionField(IntEnum):
    """Like stands with like, which deflates better than one level after another."""

    SHAPES = 1
    TITLE = 2
    AUTHOR = 3
    TITLES = 4
    AUTHORS = 5
    SQUARES = 6
    BLOCKS = 7


def encode(collection: Collection, opens_on: int = 0, longest: int = LONGEST_LINK) -> str:
    """The fragment, without its `#`. `opens_on` is a level's number, from 1, or 0 for none.

    Past `longest` characters, the `Refusal` has the code "collection_too_long".
    """
    if not collection:
        raise Refusal(Message("no_levels_to_link"))
    if not 0 <= opens_on <= len(collection):
        raise ValueError(f"There is no level {opens_on} to open on.")
    for number, level in enumerate(collection, 1):
        if not link.can_hold(level):
            problem = level.problems[0].coded
            raise Refusal(Message("no_collection_link", number=number, problem=problem))
    if len(collection) > MAX_LEVELS or sum(len(it.cells) for it in collection) > MAX_BYTES:
        raise _too_long(longest)
    fields = {
        CollectionField.SHAPES: b"".join(
            bytes([KINDS.index(it.kind)]) + varint(it.width) + varint(it.height)
            for it in collection
        ),
        CollectionField.TITLE: _join_texts([collection.title]),
        CollectionField.AUTHOR: _join_texts([collection.author]),
        CollectionField.TITLES: _join_texts(level.title for level in collection),
        CollectionField.AUTHORS: _join_texts(level.author for level in collection),
        CollectionField.SQUARES: b"".join(level.cells for level in collection),
        CollectionField.BLOCKS: bytes(level.shows_blocks for level in collection).rstrip(b"\0"),
    }
    packed = _deflate(link.join_fields(fields.items()), longest)
    fragment = link.seal(varint(opens_on) + packed, COLLECTION_VERSION)
    if len(fragment) > longest:
        raise _too_long(longest)
    return fragment


def decode(address: str) -> Collection:
    """Read a fragment, or a whole address from any host."""
    with link.as_damage():
        data = link.unseal(address, COLLECTION_VERSION)
        number, at = read_varint(data, 0)
        fields = dict.fromkeys(map(int, CollectionField), b"") | dict(
            link.split_fields(_inflate(data[at:]))
        )
        levels = tuple(_levels(fields))
        if not levels or number > len(levels):
            raise ValueError("no level to open on")
        return Collection(
            levels, fields[CollectionField.TITLE].decode(), fields[CollectionField.AUTHOR].decode()
        )


def opens_on(address: str) -> int:
    """The number of the level to show first, from 1, or 0 if the link names none."""
    with link.as_damage():
        return read_varint(link.unseal(address, COLLECTION_VERSION), 0)[0]


def _too_long(longest: int) -> Refusal:
    return Refusal(Message("collection_too_long", most=longest))


def _deflate(plain: bytes, longest: int) -> bytes:
    """A piece at a time, so that what cannot fit is refused early."""
    if len(plain) > MAX_BYTES:
        raise _too_long(longest)
    deflater, packed = zlib.compressobj(9, wbits=-15), b""
    for start in range(0, len(plain), _DEFLATED_AT_ONCE):
        packed += deflater.compress(plain[start : start + _DEFLATED_AT_ONCE])
        if len(packed) > longest:
            raise _too_long(longest)
    return packed + deflater.flush()


def _inflate(packed: bytes) -> bytes:
    inflater = zlib.decompressobj(wbits=-15)
    plain = inflater.decompress(packed, MAX_BYTES + 1)
    if len(plain) > MAX_BYTES:
        raise ReadError(TOO_LARGE)
    if not inflater.eof or inflater.unused_data:
        raise ValueError("not one whole stream")
    return plain


def _levels(fields: dict[int, bytes]) -> Iterator[Level]:
    shapes, squares, at = (
        _shapes(fields[CollectionField.SHAPES]),
        fields[CollectionField.SQUARES],
        0,
    )
    if sum(width * height for _, width, height in shapes) != len(squares):
        raise ValueError("the squares do not fill the boards")
    titles, authors = (
        _split_texts(fields[it], len(shapes))
        for it in (CollectionField.TITLES, CollectionField.AUTHORS)
    )
    blocks = fields[CollectionField.BLOCKS].ljust(len(shapes), b"\0")
    for shape, title, author, shows_blocks in zip(shapes, titles, authors, blocks, strict=True):
        kind, width, height = shape
        cells = squares[at : at + width * height]
        if cells.translate(None, _CELLS[kind]):
            raise ValueError("an impossible cost")
        yield Level(kind, width, height, cells, title, author, shows_blocks=bool(shows_blocks))
        at += len(cells)


def _shapes(data: bytes) -> list[tuple[Kind, int, int]]:
    shapes: list[tuple[Kind, int, int]] = []
    at = 0
    while at < len(data):
        if len(shapes) == MAX_LEVELS:
            raise ReadError(TOO_MANY_LEVELS)
        kind = KINDS[data[at]]
        width, at = read_varint(data, at + 1)
        height, at = read_varint(data, at)
        if not 0 < min(width, height) <= max(width, height) <= MAX_SIDE[kind]:
            raise ValueError("impossible board")
        shapes.append((kind, width, height))
    return shapes


def _join_texts(texts: Iterable[str]) -> bytes:
    joined = _BETWEEN_TEXTS.join(text.encode(errors="replace") for text in texts)
    return joined.rstrip(_BETWEEN_TEXTS)


def _split_texts(data: bytes, count: int) -> list[str]:
    """A text too many leaves its separator in the last, which then fails to decode."""
    texts = [text.decode() for text in data.split(_BETWEEN_TEXTS, count - 1)]
    return texts + [""] * (count - len(texts))
