"""Cuts expressions out of code in any language, going by brackets and commas."""

from __future__ import annotations

import re
from collections.abc import Iterator

LONGEST = 8000
DEEPEST = 6
_MARK = re.compile(r"""[()\[\]{};\n]|,(?=\s*+["']?[\w.]++["']?\s?[:=](?!=))""")
_ASSIGNMENT = re.compile(r"(?<![\w.])(\w++(?:, ?\w++){0,3}+) ?([-+*:]?)=(?!=)")


def lines_and_matches(pattern: re.Pattern[str], code: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match, and its line from 0."""
    line = counted = 0
    for found in pattern.finditer(code):
        line += code.count("\n", counted, found.start())
        counted = found.start()
        yield line, found


def expression_at(code: str, start: int) -> str:
    """Up to the end of the statement, a closing bracket, or the next `name =`."""
    depth, end = 0, min(len(code), start + LONGEST)
    for mark in _MARK.finditer(code, start, end):
        if mark[0] in "([{" and depth < DEEPEST:
            depth += 1
        elif depth in (0, DEEPEST):
            end = mark.start()
            break
        elif mark[0] in ")]}":
            depth -= 1
    return code[start:end].strip().removesuffix(",")


def split_list(text: str) -> list[str]:
    """At the commas outside brackets."""
    parts, depth, start = [], 0, 0
    for mark in re.finditer(r"[()\[\]{},]", text):
        if mark[0] != ",":
            depth += 1 if mark[0] in "([{" else -1
        elif depth == 0:
            parts.append(text[start : mark.start()].strip())
            start = mark.end()
    return [*parts, text[start:].strip()]


def variables(code: str) -> dict[str, str]:
    """The expression of each variable that is only ever given one."""
    values: dict[str, set[str]] = {}
    for found in _ASSIGNMENT.finditer(code):
        names = split_list(found[1])
        value = expression_at(code[found.end() : found.end() + 400], 0)
        for at, name in enumerate(names):
            own = value if len(names) == 1 else f"({value})[{at}]"
            values.setdefault(name, set()).add(own if found[2] in ("", ":") else "None")
    return {name: given.pop() for name, given in values.items() if len(given) == 1}
