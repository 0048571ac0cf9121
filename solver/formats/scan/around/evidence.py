"""Gathers what a text claims about each of its boards."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import cached_property
from itertools import chain

from ....level import BOX, GOAL, PLAYER, Kind, Level
from ..claims import Claim, ClaimRank, Subject
from ..text import Block, Text
from . import stated_ends
from .arithmetic import Calculator
from .changes import change_claims
from .expressions import variables
from .placing import Counting, fits
from .stated_ends import Mention

MOST_CLAIMS = 200
MOST_BORROWING = 50
"""In a text with more boards, each has only the claims that stand beside it."""
NEAR = 20
"""Lines from a grid."""
_X_FIRST = re.compile(r"\b(?:x, ?y|col(?:umn)?, ?row)\b", re.IGNORECASE)
_SAID_X_FIRST = re.compile(r"(?:coordinates|positions|坐标).{0,20}\(x, ?y\)", re.IGNORECASE)
_INDEXED_X_Y = re.compile(r"\[\w{0,12}x\]\[\w{0,12}y\]")
_INDEXED_Y_X = re.compile(r"\[\w{0,12}y\]\[\w{0,12}x\]")
_UNPACKED_X_Y = re.compile(r"x, ?\w{0,12}y[)\]]? ?= ?(?:start|cur|pos|node|q)")
_FROM_ONE = re.compile(
    r"(?:count|number|index)\w* (?:start\w* )?(?:from|at) 1\b|\b1-(?:based|indexed)|从 ?1 ?开始"
)
_MATLAB_OR_R = re.compile(r"= ?\[\s*+[0-9][0-9 ,]*+;|<- ?matrix\(")


class Evidence:
    def __init__(self, text: Text, blocks: list[Block]) -> None:
        """The blocks count the file's lines."""
        self._text, self._blocks = text, blocks

    def claims(self, place: int) -> list[Claim]:
        block = self._blocks[place]
        claims = self._about_symbols(place) if block.level.legend else []
        if block.level.cells and (self._text.is_program or may_lack_pieces(block.level)):
            grid, level = self._names[place], block.level
            calculator = Calculator(self._variables, grid, level.height, level.width)
            if may_lack_pieces(level):
                claims += self._about_squares(place, calculator)
            if grid and len(self._blocks) <= MOST_BORROWING:
                lines = range(block.start, self._next_of_its_name(place))
                claims += change_claims(self._text.script, lines, grid, level, calculator)
        return claims[:MOST_CLAIMS]

    def counting(self, claims: list[Claim]) -> Counting:
        """How the text most likely counts. Programs disagree on whether x is the row."""
        if not any(claim.numbers for claim in claims):
            return Counting(column_first=False, base=0)
        has_axes = any(axis[:1] in ("x", "y") for claim in claims for axis, _ in claim.numbers)
        lines = (self._text.lines[claim.line - 1][:500] for claim in claims if claim.numbers)
        is_x_first = has_axes or any(map(_X_FIRST.search, lines)) or self._says_x_first
        return Counting(is_x_first and not self._has_x_for_row, self._base)

    def _about_symbols(self, place: int) -> list[Claim]:
        block, legends = self._blocks[place], self._text.stated_legends
        claims = list(legends.claims({symbol for symbol, _ in block.level.legend}, block.start))
        if len(self._blocks) > 1:
            claims = [it for it in claims if not self._is_superseded(it, claims, block)]
        named = {symbol for claim in claims for symbol, _ in claim.legend} | set(self._text.chosen)
        subject, digits = (Subject.WALLS, "01")
        if block.level.kind is Kind.SOKOBAN:
            subject, digits = Subject.PIECES, "23"
        if block.level.doubt and named.isdisjoint(digits):
            for line in legends.unread(digits, block.start):
                claims.append(Claim(subject, ClaimRank.STATEMENT, line, is_unread=True))
        return claims

    def _is_superseded(self, claim: Claim, claims: list[Claim], block: Block) -> bool:
        """Of legends that other boards stand between, the nearest above this one holds."""
        rivals = [it for it in claims if (it.subject, it.rank) == (claim.subject, claim.rank)]
        above = [it.line for it in rivals if it.line <= block.end]
        nearest = max(above) if above else min(it.line for it in rivals)
        return bisect_left(self._ends, claim.line) != bisect_left(self._ends, nearest)

    def _about_squares(self, place: int, calculator: Calculator) -> list[Claim]:
        block = self._blocks[place]
        first, last = (bisect_left(self._mention_lines, it) for it in self._cuts[place : place + 2])
        own = self._mentions[first:last]
        others: list[Mention] = []
        if len(self._blocks) <= MOST_BORROWING:
            others = self._mentions[:first] + self._mentions[last:]
        # A call that names its grid belongs to that grid, wherever it stands.
        grid = self._names[place]
        if grid and self._names.count(grid) == 1:
            own += [it for it in others if grid in self._grids_in(it)]
        own = [it for it in own if grid in self._grids_in(it) or not self._grids_in(it)]
        claims = self._read(own, place, calculator)
        # Variables outlast the next table, so a grid may have its ends from beyond another.
        live = {claim.subject for claim in claims if claim.rank is ClaimRank.CODE}
        shared = [it for it in others if it.rank is ClaimRank.CODE and not self._grids_in(it)]
        for claim in self._read(shared, place, calculator):
            if claim.subject not in live and (claim.is_unread or fits(block.level, claim)):
                claims.append(claim)
        lines = range(block.start, block.end)
        claims += stated_ends.bare_claims(self._text.unkeyed_lines, lines, block.level)
        return claims + self._about_assumed_ends(place, claims)

    def _about_assumed_ends(self, place: int, claims: list[Claim]) -> list[Claim]:
        """A text may give the ends in words that no reader knows."""
        block, script = self._blocks[place], self._text.script
        missing = [
            subject
            for flag, subject in stated_ends.SUBJECTS.items()
            if block.level.basis.assumed & flag and all(it.subject is not subject for it in claims)
        ]
        if not missing:
            return []
        first, last = self._cuts[place : place + 2]
        understood = {claim.line - 1 for claim in claims}
        lines = [
            number
            for number in chain(range(first, block.start)[-NEAR:], range(block.end, last)[:NEAR])
            if number not in understood and script.is_live(number, block.start)
        ]
        strays = stated_ends.stray_claims(script, lines, block.level, missing)
        if strays and block.level.problems:  # With no rival, they would be taken unasked.
            strays.append(strays[0]._replace(is_unread=True))
        return [it for it in strays if not it.is_unread or fits(block.level, it)]

    def _read(self, mentions: list[Mention], place: int, calculator: Calculator) -> list[Claim]:
        block, script = self._blocks[place], self._text.script
        claims: list[Claim] = []
        vague: list[Claim] = []
        for mention in mentions[: 10 * MOST_CLAIMS]:
            rank = script.rank(mention.rank, mention.line, block.start)
            mention = mention._replace(rank=rank)
            for claim in stated_ends.claims_of(
                mention, block.level, self._names[place], calculator
            ):
                if not claim.is_unread:
                    claims.append(claim)
                elif rank is not ClaimRank.CONVENTION and claim.subject is not Subject.BOXES:
                    is_square = mention.function or stated_ends.is_pair(mention)
                    (claims if is_square else vague).append(claim)
        # `end = find(maze)` may be no square at all, so it gives way to one that is written out.
        written = {claim.subject for claim in claims if claim.rank is ClaimRank.CODE}
        return claims + [claim for claim in vague if claim.subject not in written]

    def _grids_in(self, mention: Mention) -> set[str]:
        words = re.findall(r"\w+", mention.value[:200]) if mention.function else ()
        return self._name_set.intersection(words)

    def _next_of_its_name(self, place: int) -> int:
        later = zip(self._blocks[place + 1 :], self._names[place + 1 :], strict=True)
        starts = (block.start for block, name in later if name == self._names[place])
        return next(starts, len(self._text.lines))

    @cached_property
    def _cuts(self) -> list[int]:
        """Where each board's share of the text begins. Ends stand below their grid, unless the
        text has some above its first grid and none below its last."""
        blocks, lines = self._blocks, [it.line for it in self._mentions if it.subject]
        if lines and lines[0] < blocks[0].start and lines[-1] < blocks[-1].end:
            return [0, *self._ends[:-1], len(self._text.lines)]
        return [0, *(block.start for block in blocks[1:]), len(self._text.lines)]

    @cached_property
    def _ends(self) -> list[int]:
        return [block.end for block in self._blocks]

    @cached_property
    def _mentions(self) -> list[Mention]:
        return stated_ends.mentions(self._text.script)

    @cached_property
    def _mention_lines(self) -> list[int]:
        return [mention.line for mention in self._mentions]

    @cached_property
    def _names(self) -> list[str]:
        return [self._text.script.name_of(block.start) for block in self._blocks]

    @cached_property
    def _name_set(self) -> set[str]:
        return set(self._names)

    @cached_property
    def _code(self) -> str:
        return "\n".join(self._text.script.code)

    @cached_property
    def _remarks(self) -> str:
        """Those outside functions."""
        script = self._text.script
        return "\n".join(it for n, it in enumerate(script.remarks) if it and not script.scope_of(n))

    @cached_property
    def _variables(self) -> dict[str, str]:
        return variables(self._code)

    @cached_property
    def _has_x_for_row(self) -> bool:
        return bool(_INDEXED_X_Y.search(self._code))

    @cached_property
    def _says_x_first(self) -> bool:
        unpacks = _INDEXED_Y_X.search(self._code) and _UNPACKED_X_Y.search(self._code)
        return bool(unpacks or _SAID_X_FIRST.search(self._remarks))

    @cached_property
    def _base(self) -> int:
        return 1 if _FROM_ONE.search(self._remarks) or _MATLAB_OR_R.search(self._code) else 0


def may_lack_pieces(level: Level) -> bool:
    if level.kind is Kind.SOKOBAN and all(map(level.cells.__contains__, (PLAYER, BOX, GOAL))):
        return False
    return bool(level.cells and (level.kind is Kind.MAZE or level.problems))
