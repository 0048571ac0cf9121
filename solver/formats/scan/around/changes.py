"""What code does to a grid after writing it: `maze[0][1] = 1`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from ....level import Level
from ....messages import Message
from ....pieces import MAZE_DIGITS, PIECES
from ..claims import Claim, ClaimRank, Subject
from ..ends import guess_again
from ..script import Script
from .arithmetic import Calculator

_INDEX = r"\[((?:[^\[\]]|\[[^\[\]]*+\])*+)\]"
_RESHAPING = (
    r"(?:\.(?:reverse|pop|insert|append|push)\("
    r"| ?=.*(?:\[::-1\]|zip\(\*|\.T\b|flip|rot90|transpose|1 ?- ?\w))"
)
_ENDS = {"S": Subject.START, "E": Subject.EXITS, "G": Subject.EXITS}
_BLOCK = re.compile(r"\s*+(?:\} ?)?(?:for|while|if(?! __name__)|elif|else)\b")


def change_claims(
    script: Script, lines: range, grid: str, level: Level, calculator: Calculator
) -> Iterator[Claim]:
    """`lines` run from the grid, whose variable has the name `grid`, to the next of that name."""
    name = rf"(?<!\w){re.escape(grid)}"
    sets_square = re.compile(rf"{name}{_INDEX}(?:{_INDEX})? ?=(?!=) ?([^;]*+)")
    reshapes = re.compile(name + _RESHAPING)
    legend = _legend(level)
    changes: dict[ClaimRank, list[tuple[int, int, str]]] = {}
    first_lines: dict[ClaimRank, int] = {}
    for number in lines[1:]:
        code = script.code[number]
        if grid not in code:
            continue
        rank, line = script.rank(ClaimRank.CODE, number, lines.start), number + 1
        is_unread = bool(reshapes.search(code))
        for found in sets_square.finditer(code):
            square = calculator.numbers(", ".join(filter(None, found.groups()[:2])))
            symbol = _symbol(found[3].strip(), calculator)
            if not _is_square(square, level) or _is_conditional(script, number):
                # A symbol that the grid does not have is a mark, such as those of a path.
                is_unread |= symbol in legend or not symbol
            elif symbol in legend:
                changes.setdefault(rank, []).append((square[0], square[1], symbol))
                first_lines.setdefault(rank, line)
            elif symbol in _ENDS:
                numbers = ("row", square[0]), ("column", square[1])
                yield Claim(_ENDS[symbol], rank, line, numbers=numbers)
            else:
                is_unread = True
        if is_unread and rank is ClaimRank.CODE:
            yield Claim(Subject.CHANGES, rank, line, is_unread=True)
    for rank, made in changes.items():
        yield Claim(Subject.CHANGES, rank, first_lines[rank], changes=tuple(made))


def changed(level: Level, claim: Claim) -> Level:
    cells, legend = bytearray(level.cells), _legend(level)
    for row, column, symbol in claim.changes:
        cells[level.square((row, column))] = PIECES[legend.get(symbol, "floor")]
    note = Message("changes_made", n=len(claim.changes), line=claim.line)
    return guess_again(replace(level, cells=bytes(cells), coded_notes=(*level.coded_notes, note)))


def _legend(level: Level) -> dict[str, str]:
    """A grid may be written all in floor or all in wall, and get the other from the code."""
    legend = dict(level.legend)
    is_swapped = legend.get("0") == "wall" or legend.get("1") == "floor"
    if "0" in legend or "1" in legend:
        return ({"0": "wall", "1": "floor"} if is_swapped else MAZE_DIGITS) | legend
    return {"#": "wall"} | legend


def _is_square(numbers: list[int], level: Level) -> bool:
    return len(numbers) == 2 and 0 <= numbers[0] < level.height and 0 <= numbers[1] < level.width


def _symbol(value: str, calculator: Calculator) -> str:
    """Empty if it is not known."""
    if re.fullmatch(r"""(["']).*\1|-[0-9]+""", value):
        return value.strip("\"'")
    numbers = calculator.numbers(value)
    return str(numbers[0]) if len(numbers) == 1 else ""


def _is_conditional(script: Script, number: int) -> bool:
    """Whether the line is, or stands directly in, a loop or an `if`."""
    line = script.code[number]
    indent = len(line) - len(line.lstrip())
    for code in reversed(script.code[max(0, number - 200) : number]):
        if code.strip(" \t{") and len(code) - len(code.lstrip()) < indent:
            return bool(_BLOCK.match(line) or _BLOCK.match(code))
    return bool(_BLOCK.match(line))
