"""From a candidate grid and the claims about it to a level, or to a question."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ....level import BOX, GOAL, PLAYER, WALL, Kind, Level, Point
from ....messages import Message, ReadError, sentences
from ..choices import Alternative, BoardQuestion, ReadOptions
from ..claims import Claim, ClaimRank, Combination, Decision, Subject, decide
from ..symbols import Given, other_reading
from ..text import Block, lines_named
from .changes import changed
from .placing import Counting, placed

MOST_ALTERNATIVES = 6
_SQUARES = Subject.START, Subject.EXITS, Subject.BOXES
_UNREAD = {
    Subject.WALLS: Message("unread_legend", option=Message("option", name="legend")),
    Subject.PIECES: Message("unread_legend", option=Message("option", name="legend")),
    Subject.START: Message("unread_start", option=Message("option", name="start")),
    Subject.EXITS: Message("unread_exit", option=Message("option", name="exit")),
    Subject.CHANGES: Message("unread_change"),
}


def settle(
    block: Block,
    claims: list[Claim],
    choices: ReadOptions,
    lines: Sequence[str],
    likeliest: Counting,
) -> Level | BoardQuestion:
    claims = claims + _marks(block.level) + _options(choices)

    def build(combination: Combination) -> Iterator[Level]:
        if _mixes_two_calls(combination, claims):
            return
        level = _redrawn(block, combination, claims, choices)
        if level.cells and combination[Subject.CHANGES].changes:
            level = changed(level, combination[Subject.CHANGES])
        squares = [combination[it] for it in _SQUARES if combination[it].numbers]
        if level.cells and squares:
            yield from placed(level, squares, likeliest, choices.swap_walls)
        else:
            yield level
        if block.rival:
            yield block.rival

    decision = decide(claims, build)
    level, combination = decision.boards[0]
    if not decision.is_question or level.faults:
        return _with_overruled_named(level, combination, claims)
    question = _question(decision, block, lines)
    if not choices.reading:
        return question
    if not 1 <= choices.reading <= len(question.alternatives):
        raise ReadError(Message("no_such_reading", n=len(question.alternatives)))
    return question.alternatives[choices.reading - 1].level


def _marks(level: Level) -> list[Claim]:
    """A mark that stands in the grid twice does not tell which square is the start."""
    is_marked = {
        Subject.START: level.count(PLAYER) == 1 and not level.basis.assumed & PLAYER,
        Subject.EXITS: level.count(GOAL) > 0 and not level.basis.assumed & GOAL,
        Subject.BOXES: level.count(BOX) > 0,
    }
    return [Claim(subject, ClaimRank.FORMAT) for subject in _SQUARES if is_marked[subject]]


def _options(choices: ReadOptions) -> list[Claim]:
    """They only silence the text here. `reading.py` puts them on the board, in every format."""
    is_chosen = {Subject.START: choices.start, Subject.EXITS: choices.exits}
    return [Claim(subject, ClaimRank.OPTION) for subject, chosen in is_chosen.items() if chosen]


def _mixes_two_calls(combination: Combination, claims: list[Claim]) -> bool:
    """Two ends from one line stay together, and so do the two from convention, on line 0."""
    start, exit = combination[Subject.START], combination[Subject.EXITS]
    if start.line == exit.line or start.rank != exit.rank:
        return False
    starts, exits = (
        {it.line for it in claims if it.numbers and it.subject is subject}
        for subject in (Subject.START, Subject.EXITS)
    )
    if not start.line or not exit.line:
        return bool(starts and exits)
    return start.line in exits and exit.line in starts


def _redrawn(
    block: Block, combination: Combination, claims: list[Claim], choices: ReadOptions
) -> Level:
    if not block.redraw:
        return block.level
    walls, pieces = combination[Subject.WALLS], combination[Subject.PIECES]
    stated = dict(walls.legend + pieces.legend)
    # A legend may be stated in parts. The other parts fill in what these two leave open.
    for claim in sorted(claims, key=lambda it: it.rank):
        for symbol, piece in claim.legend if claim.rank < ClaimRank.CONVENTION else ():
            if piece not in stated.values():
                stated.setdefault(symbol, piece)
    return block.redraw(Given(dict(choices.legend), stated, pieces.line or walls.line))


def _with_overruled_named(level: Level, combination: Combination, claims: list[Claim]) -> Level:
    """A note names each square that was claimed outright and lost to another claim."""
    lines = set()
    for claim in claims:
        used = combination[claim.subject]
        is_rival = (
            claim.numbers
            and claim.rank < ClaimRank.CONVENTION
            and used.rank is not ClaimRank.OPTION
        )
        if is_rival and claim.numbers != used.numbers and not _is_shown(level, claim):
            lines.add(claim.line)
    if not lines or level.faults:
        return level
    note = Message("statement_unused", n=len(lines), lines=lines_named(lines))
    return replace(
        level, coded_notes=(*level.coded_notes, note if any(lines) else Message("member_unused"))
    )


def _is_shown(level: Level, claim: Claim) -> bool:
    """Whether the board has the piece there, however the numbers count."""
    flag = {Subject.START: PLAYER, Subject.EXITS: GOAL, Subject.BOXES: BOX}[claim.subject]
    (_, a), (_, b) = claim.numbers[:2]
    return not {(a, b), (b, a), (a - 1, b - 1), (b - 1, a - 1)}.isdisjoint(_points(level, flag))


def _question(decision: Decision, block: Block, lines: Sequence[str]) -> BoardQuestion:
    boards = decision.boards[:MOST_ALTERNATIVES]
    first, combination = boards[0]
    is_legend_unread = any(it.subject in (Subject.WALLS, Subject.PIECES) for it in decision.unread)
    if is_legend_unread and first.doubt and not other_reading(first).problems:
        boards.append((other_reading(first), combination))
    levels = [level for level, _ in boards]
    disputed = [it for it in Subject if len({claims[it] for _, claims in boards}) > 1]

    alternatives = []
    for number, (level, claims) in enumerate(boards, 1):
        own = tuple(sorted({claims[subject].line for subject in disputed} - {0}))
        quotes = [Message("line_says", line=it, text=_quoted(lines[it - 1])) for it in own]
        if block.rival:
            reason = Message("with_edge_spaces" if level is block.rival else "without_edge_spaces")
        elif quotes:
            reason = sentences(*quotes)
        else:
            reason = level.basis.message or Message("as_written")
        choices = _choices_for(level, levels, decision, disputed) or ReadOptions(reading=number)
        alternatives.append(Alternative(level, own, reason, choices))

    causes = [Message("at_line", line=it.line, fault=_UNREAD[it.subject]) for it in decision.unread]
    if len(decision.boards) > 1:
        causes.insert(0, Message("several_readings", n=len(boards)))
    return BoardQuestion(sentences(*causes[:MOST_ALTERNATIVES]), tuple(alternatives))


def _quoted(line: str) -> str:
    """Its beginning, without anything that a terminal would obey."""
    return "".join(it if it.isprintable() else " " for it in line.strip()[:80])


def _choices_for(
    level: Level, levels: list[Level], decision: Decision, disputed: list[Subject]
) -> ReadOptions | None:
    """The legend or the ends that choose this board, or None if only its number can."""
    subjects = {*disputed, *(claim.subject for claim in decision.unread)}
    if subjects and subjects <= {Subject.WALLS, Subject.PIECES}:
        shared = set(level.legend).intersection(*(other.legend for other in levels))
        own = tuple(pair for pair in level.legend if pair not in shared and pair[1])
        is_alone = [other.legend for other in levels].count(level.legend) == 1
        return ReadOptions(legend=own) if own and is_alone else None
    is_one_maze = level.kind is Kind.MAZE and len({other.mask(WALL) for other in levels}) == 1
    if is_one_maze and subjects <= {Subject.START, Subject.EXITS} and not level.problems:
        exits = _points(level, GOAL)
        return (
            ReadOptions(start=_points(level, PLAYER)[0], exits=exits) if len(exits) == 1 else None
        )
    return None


def _points(level: Level, flag: int) -> tuple[Point, ...]:
    return tuple(divmod(square, level.width) for square in level.find(flag))
