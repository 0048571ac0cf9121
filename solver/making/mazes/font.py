"""A font of thick strokes, for mazes in the shape of a word. It writes capitals only."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from math import ceil, dist, sqrt

from ...drawing.figures import PaperPoint
from ...messages import Message, Refusal
from .silhouettes import Silhouette

MOST_LETTERS = 40
PIXELS_PER_UNIT = 6
PEN_RADIUS = 5
"""In pixels."""
GAP = 3.3
"""Units from one letter's last stroke to the next one's first, measured between their middles."""
LEAST_ROOMS_PER_UNIT = 0.75

# Spaces part the strokes. A stroke's points are two digits each: x from 0, and y from 0 at the
# top of a capital to 6 at its foot.
LETTERS = {
    "A": "060210304246 0444",
    "B": "06003041423303 3344453606",
    "C": "4130100105163645",
    "D": "00204244260600",
    "E": "40000646 0333",
    "F": "400006 0333",
    "G": "4010010516464333",
    "H": "0006 4046 0343",
    "I": "0020 1016 0626",
    "J": "204045361605",
    "K": "0006 401346 0313",
    "L": "000646",
    "M": "0600346066",
    "N": "06005650",
    "O": "100105163645413010",
    "P": "06003041423303",
    "Q": "100105163645413010 3457",
    "R": "06003041423303 2346",
    "S": "40100102133344453606",
    "T": "0040 2026",
    "U": "000516364540",
    "V": "002640",
    "W": "0016325660",
    "X": "0046 4006",
    "Y": "002340 2326",
    "Z": "00400646",
    "0": "100105162635312010",
    "1": "012026 0646",
    "2": "01103041420646",
    "3": "003041423313 3344453606",
    "4": "000444 4046",
    "5": "4000033344453606",
    "6": "30100105163645443303",
    "7": "004016",
    "8": "13020110304142331304051636454433",
    "9": "16364541301001021343",
    "-": "0323",
    "+": "0343 2125",
    ".": "0606",
    "!": "0003 0606",
    "?": "011030414223 2626",
    "'": "0001",
    "’": "0001",
    " ": "",
}
# Accents stand above a letter, so their y begins 4 units higher. x = 2 is the letter's middle.
ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": "1031",
    "\N{COMBINING ACUTE ACCENT}": "1130",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "012041",
    "\N{COMBINING CARON}": "002140",
    "\N{COMBINING TILDE}": "01103140",
    "\N{COMBINING DIAERESIS}": "0101 4141",
}
ACCENT_RISE = 4


def lacking(text: str) -> list[str]:
    """The characters that the font cannot write, each once."""
    characters = dict.fromkeys(unicodedata.normalize("NFC", text))
    return [character for character in characters if not _can_write(character)]


def write_word(text: str) -> Silhouette:
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if not 1 <= len(text) <= MOST_LETTERS:
        raise Refusal(Message("shape_text_length", most=MOST_LETTERS))
    if missing := lacking(text):
        raise Refusal(Message("font_lacks", characters=tuple(map(repr, missing))))
    strokes = list(_laid_out(text))
    # A margin of one unit holds the pen's overhang.
    width = ceil(max(x for stroke in strokes for x, _ in stroke) + 2) * PIXELS_PER_UNIT
    height = ceil(max(y for stroke in strokes for _, y in stroke) + 2) * PIXELS_PER_UNIT
    ink = bytearray(width * height)
    for stroke in strokes:
        for x, y in _along(stroke):
            _dab(ink, width, round((x + 1) * PIXELS_PER_UNIT), round((y + 1) * PIXELS_PER_UNIT))
    least_scale = LEAST_ROOMS_PER_UNIT / PIXELS_PER_UNIT
    return Silhouette(width, bytes(ink), f'"{text}"', least_scale).cropped()


def _parts(text: str) -> str:
    """Capitals, each followed by its accents."""
    return unicodedata.normalize("NFD", text.upper())


def _can_write(character: str) -> bool:
    parts = _parts(character)
    return parts[0] in LETTERS and all(part in LETTERS or part in ACCENTS for part in parts)


def _laid_out(text: str) -> Iterator[list[PaperPoint]]:
    left = middle = 0.0
    for part in _parts(text):
        if part in ACCENTS:
            yield from _strokes(ACCENTS[part], left=middle - 2, top=0)
            continue
        strokes = _strokes(LETTERS[part], left=left, top=ACCENT_RISE)
        right = max((x for stroke in strokes for x, _ in stroke), default=left)
        middle, left = (left + right) / 2, right + GAP
        yield from strokes


def _strokes(code: str, left: float, top: float) -> list[list[PaperPoint]]:
    return [
        [(left + int(x), top + int(y)) for x, y in zip(digits[::2], digits[1::2], strict=True)]
        for digits in code.split()
    ]


def _along(stroke: list[PaperPoint]) -> Iterator[PaperPoint]:
    """A point for each pixel of the stroke's length."""
    for (x1, y1), (x2, y2) in pairwise(stroke):
        steps = max(1, ceil(dist((x1, y1), (x2, y2)) * PIXELS_PER_UNIT))
        for step in range(steps + 1):
            yield x1 + (x2 - x1) * step / steps, y1 + (y2 - y1) * step / steps


def _dab(ink: bytearray, width: int, x: int, y: int) -> None:
    """One touch of a round pen."""
    for down in range(-PEN_RADIUS, PEN_RADIUS):
        half = round(sqrt(PEN_RADIUS**2 - (down + 0.5) ** 2))
        middle = (y + down) * width + x
        ink[middle - half : middle + half] = b"\1" * (2 * half)
