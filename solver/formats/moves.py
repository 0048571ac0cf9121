"""Answers as people write them: letters, words, arrows or coordinates."""

from __future__ import annotations

import re

from ..directions import DIRECTIONS
from ..level import Point
from ..messages import Message
from .collection import ReadError
from .scan import run_length

MAX_MOVES = 5_000_000

_WORD = re.compile(r"\b(?:up|down|left|right|north|south|east|west)\b", re.IGNORECASE)
_ARROWS = {ord(it.arrow): ord(it.letter) for it in DIRECTIONS} | str.maketrans("^v<>", "udlr")
_CHINESE = str.maketrans("上下左右北南西东東", "udlrNSWEE", "向往步")
_COUNT_AFTER_ARROW = re.compile(r"([←→↑↓上下左右])\s?[x×*]?([0-9]+)")
_SEPARATORS = re.compile(r"""(?:->|[\s,;，、。；'"`\[\]-])+""")


def read_moves(text: str) -> str:
    """The letters of `lurd` or of `NSEW`, in any case, with run-length counts written out."""
    if not re.match(r"\s*[0-9(]", text):  # The page writes "←2", and run-length text "2←".
        text = _COUNT_AFTER_ARROW.sub(r"\2\1", text)
    text = _WORD.sub(lambda word: word[0][0], text).translate(_CHINESE)
    letters = _SEPARATORS.sub("", text).translate(_ARROWS)
    compass = re.match(r"[0-9(]*[nsewNSEW]", letters)
    alphabet = "NSEW" if compass else "lurd"
    if stray := re.search(f"[^0-9(){alphabet.lower()}{alphabet.upper()}]", letters):
        raise ReadError(Message("stray_move", place=stray.start() + 1, character=stray[0]))
    return run_length.expand(letters, MAX_MOVES)


def is_points(text: str) -> bool:
    """Whether an answer lists squares, and not moves with counts."""
    has_pairs = re.search(r"\d[^A-Za-z\d]+\d", text)
    return bool(has_pairs) and not re.search(
        r"\d[lurdLURDNSEWnsew(]|[←↑↓上下左右]|→\d+(?![\d,])", text
    )


def read_points(text: str) -> list[Point]:
    """Pairs of whole numbers, with any brackets and separators."""
    if stray := re.search(r"[A-Za-z]{2,}|[0-9]\.[0-9]+|[0-9]{10,}", text):
        raise ReadError(Message("not_a_coordinate", text=stray[0][:20]))
    numbers = [int(number) for number in re.findall(r"(?<![0-9)\]])-[0-9]+|[0-9]+", text)]
    if len(numbers) % 2 or not numbers:
        raise ReadError(Message("unpaired_coordinates", n=len(numbers)))
    return list(zip(numbers[::2], numbers[1::2], strict=True))
