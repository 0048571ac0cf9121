"""`.slc` collections, which are XML."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from xml.parsers import expat

from ..level import Kind, Level
from ..messages import Message
from ..pieces import Legend
from . import xsb
from .collection import Collection, ReadError, Tally, broken, file_text
from .plain import one_line, paragraphs_of
from .scan.text import Text, foreign_character

MAX_DEPTH = 32
MAX_ELEMENTS = 1_000_000

_START = re.compile(
    r"^[ \t]*(?:<\?xml[^>\n]*>\s*)?(?=<(?:!DOCTYPE Sok|SokobanLevels|LevelCollection|Level[ >]))"
    r"|\A\s*<\?xml[^>]*>(?=[\s\S]{0,2000}<Level)",
    re.MULTILINE,
)
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#[0-9]+|#x[0-9a-fA-F]+);)(\w{1,10};)?")


def read(text: Text) -> Collection | None:
    if "<" not in text.whole or not (found := _START.search(text.whole)):
        return None
    if text.whole.count("<") > 2 * MAX_ELEMENTS:
        raise ReadError(Message("too_many_elements", n=MAX_ELEMENTS))
    source = text.whole[found.end() :]
    if "<![CDATA[" not in source:
        # Real files hold bare ampersands and HTML's names for letters.
        source = _ENTITY.sub(lambda entity: html.escape(html.unescape(entity[0])), source)
    reader = _Reader(text.chosen)
    reader.parse("\n" * text.whole.count("\n", 0, found.end()) + source)
    return reader.collection() if reader.levels else None


def write(collection: Collection) -> str:
    return file_text(f"{line}\n" for line in _lines(collection))


def _lines(collection: Collection) -> Iterator[str]:
    yield from [
        '<?xml version="1.0" encoding="UTF-8"?>',
        "<SokobanLevels>",
        f"  <Title>{html.escape(one_line(collection.title))}</Title>",
        f"  <Description>{_quoted(paragraphs_of(collection.comment))[1:-1]}</Description>",
        f"  <LevelCollection Copyright={_quoted(one_line(collection.author))}>",
    ]
    for number, level in enumerate(collection, 1):
        rows = xsb.board_lines(level)
        attributes = {
            "Id": one_line(level.title) or str(number),
            "Width": str(max(map(len, rows))),
            "Height": str(len(rows)),
        }
        if level.author != collection.author:
            attributes["Copyright"] = one_line(level.author)
        if level.comment:  # The format has no place for it, and readers skip unknown attributes.
            attributes["Comment"] = paragraphs_of(level.comment)
        pairs = " ".join(f"{name}={_quoted(value)}" for name, value in attributes.items())
        yield f"    <Level {pairs}>"
        yield from (f"      <L>{row}</L>" for row in rows)
        yield "    </Level>"
    yield "  </LevelCollection>"
    yield "</SokobanLevels>"


def _quoted(value: str) -> str:
    return '"' + html.escape(value).replace("\n", "&#10;") + '"'


class _Reader:
    """Expat fetches nothing unless it is given a handler that does."""

    def __init__(self, chosen: Legend) -> None:
        self._chosen = chosen
        self._notes: tuple[Message, ...] = ()
        self.levels: list[Level] = []
        self._tally = Tally()
        self._about: dict[str, str] = {}
        self._open: list[dict[str, str]] = []
        self._characters: list[str] = []
        self._rows: list[tuple[int, str]] = []
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters.append
        parser.EntityDeclHandler = self._refuse_entity

    def parse(self, source: str) -> None:
        try:
            self._parser.Parse(source.encode(errors="replace").decode(), True)
        except expat.ExpatError as error:
            if self._open or not self.levels:  # Else it is prose after the XML.
                detail = expat.errors.messages[error.code]
                fault = Message("broken_xml", line=error.lineno, detail=detail)
                self._notes = (Message("xml_rest_unread", line=error.lineno, n=len(self.levels)),)
                self.levels.append(broken(Kind.SOKOBAN, fault, error.lineno))

    def collection(self) -> Collection:
        about = self._about
        comment = [about.get("description", "")]
        comment += (f"{key.title()}: {about[key]}" for key in ("email", "url") if about.get(key))
        title, author = (one_line(about.get(key, "")) for key in ("title", "copyright"))
        return Collection(
            tuple(self.levels), title, author, "\n".join(filter(None, comment)), self._notes
        )

    def _refuse_entity(self, name: str, *details: object) -> None:
        line = self._parser.CurrentLineNumber
        raise ReadError(Message("xml_entity", line=line, name=name[:20]))

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self._open) > MAX_DEPTH:
            raise ReadError(Message("xml_too_deep", n=MAX_DEPTH))
        self._open.append({key.lower(): value for key, value in attributes.items()})
        self._characters.clear()
        if name == "LevelCollection":
            self._about["copyright"] = self._open[-1].get("copyright", "")

    def _end(self, name: str) -> None:
        attributes, content = self._open.pop(), "".join(self._characters)
        self._characters.clear()
        if name == "L":
            self._rows.append((self._parser.CurrentLineNumber, content.strip("\n")))
        elif name == "Level":
            author = attributes.get("copyright", self._about.get("copyright", ""))
            level = replace(
                self._board(),
                title=one_line(attributes.get("id", "")),
                author=one_line(author),
                comment=attributes.get("comment", ""),
            )
            self.levels.append(self._tally.add(level))
            self._rows = []
        elif not self.levels:
            self._about.setdefault(name.lower(), content.strip())

    def _board(self) -> Level:
        filled = [at for at, (_, row) in enumerate(self._rows) if row.strip()]
        if not filled:
            return broken(Kind.SOKOBAN, Message("no_rows"), self._parser.CurrentLineNumber)
        lines, rows = zip(*self._rows[filled[0] : filled[-1] + 1], strict=True)
        if fault := foreign_character(rows, lines, xsb.SQUARES, "".join(self._chosen)):
            return broken(Kind.SOKOBAN, fault, lines[0])
        return xsb.board_from_rows(rows, lines[0], self._chosen)
