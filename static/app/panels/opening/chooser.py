"""The dialog that shows a level's possible boards, with its ends, legend, format and encoding."""

from __future__ import annotations

from typing import NamedTuple

from app.common.notices import explain
from app.common.words import sentences, tell, word
from app.jobs.scope import Scope
from app.jobs.slot import Query
from app.store.source import Pick, Source
from solver.formats.registry import FORMATS
from solver.formats.scan.choices import BoardQuestion
from solver.level import WALL, Kind, Level, Point
from solver.pieces import PIECES

from .jobs import PreviewLevel
from .opener import Opener
from .picking import with_ends

ENCODINGS = "utf-8", "utf-16", "cp1252", "latin-1", "cp1250", "cp1251", "gb18030", "big5", "cp932"


class OfferedBoard(NamedTuple):
    number: int
    """Among the level's possible boards, from 1."""
    level: Level
    reason: str


class Chooser:
    def __init__(
        self, scope: Scope, opener: Opener, source: Source, shelf: str, place: int
    ) -> None:
        """With a shelf, the source is that collection's own."""
        self._opener, self._source, self._shelf, self._place = opener, source, shelf, place
        self._question: BoardQuestion | None = None
        self._levels: list[Level] = []
        """The last preview stays until the next has come."""
        self.boards: list[OfferedBoard] = []
        self.placing = ""
        """The end that a tap on a board sets: "start", "exit", or none."""
        self.is_unfolded = bool(source.format or source.encoding or source.legend)
        self._query: Query[None, tuple[BoardQuestion | None, list[Level]]] = scope.query(
            lambda: PreviewLevel(self._source._replace(picks=()), place), quiet=True
        )
        scope.on_change(lambda: (self._query.reply, self._query.failure), self._take_preview)

    @property
    def title(self) -> str:
        return word("which_board" if self._question else "label_reread")

    @property
    def remark(self) -> str:
        if self._query.failure:
            return explain(self._query.failure)
        if not self._levels:
            return word("reading")
        if not self.boards:
            return tell(*(problem.coded for problem in self._levels[0].problems))
        if self.placing:
            return word("tap_start" if self.placing == "start" else "tap_exit")
        is_asked = self._question and not self.has_own_ends
        cause = tell(self._question.cause) if self._question and is_asked else ""
        return sentences([cause, word("tap_board", n=len(self.boards))])

    @property
    def is_reading(self) -> bool:
        """The boards on show are about to be replaced, so none can be chosen."""
        return self._query.running

    def choose(self, number: int) -> None:
        if not self.is_reading:
            source = self._source.with_pick(self._pick._replace(board=number))
            self._opener.read(source, self._shelf, self._place)

    # The ends.

    @property
    def has_ends(self) -> bool:
        return any(board.level.kind is Kind.MAZE for board in self.boards)

    @property
    def has_own_ends(self) -> bool:
        return bool(self._pick.start and self._pick.exit)

    @property
    def is_placing_start(self) -> bool:
        return self.placing == "start"

    @property
    def is_placing_exit(self) -> bool:
        return self.placing == "exit"

    def place(self, end: str) -> None:
        self.placing = "" if end == self.placing else end
        self._offer()

    def tap(self, number: int, point: Point) -> None:
        """On one of the boards: it chooses that board, unless an end is being placed."""
        level = self._levels[number - 1]
        row, column = point
        if not self.placing:
            self.choose(number)
        elif 0 <= row < level.height and 0 <= column < level.width:
            if level.cells[level.square(point)] & WALL:
                return
            pick = self._pick
            pick = (
                pick._replace(start=point) if self.is_placing_start else pick._replace(exit=point)
            )
            self._source = self._source.with_pick(pick)
            self.place("")

    # Behind the fold.

    @property
    def name(self) -> str:
        return self._source.name or word("pasted_text")

    @property
    def is_file(self) -> bool:
        return isinstance(self._source.content, bytes)

    @property
    def formats(self) -> list[tuple[str, str]]:
        named = [(name, word(f"read_as_{name}")) for name, it in FORMATS.items() if it.offered]
        return [("", word("detect")), *named]

    @property
    def encodings(self) -> list[tuple[str, str]]:
        return [("", word("detect")), *((name, word(f"encoding_{name}")) for name in ENCODINGS)]

    @property
    def pieces(self) -> list[tuple[str, str]]:
        return [("", word("pick_a_piece")), *((name, word(f"piece_{name}")) for name in PIECES)]

    @property
    def format(self) -> str:
        return self._source.format

    @format.setter
    def format(self, format: str) -> None:
        self._source = self._source._replace(format=format, legend=(), picks=())

    @property
    def encoding(self) -> str:
        return self._source.encoding

    @encoding.setter
    def encoding(self, encoding: str) -> None:
        self._source = self._source._replace(encoding=encoding, legend=(), picks=())

    @property
    def legend(self) -> dict[str, str]:
        """The symbols that were found, each with its piece or none."""
        found, picked = self._levels[0].legend if self._levels else (), dict(self._source.legend)
        return {symbol: picked.get(symbol, piece) for symbol, piece in found} or picked

    def name_symbol(self, symbol: str, piece: str) -> None:
        """The other symbols stay as they are shown, even if that was a guess."""
        named = dict(self._source.legend) | self.legend | {symbol: piece}
        legend = tuple(it for it in named.items() if it[1])
        # Another legend may give other boards, and so other numbers.
        picks = tuple(it._replace(board=0) for it in self._source.picks)
        self._source = self._source._replace(legend=legend, picks=picks)

    @property
    def _pick(self) -> Pick:
        return self._source.pick_at(self._place)

    def _take_preview(self) -> None:
        if self._query.running:
            return
        self._question, self._levels = self._query.reply or (None, [])
        self._offer()
        if not self.boards:  # Only what is behind the fold can help.
            self.is_unfolded, self.placing = True, ""

    def _offer(self) -> None:
        """Boards that look alike are shown once. While an end is placed, only walls count."""
        boards: dict[bytes, OfferedBoard] = {}
        for number, read in enumerate(self._levels, 1):
            level = with_ends(read, self._pick)
            reason = level.basis.message
            if self._question and level is read:
                reason = self._question.alternatives[number - 1].reason
            remarks = [reason, *(problem.coded for problem in level.problems[:1])]
            board = OfferedBoard(number, level, tell(*filter(None, remarks)))
            if level.cells:
                boards.setdefault(level.mask(WALL) if self.placing else level.cells, board)
        self.boards = list(boards.values())
