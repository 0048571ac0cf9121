"""Squares that a text names beside a grid: `start = (4, 0)`, `bfs(maze, a, b)`, "exit: 0, 4"."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ....level import BOX, GOAL, PLAYER, WALL, Level
from ....pieces import PIECES
from ..claims import Claim, ClaimRank, Numbers, Subject
from ..script import Script
from ..vocabulary import PIECE, is_about_something_else, is_only_statement, piece_named
from .arithmetic import Calculator
from .expressions import expression_at, lines_and_matches, split_list

MOST_MENTIONS = 50_000
SUBJECTS = {PLAYER: Subject.START, GOAL: Subject.EXITS, BOX: Subject.BOXES}
BARE = "?"
"""The axis of a number that stands alone on a line, and so may count from 0 or from 1."""

_FLAGS = re.IGNORECASE | re.VERBOSE
_AXIS = r"(?:x|y|row|r|column|col|c|i|j|行|列)"
_SHORT_NAMES = dict.fromkeys(("s", "from", "origin", "init"), PLAYER)
_SHORT_NAMES |= dict.fromkeys(("e", "t", "to", "dst"), GOAL)
_NAME = re.compile(
    rf"""(?:(?<![A-Za-z0-9])|(?-i:(?<=[a-z])(?=[A-Z][a-z])))
    (?P<word>{PIECE}|[set](?=[xyrc]\b)|dst|(?:from|origin|init|to)(?=["']?\ ?[:=(]))(?:e?s)?
    (?:[_ ]?(?:pos(?:ition)?|point|cell|node|square|state
    |coord(?:inate)?|loc(?:ation)?|位置|坐标)s?)?
    (?:[_. ]?(?P<axis>{_AXIS})(?!\ ?=?\ ?[0-9]+,?\ {_AXIS}\b))?
    (?:_?[0-9]{{1,2}}(?=\ ?=))?(?![A-Za-z0-9_])""",
    _FLAGS,
)
_COMMA = re.compile(r"\s?,\s?")
_ASSIGNED = re.compile(
    r"""["']?(?::\ ?[\w\[\](), ]{1,30}(?==)|\[2?\](?=\ ?=\ ?\{))?[ \t]*+
    (?::=|<-|[=:](?![=:])|(?=[({]))""",
    _FLAGS,
)
_SAID = re.compile(
    rf"""["'*]*+\ ?(?:[(\[](?P<first>{_AXIS}),\ ?(?P<second>{_AXIS})[)\]])?
    (?P<link>(?:[ \t*|]++|[=:：为是在]|->|(?:is|are|at|in|on|from|the|located|cell|square)\b)*+)""",
    _FLAGS,
)
_NUMBER = r"""["']?(-?[0-9]{1,4})(?:\.0*)?(?![0-9]|\.[0-9])["']?"""
_LABELLED = re.compile(rf"""(?:["'.]?\b({_AXIS})["']?\s?[:=]?\s?)?{_NUMBER}""", _FLAGS)
_GAP = r"[\s,，;()\[\]{}（）]"
_LITERAL = re.compile(rf"(?:{_GAP}*+(?:{_LABELLED.pattern}))++{_GAP}*+", _FLAGS)
_CONSTRUCTOR = re.compile(
    r"new\ \w++(?:\[\])?|\b(?:[A-Z]\w*+|(?:std::)?make_pair|np\.array|tuple|vec2?|c)\ ?(?=[({])",
    re.VERBOSE,
)
_CORNER = re.compile(r"(top|upper|bottom|lower)[ -](left|right)|([左右])([上下])角", re.IGNORECASE)
_NO_SQUARE = re.compile(
    r"""(?:-?[0-9.]++|none|null(?:ptr)?|nil|true|false|["'].*|\[\]|\(\)|\{\}|set\(\)|)$
    |.*(?:time|clock|now\b|counter|date)""",
    _FLAGS,
)
_CALL = re.compile(r"(?<![\w])(?<!def )(\w++)\((?=[^\n]{0,200}?,)")
_SEARCH = re.compile("path|route|solve|search|[bd]fs|star$|dijkstra|maze|walk|shortest", re.I)
_BARE_NUMBERS = re.compile(r"\s*+(?:[0-9]{1,4}+[ ,;\t]*+){1,6}+\s*+")
_NEXT_NUMBER = rf"(?:[ \t]*+[,，;][ \t]*+|[ \t]++|,?\s++{_AXIS} ?[:=] ?)[0-9]{{1,4}}+"
_RUN_OF_NUMBERS = re.compile(rf"(?<![0-9A-Za-z_.-])[0-9]{{1,4}}+(?:{_NEXT_NUMBER})++(?!\.?[0-9])")


class Mention(NamedTuple):
    """Where a text gives a piece its squares. The value may depend on the grid's size."""

    line: int
    """From 0."""
    subject: Subject | None
    """None for a call, whose arguments may hold both ends."""
    rank: ClaimRank
    value: str
    axes: tuple[str, ...] = ()
    """Those that are named apart from the value."""
    function: str = ""


def mentions(script: Script) -> list[Mention]:
    code = "\n".join(script.code)
    found = [*islice(_in_code(code), MOST_MENTIONS), *islice(_calls(code), MOST_MENTIONS)]
    for number, remark in enumerate(script.remarks):
        if remark and len(found) < 3 * MOST_MENTIONS:
            found += _in_remark(script, number)
    return sorted(found, key=lambda mention: mention.line)


def claims_of(mention: Mention, level: Level, grid: str, calculator: Calculator) -> list[Claim]:
    """For this level, whose variable has the name `grid`."""
    line, rank = mention.line + 1, mention.rank
    if mention.subject is None:
        return _claims_of_call(mention, grid, calculator)
    numbers = _corner(mention.value, level) or _numbers(mention.value, calculator)
    if mention.axes and len(numbers) == len(mention.axes):
        numbers = tuple(zip(mention.axes, (number for _, number in numbers), strict=True))
    if numbers and len(numbers) % 2 == 0:
        return [Claim(mention.subject, rank, line, numbers=numbers)]
    if len(numbers) == 1 and not mention.axes:
        return []
    return [Claim(mention.subject, rank, line, is_unread=True)]


def is_pair(mention: Mention) -> bool:
    """Whether it is written as a square, unlike `end = find(maze)`, which may be anything."""
    return bool(mention.axes or re.match(r"[(\[{][^\n]*,", mention.value))


def bare_claims(lines: Sequence[str], span: range, level: Level) -> list[Claim]:
    """As exercises have them: a size above the grid, and four numbers above or below it."""

    def numbers_on(candidates: range) -> list[tuple[int, int]]:
        found: list[tuple[int, int]] = []
        for at in candidates:
            if 0 <= at < len(lines) and lines[at].strip(" \t,;"):
                if not _BARE_NUMBERS.fullmatch(lines[at]):
                    break
                found += ((at, int(it)) for it in re.findall("[0-9]+", lines[at]))
        return sorted(found, key=lambda it: it[0])

    above = numbers_on(range(span.start - 1, span.start - 5, -1))
    found = above + numbers_on(range(span.stop, span.stop + 3))
    size = [number for _, number in found[:-4]]
    is_square = size == [level.width] == [level.height]
    if len(found) < 4 or not (
        sorted(size) in ([], sorted((level.width, level.height))) or is_square
    ):
        return []
    axes = ("x", "y") if size and size[0] != level.height else ("", "")
    claims = []
    for subject, pair in (Subject.START, found[-4:-2]), (Subject.EXITS, found[-2:]):
        numbers = tuple((axis + BARE, it[1]) for axis, it in zip(axes, pair, strict=True))
        claims.append(Claim(subject, ClaimRank.STATEMENT, pair[0][0] + 1, numbers=numbers))
    return claims


def stray_claims(
    script: Script, lines: Iterable[int], level: Level, missing: list[Subject]
) -> list[Claim]:
    """Pairs of numbers on these lines, whatever the words around them, may be the missing ends.

    They rank with the convention, so they never settle anything. They make it a question.
    """
    numbers = [number for number in lines if script.code[number] or script.remarks[number]]
    text = "\n".join(f"{script.code[it]} {script.remarks[it]}"[:500] for it in numbers)
    pairs = []
    for line, run in lines_and_matches(_RUN_OF_NUMBERS, text):
        pair = [int(it) for it in re.findall("[0-9]+", run[0])]
        if len(pair) == 2 and sorted(pair) != sorted((level.width, level.height)):
            pairs.append((numbers[line] + 1, (("", pair[0]), ("", pair[1]))))
    if len(pairs) > len(missing):  # They are directions, or some other table.
        return []
    # One pair for two ends may be either, if it is written as a square: `(4, 0)`, not `f(4, 0)`.
    is_unread = len(pairs) < len(missing)
    if is_unread and not re.search(r"(?<![A-Za-z])[(（][0-9]++[,，] ?[0-9]++[)）]", text):
        return []
    return [
        Claim(subject, ClaimRank.CONVENTION, line, numbers=pair, is_unread=is_unread)
        for subject, (line, pair) in zip(missing, pairs, strict=False)
    ]


def _subject(name: re.Match[str]) -> Subject | None:
    word = name["word"]
    return SUBJECTS.get(_SHORT_NAMES.get(word.lower()) or PIECES[piece_named(word)])


def _in_code(code: str) -> Iterator[Mention]:
    halves: dict[Subject, Mention] = {}
    done = 0
    for line, first in lines_and_matches(_NAME, code):
        if first.start() < done:
            continue
        names = [first]
        while len(names) < 4 and (comma := _COMMA.match(code, names[-1].end())):
            if not (following := _NAME.match(code, comma.end())):
                break
            names.append(following)
        done = names[-1].end()
        if not (sign := _ASSIGNED.match(code, done)):
            continue
        value = expression_at(code, sign.end())
        if not sign[0].strip():  # As in `Point start(1, 1)`, but not `begin()` or `start(game)`.
            value = value if _LITERAL.fullmatch(value) else ""
        for name, part in zip(names, _parts(value, len(names)), strict=True):
            if not (subject := _subject(name)):
                continue
            if not name["axis"]:
                if not _NO_SQUARE.match(part) and not _repeats_an_end(part):
                    yield Mention(line, subject, ClaimRank.CODE, part)
            elif half := halves.pop(subject, None):
                axes = (*half.axes, name["axis"].lower())
                yield half._replace(value=f"{half.value}, {part}", axes=axes)
            elif not _repeats_an_end(part):
                halves[subject] = Mention(
                    line, subject, ClaimRank.CODE, part, (name["axis"].lower(),)
                )


def _repeats_an_end(value: str) -> bool:
    """`start_node = Node(start)` says nothing new, but `end = find_exit(maze)` does."""
    return any(_subject(it) and not value.startswith("(", it.end()) for it in _NAME.finditer(value))


def _parts(value: str, count: int) -> list[str]:
    """The value of each name in `start, end = a, b`."""
    if count == 1:
        return [value]
    parts = split_list(value)
    return parts if len(parts) == count else [f"({value})[{at}]" for at in range(count)]


def _calls(code: str) -> Iterator[Mention]:
    for line, call in lines_and_matches(_CALL, code):
        yield Mention(line, None, ClaimRank.CODE, expression_at(code, call.end()), function=call[1])


def _claims_of_call(call: Mention, grid: str, calculator: Calculator) -> list[Claim]:
    """`bfs(maze, (4, 0), (0, 4))` or `find_path(4, 0, 0, 4)`, but not `rect(0, 0, 4, 4)`."""
    arguments = split_list(call.value)
    is_search = bool(_SEARCH.search(call.function))
    if not (is_search or grid in arguments):
        return []
    arguments = [it for it in arguments if it != grid]
    values = [_numbers(argument, calculator) for argument in arguments]
    pairs = [value for value in values if len(value) == 2]
    singles = tuple(value[0] for value in values if len(value) == 1)
    if not pairs and len(singles) == 4:
        pairs = [singles[:2], singles[2:]]
    line = call.line + 1
    # Another function that is given the grid may only draw it.
    is_sure = is_search or not singles
    rank = call.rank if is_sure else ClaimRank.CONVENTION
    if len(pairs) == 2:
        ends = zip((Subject.START, Subject.EXITS), pairs, strict=True)
        return [Claim(subject, rank, line, numbers=numbers) for subject, numbers in ends]
    squares = [
        value
        for argument, value in zip(arguments, values, strict=True)
        if len(value) == 2 or argument.startswith(("(", "[")) or _NAME.fullmatch(argument)
    ]
    if len(squares) == 2 and is_search:
        named = [it for it in arguments if _NAME.fullmatch(it)]
        return [
            Claim(subject, rank, line, numbers=numbers, is_unread=not numbers)
            for subject, numbers in zip((Subject.START, Subject.EXITS), squares, strict=True)
            if len(numbers) == 2 or not (named or numbers)
        ]
    # One square alone is likely the start, though `solve(maze, 5, 5)` may give a size.
    alone = pairs[0] if len(pairs) == 1 else singles
    if is_search and len(alone) == 2 and "=" not in call.value and call.function[0].islower():
        return [Claim(Subject.START, ClaimRank.CONVENTION, line, numbers=alone)]
    return []


def _in_remark(script: Script, number: int) -> list[Mention]:
    remark = rest = script.remarks[number][:500]
    found = []
    for name in _NAME.finditer(remark):
        said = _SAID.match(remark, name.end())
        assert said
        value = _LITERAL.match(remark, said.end()) or _CORNER.match(remark, said.end())
        if value and len(_LABELLED.findall(value[0])) % 2:
            value = None
        # As in "exit: (n - 1, 0)" or "start: B3".
        unclear = re.match(
            r"[(\[][^,\n]{1,20},[^)\]]{1,20}[)\]]|[A-Z][0-9]+\b", remark[said.end() :]
        )
        written = value or (unclear if said["link"].strip() else None)
        if written and (subject := _subject(name)):
            axes = (said["first"].lower(), said["second"].lower()) if said["first"] else ()
            found.append(Mention(number, subject, ClaimRank.STATEMENT, written[0].strip(), axes))
            rest = rest.replace(remark[name.start() : said.end()] + written[0], " ", 1)
    is_old_code = script.is_program and re.match(r"\W*+[\w, ]++=", remark)
    if number in script.asides or is_old_code or not is_only_statement(rest, len(found)):
        is_dismissed = is_about_something_else(rest)
        return [
            mention._replace(rank=ClaimRank.CONVENTION)
            for mention in found
            if not (is_dismissed and _CORNER.match(mention.value))
        ]
    return found


def _numbers(value: str, calculator: Calculator) -> Numbers:
    literal = _CONSTRUCTOR.sub("", value)
    if _LITERAL.fullmatch(literal) and not re.search(r"[0-9] ?-|[)\]]\[", literal):
        numbers = tuple((axis.lower(), int(it)) for axis, it in _LABELLED.findall(literal))
        return () if any(number < 0 for _, number in numbers) else numbers
    return tuple(("", number) for number in calculator.numbers(value))


def _corner(value: str, level: Level) -> Numbers:
    """In a maze with an outer wall, it is the inner corner."""
    if not _CORNER.fullmatch(value):
        return ()
    is_top, is_left = re.search("(?i)top|upper|上", value), re.search("(?i)left|左", value)
    row, column = 0 if is_top else level.height - 1, 0 if is_left else level.width - 1
    if level.cells[level.square((row, column))] & WALL and min(level.width, level.height) > 2:
        row, column = row + (1 if is_top else -1), column + (1 if is_left else -1)
    return ("row", row), ("column", column)
