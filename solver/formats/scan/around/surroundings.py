"""What the text around a board says of it is used, or named in a note."""

from __future__ import annotations

from dataclasses import replace

from ....level import BOX, GOAL, PLAYER, Kind, Level
from ....messages import Message
from ..text import Block, Text, lines_named
from . import stated_ends
from .leftovers import unused_rows


def with_surroundings(text: Text, blocks: list[Block]) -> list[Block]:
    """Takes blocks that count rows, and gives blocks that count the file's lines."""
    blocks = _without_sprites(text, [_by_lines(text, block) for block in blocks])
    used = {number + 1 for it in text.stated_legends.statements for number in it.lines}
    placed = []
    for block, stated in zip(blocks, _statements(text, blocks), strict=True):
        level = block.level
        if stated:
            lines = [text.lines[it.line - 1][:500] for it in stated]
            level = stated_ends.place_stated(level, stated, " ".join(lines))
            used |= {it.line for it in stated}
        placed.append(block._replace(level=level) if stated else block)
    for place, numbers in unused_rows(text, placed, used).items():
        note = Message("rows_unused", n=len(numbers), lines=lines_named(numbers))
        level = placed[place].level
        placed[place] = placed[place]._replace(level=replace(level, notes=(*level.notes, note)))
    return placed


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
    kept = [block for block in blocks if not _is_picture(block.level)]
    if dropped := [block.start + 1 for block in blocks if _is_picture(block.level)]:
        note = Message("grids_unused", n=len(dropped), lines=lines_named(dropped))
        kept[0] = kept[0]._replace(level=replace(kept[0].level, notes=(*kept[0].level.notes, note)))
    return kept


def _is_picture(level: Level) -> bool:
    if level.kind is Kind.SOKOBAN and not level.problems:
        return False
    return not level.count(BOX) and all(symbol in ".0123456789" for symbol, _ in level.legend)


def _may_lack_pieces(level: Level) -> bool:
    if level.kind is Kind.SOKOBAN and all(map(level.cells.__contains__, (PLAYER, BOX, GOAL))):
        return False
    return bool(level.cells and (level.kind is Kind.MAZE or level.problems))


def _statements(text: Text, blocks: list[Block]) -> list[list[stated_ends.Stated]]:
    """For each block. They stand below their grid, unless the first grid alone shows otherwise."""
    lines = text.unkeyed_lines
    is_open = [_may_lack_pieces(block.level) for block in blocks]
    if not any(is_open):
        return [[] for _ in blocks]

    def between(start: int, end: int) -> list[stated_ends.Stated]:
        """Live code comes before what is commented out."""
        found = stated_ends.statements(lines[start:end], start + 1)
        return sorted(found, key=lambda it: lines[it.line - 1].lstrip().startswith(("#", "//")))

    cuts = [block.start for block in blocks[1:]]
    if cuts and between(0, blocks[0].start) and not between(blocks[-1].end, len(lines)):
        cuts = [block.end for block in blocks[:-1]]
    found = []
    for block, wanted, start, end in zip(
        blocks, is_open, [0, *cuts], [*cuts, len(lines)], strict=True
    ):
        stated = between(start, end) if wanted else []
        if wanted and not stated and block.start > 2:
            above = lines[block.start - 3 : block.start]
            stated = stated_ends.header(above, block.start - 2, block.level)
        found.append(stated)
    return found
