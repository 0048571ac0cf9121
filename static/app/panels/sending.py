"""Opens the dialogs that send levels away: Export, and the link to a whole shelf."""

from __future__ import annotations

from typing import TYPE_CHECKING

from app.common.words import word
from app.modes.stage import Stage
from app.panels.library.drafts import Drafts

if TYPE_CHECKING:
    from .export.exporter import Exporter
    from .sharing.set_sharing import SetSharing


class Sending:
    def __init__(self, stage: Stage, drafts: Drafts) -> None:
        self._stage, self._context, self._drafts = stage, stage.context, drafts
        self._dialogs = stage.context.dialogs
        self.shelf = ""
        """Empty for the level on show."""

    @property
    def exporter(self) -> Exporter:
        from .export.exporter import Exporter

        return self._dialogs.scope.part(Exporter, self._stage, self.shelf)

    @property
    def set_sharing(self) -> SetSharing:
        from .sharing.set_sharing import SetSharing

        return self._dialogs.scope.part(SetSharing, self._context, self.shelf)

    @property
    def unsaved_edits(self) -> str:
        return self._drafts.unsaved_in(self.shelf)

    def save_edits(self) -> None:
        self._drafts.save_all_into(self.shelf)

    def export(self, shelf: str = "") -> Exporter:
        self.shelf = shelf
        self._dialogs.show("export")
        return self.exporter

    def export_gif(self) -> None:
        from .export.exporter import reels_to_animate

        if reels_to_animate(self._stage):
            self.export().format = "gif"
        else:  # The dialog would cover Solve.
            self._context.notices.complain(word("nothing_to_animate"))

    def share_shelf(self, shelf: str = "") -> SetSharing:
        """The open level's, unless another is named."""
        self.shelf = shelf or self._context.session.source.shelf
        self._dialogs.show("set")
        return self.set_sharing
