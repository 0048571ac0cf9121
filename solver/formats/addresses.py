"""Links in a text: Pushpath's own, and other sites' that hold the board. Nothing is fetched."""

from __future__ import annotations

import re
from base64 import urlsafe_b64decode
from dataclasses import replace
from urllib.parse import parse_qsl, unquote

from ..level import Kind, Level
from ..messages import Message
from . import collection_link, link, xsb
from .collection import Collection, ReadError, Tally, broken
from .limits import MAX_BYTES
from .plain import one_line
from .scan.symbols import Given, interpret
from .scan.text import Text, foreign_character

_ADDRESS = re.compile(r"""(?:https?://|www\.|\?(?=\w+=))[^\s<>"]++""", re.IGNORECASE)
_SOKOPLAYER = str.maketrans("Hax", "#@+")


def read(text: Text) -> Collection | None:
    if not (any(map(text.mentions, ("http", "www.", "?"))) or re.search("v[0-9]+-", text.whole)):
        return None
    tally, parts = Tally(), []
    addresses = letters = 0
    for number, line in enumerate(text.lines, 1):
        for found in link.FRAGMENT.finditer(line.strip()):
            parts.append(part := _own_link(found[0], number))
            # Each link is within the limits, but a text can hold many.
            letters += len(part.title + part.author)
            letters += sum(len(it.title + it.author) for it in map(tally.add, part))
            if letters > MAX_BYTES:
                raise ReadError(collection_link.TOO_LARGE)
        for address in _ADDRESS.findall(line):
            addresses += 1
            if foreign := _foreign_level(address, number):
                parts.append(Collection((tally.add(foreign),)))
    if addresses and not parts and len(text.whole) < 2000:
        raise ReadError(Message("link_without_board"))
    if len(parts) == 1:
        return parts[0]
    return Collection(tuple(level for part in parts for level in part)) if parts else None


def _own_link(fragment: str, line: int) -> Collection:
    try:
        if link.is_collection(fragment):
            return collection_link.decode(fragment)
        return Collection((link.decode(fragment).level,))
    except link.UnreadableLink as error:
        return Collection((broken(Kind.OTHER, error.message, line),))


def _foreign_level(address: str, line: int) -> Level | None:
    # Boards come with bare `#` and `+`, which are squares here.
    query = address.replace("&amp;", "&").replace("?", "&").replace("+", "%2B")
    values = dict(parse_qsl(query))
    title, author = (one_line(values.get(name, "")) for name in ("title", "author"))
    if "lvl" in values and "|" in values["lvl"]:
        return replace(_sokoplayer(values, line), title=title, author=author)
    for value in [*values.values(), unquote(address.partition("#")[2])]:
        rows = re.sub("[|!;,]", "\n", value) if not re.search("[0-9]", value) else value
        for block in xsb.find(Text(rows)) if "#" in rows else ():
            if block.level.players and block.level.boxes:
                return replace(block.level, title=title, author=author, line=line)
    width = next((values[name] for name in ("w", "width", "cols") if name in values), "")
    for value in values.values():
        if level := _in_base64(value, width, line):
            return replace(level, title=title or one_line(values.get("name", "")), author=author)
    return None


def _in_base64(value: str, width: str, line: int) -> Level | None:
    """Rows with line breaks or bars between them, or run together and cut by the width."""
    try:
        drawn = urlsafe_b64decode(value + "==").decode("ascii")
    except ValueError:
        return None
    rows = re.split(r"\r?\n|\|", drawn.rstrip("\r\n|"))
    if len(rows) == 1 and re.fullmatch("[1-9][0-9]{0,3}", width) and len(drawn) % int(width) == 0:
        rows = [drawn[at : at + int(width)] for at in range(0, len(drawn), int(width))]
    level = interpret(rows, line, Given()) if len(rows) > 2 else None
    return level if level and not level.problems else None


def _sokoplayer(values: dict[str, str], line: int) -> Level:
    board = values["lvl"].partition("#")[0] if "H" in values["lvl"] else values["lvl"]
    rows = board.rstrip("|),").translate(_SOKOPLAYER).split("|")
    fault = foreign_character(rows, [line] * len(rows), xsb.SQUARES)
    height, width = values.get("h", ""), values.get("w", "")
    ragged = len(set(map(len, rows[:-1]))) > 1
    short = width == str(len(rows[0])) and not ragged and len(rows[-1]) < len(rows[0])
    if re.fullmatch("[0-9]{1,4}", height) and (int(height) != len(rows) or short):
        fault = Message("link_rows_missing", width=width[:4], height=height)
    return broken(Kind.SOKOBAN, fault, line) if fault else xsb.board_from_rows(rows, line)
