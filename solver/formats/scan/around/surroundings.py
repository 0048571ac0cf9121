"""Gives each candidate grid what the text says of it, and leaves out those that are no level."""

from __future__ import annotations

import re
from dataclasses import replace

from ....level import BOX, GOAL, PLAYER, Kind, Level
from ....messages import Message
from ..boards import broken
from ..choices import BoardQuestion
from ..script import Script
from ..text import Block, Text, lines_named
from .evidence import Evidence
from .leftovers import unused_rows
from .settling import settle

_BOARD_NAME = re.compile("maze|grid|board|map|level|lab|field|room|world|stage", re.IGNORECASE)
_WORKING_TABLE = re.compile(
    r"visit|^vis$|seen|^book$|^dist|^dp$|^sol(?!ve)|parent|^prev|^dir|^moves?$|^delta|offset|kernel"
    r"|expected|result|^ans|^costs?$|weight|^marks?$|^used$|^path$|colou?r|palette",
    re.IGNORECASE,
)


def with_surroundings(text: Text, blocks: list[Block]) -> list[Block]:
    """Takes blocks that count rows, and gives blocks that count the file's lines."""
    found = [_by_lines(text, block) for block in blocks]
    blocks = _without_other_tables(text, _without_sprites(text, found))
    left_out = sorted({it.start for it in found} - {it.start for it in blocks})
    used = {number + 1 for it in text.stated_legends.statements for number in it.lines}
    if left_out:
        used |= {
            line + 1 for it in found if it.start in left_out for line in range(it.start, it.end)
        }

    evidence, settled = Evidence(text, blocks), []
    for place, block in enumerate(blocks):
        if not text.stated_legends.statements:
            block = block._replace(redraw=None)  # No other legend is on offer.
        claims = evidence.claims(place)
        if claims or block.rival or block.redraw:
            used |= {claim.line for claim in claims}
            outcome = settle(block, claims, text.choices, text.lines, evidence.counting(claims))
            if isinstance(outcome, BoardQuestion):
                level = broken(block.level.kind, outcome.message, block.level.line)
                block = block._replace(level=level, question=outcome)
            else:
                block = block._replace(level=outcome)
        settled.append(block)

    if left_out:
        lines = lines_named(start + 1 for start in left_out)
        settled[0] = _noted(settled[0], Message("tables_unused", n=len(left_out), lines=lines))
    for place, numbers in unused_rows(text, settled, used).items():
        note = Message("rows_unused", n=len(numbers), lines=lines_named(numbers))
        settled[place] = _noted(settled[place], note)
    return settled


def _noted(block: Block, note: Message) -> Block:
    return block._replace(level=replace(block.level, coded_notes=(*block.level.coded_notes, note)))


def _by_lines(text: Text, block: Block) -> Block:
    origins = text.origins
    if isinstance(origins, range):
        return block
    start, end = origins[block.start], origins[block.end - 1] + 1
    skipped = set(range(start, end)).difference(origins[block.start : block.end])
    return block._replace(start=start, end=end, skipped=skipped.union(block.skipped))


def _without_sprites(text: Text, blocks: list[Block]) -> list[Block]:
    """A game whose legend draws walls in a character has its pictures in digits."""
    symbols = text.named_symbols.items()
    walls = {(it, piece) for it, piece in symbols if piece == "wall" and not it.isdigit()}
    if not walls or not any(
        block.level.count(BOX) and walls.intersection(block.level.legend) for block in blocks
    ):
        return blocks
    return [block for block in blocks if not _is_picture(block.level)]


def _is_picture(level: Level) -> bool:
    if level.kind is Kind.SOKOBAN and not level.problems:
        return False
    return not level.count(BOX) and all(symbol in ".0123456789" for symbol, _ in level.legend)


def _without_other_tables(text: Text, blocks: list[Block]) -> list[Block]:
    """A program's examples, old grids and working tables are levels only if it has no other."""
    if len(blocks) < 2 or not text.is_program:
        return blocks
    script = text.script

    def is_level(block: Block) -> bool:
        level = block.level
        is_whole_sokoban = level.kind is Kind.SOKOBAN and not level.problems
        if script.is_out_of_use(block.start):
            # People keep their other Sokoban levels in comments.
            return is_whole_sokoban and not script.scope_of(block.start)
        is_blank = len(level.legend) == 1
        return is_whole_sokoban or not (
            is_blank or _WORKING_TABLE.search(script.name_of(block.start))
        )

    levels = list(filter(is_level, blocks))
    # Beside a `maze`, an unused 0/1 table of another name is something else.
    if any(_BOARD_NAME.search(script.name_of(block.start)) for block in levels):
        levels = [block for block in levels if not _is_other_table(block, script)]
    return levels if any(block.sure for block in levels) else blocks


def _is_other_table(block: Block, script: Script) -> bool:
    name = script.name_of(block.start)
    if not name or _BOARD_NAME.search(name) or block.level.basis.assumed != PLAYER | GOAL:
        return False
    return script.uses[name] < 2
