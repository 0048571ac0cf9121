"""Run-length text, as in `3#4-` or `2(3(#-)#)`: boards and moves share it."""

from __future__ import annotations

import re

from ...messages import Message, ReadError

MAX_NESTING = 32
_TOKEN = re.compile(r"([0-9]+)(\(|[^0-9()])?|(\()|(\))|([^0-9()]+)")


def expand(text: str, most: int) -> str:
    """Write the runs out. Refuses, before doing the work, to give more than `most` characters."""
    groups: list[tuple[int, list[str]]] = [(1, [])]
    length = 0

    def too_long() -> ReadError:
        return ReadError(Message("runs_too_long", n=most))

    for digits, repeated, opening, closing, plain in map(re.Match.groups, _TOKEN.finditer(text)):
        if digits and not repeated:
            raise ReadError(Message("count_without_run", digits=digits[:12]))
        if digits and len(digits) > len(str(most)):
            raise too_long()
        count = int(digits or 1)
        if opening or repeated == "(":
            if len(groups) > MAX_NESTING:
                raise ReadError(Message("brackets_too_deep", n=MAX_NESTING))
            groups.append((count, []))
            continue
        if closing:
            if len(groups) == 1:
                raise ReadError(Message("bracket_unopened"))
            count, parts = groups.pop()
            unit = "".join(parts)
            length -= len(unit)
        else:
            unit = repeated or plain
        length += len(unit) * count
        if length > most:
            raise too_long()
        groups[-1][1].append(unit * count)
    if len(groups) > 1:
        raise ReadError(Message("bracket_unclosed"))
    return "".join(groups[0][1])


def compress(text: str) -> str:
    return re.sub(r"(.)\1{2,}", lambda run: f"{len(run[0])}{run[1]}", text)
