"""The dialog Print: which levels, and how they stand on the pages."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from app.common.host import QrModules
from app.common.kinds import KINDS
from app.common.notices import explain
from app.common.words import sentences, tell, word
from app.jobs.slot import Query
from app.modes.stage import Stage
from app.panels.making.maze_form import MazeForm
from app.panels.sharing.sharing import is_local
from app.store.entries import Entry, title_of, to_level
from solver.drawing.sheets import Puzzle, per_page_for, sheet_pages
from solver.level import Level

from .form import PrintForm
from .preparing import Prepare, Prepared, WantedSheets

THIS_LEVEL, NEW_MAZES = "level", "new"
"""Any other source is a shelf."""
MOST_AT_ONCE = 200
LONGEST_IN_QR_CODE = 1200
"""A longer link makes dots that are too fine for a home printer."""


class Printer:
    """It is built for one opening of its dialog."""

    def __init__(self, stage: Stage, form: PrintForm, mazes: MazeForm) -> None:
        context = stage.context
        self._stage, self._form, self._mazes = stage, form, mazes
        self._host, self._notices = context.host, context.notices
        self._library, self._solutions = context.library, context.solutions
        self._session = context.session
        self.count = "6"
        self.source = NEW_MAZES if self._session.trouble else THIS_LEVEL
        self._chosen_per_page = ""
        self._qr_codes: dict[str, QrModules | None] = {}
        """By address. None while it is on its way."""
        # Both are asked for after every event, and are too slow to work out each time.
        self._wanted_levels = lru_cache(1)(self._list_levels)
        self._laid_out: tuple[object, list[str]] = None, []
        scope = context.dialogs.scope
        self._query: Query[int, list[Prepared]] = scope.query(self._preparing, quiet=True)
        scope.on_update(self._ask_for_qr_codes)

    @property
    def source(self) -> str:
        return self._source

    @source.setter
    def source(self, source: str) -> None:
        self._source = source
        self.has_answers = source == NEW_MAZES
        self.first, self.last = 1, min(len(self._shelf), MOST_AT_ONCE)

    @property
    def shelf(self) -> str:
        """The shelf on offer: the one that was asked for, or else the open level's."""
        if self.is_shelf:
            return self._source
        name = self._session.source.shelf
        return name if len(self._library.levels(name)) > 1 else ""

    @property
    def shelf_title(self) -> str:
        return self._library.title(self.shelf)

    @property
    def is_shelf(self) -> bool:
        return self._source not in (THIS_LEVEL, NEW_MAZES)

    @property
    def per_page(self) -> str:
        """Until it is chosen, as many as stay large enough for a pencil."""
        return self._chosen_per_page or str(per_page_for([it.puzzle for it in self._prepared]))

    @per_page.setter
    def per_page(self, per_page: str) -> None:
        self._chosen_per_page = per_page

    @property
    def can_have_qr_codes(self) -> bool:
        return not (self._source == NEW_MAZES and self._mazes.is_for_paper)

    @property
    def is_busy(self) -> bool:
        return self._query.running or any(not self._qr_codes.get(it) for it in self._addresses)

    @property
    def pages(self) -> list[str]:
        """Each is an SVG. There are none until all is ready."""
        if self.is_busy or not self._prepared:
            return []
        heading = word("sheet_answers") if self.has_answers else ""
        layout = self._form.paper, int(self.per_page), heading
        inputs = self._prepared, self._addresses, layout
        if inputs != self._laid_out[0]:
            self._laid_out = inputs, [*sheet_pages([*map(self._puzzle, self._prepared)], *layout)]
        return self._laid_out[1]

    @property
    def caption(self) -> str:
        if self.is_busy:
            return word("preparing_pages", done=self._query.update or 0, total=len(self._wanted))
        if self._query.failure:
            return explain(self._query.failure)
        return self._lack or sentences([word("n_pages", n=len(self.pages)), *self._remarks])

    def print(self) -> None:
        if self.pages:
            self._host.print()

    @property
    def _shelf(self) -> list[Entry]:
        return self._library.levels(self._source) if self.is_shelf else []

    @property
    def _prepared(self) -> Sequence[Prepared]:
        return self._query.reply or ()

    @property
    def _lack(self) -> str:
        if self._source == NEW_MAZES:
            return self._mazes.lack
        if self.is_shelf and not 1 <= self.first <= self.last <= len(self._shelf):
            return word("bad_print_range", total=len(self._shelf))
        if self.is_shelf and self.last - self.first >= MOST_AT_ONCE:
            return word("too_many_to_print", most=MOST_AT_ONCE)
        return "" if self._wanted else word("nothing_to_print")

    @property
    def _remarks(self) -> list[str]:
        remarks = []
        if unanswered := sum(1 for it in self._prepared if it.no_answer):
            remarks.append(word("without_answer", n=unanswered))
        if self.is_shelf and (unread := self.last - self.first + 1 - len(self._wanted)):
            remarks.append(word("left_out", n=unread))
        if self._form.has_qr_codes and self.can_have_qr_codes:
            if uncoded := len(self._prepared) - len(self._addresses):
                remarks.append(word("without_qr_code", n=uncoded))
            if is_local(self._host.page_address()):
                remarks.append(word("page_is_local"))
        return remarks

    def _preparing(self) -> Prepare | None:
        return None if self._lack else Prepare(self._wanted, self.has_answers)

    @property
    def _wanted(self) -> tuple[WantedSheets, ...]:
        if self._source != NEW_MAZES:
            return self._wanted_levels(self._source, self.first, self.last, len(self._shelf))
        mazes = self._mazes
        return tuple(WantedSheets(mazes.title(n), mazes.job(n)) for n in range(int(self.count)))

    def _list_levels(
        self, source: str, first: int, last: int, total: int
    ) -> tuple[WantedSheets, ...]:
        entries = self._shelf[first - 1 : last] if self.is_shelf else [self._stage.entry]
        wanted = (
            WantedSheets(title_of(it), to_level(it), self._known_answer(it)) for it in entries
        )
        return tuple(it for it in wanted if isinstance(it.source, Level) and it.source.cells)

    def _known_answer(self, entry: Entry) -> str:
        """A maze is solved afresh, as a player's way through it may wander."""
        best = self._solutions.best(entry) if KINDS[entry["kind"]].has_boxes else None
        return best.whole if best else ""

    def _address(self, prepared: Prepared) -> str:
        address = f"{self._host.page_address()}#{prepared.fragment}"
        is_coded = self._form.has_qr_codes and prepared.fragment
        return address if is_coded and len(address) <= LONGEST_IN_QR_CODE else ""

    @property
    def _addresses(self) -> list[str]:
        if not self._form.has_qr_codes:
            return []
        return [address for it in self._prepared if (address := self._address(it))]

    def _ask_for_qr_codes(self) -> None:
        def made(codes: list[QrModules] | None) -> None:
            if codes:
                self._qr_codes.update(zip(missing, codes, strict=True))
                return
            self._qr_codes.clear()
            self._form.has_qr_codes = False
            self._notices.complain(word("library_missing"))

        if missing := [it for it in self._addresses if it not in self._qr_codes]:
            self._qr_codes.update(dict.fromkeys(missing))
            self._host.make_qr_codes(missing, made)

    def _puzzle(self, prepared: Prepared) -> Puzzle:
        puzzle = prepared.puzzle._replace(qr_code=self._qr_codes.get(self._address(prepared)))
        if prepared.no_answer:
            return puzzle._replace(answer_text=tell(prepared.no_answer))
        return puzzle
