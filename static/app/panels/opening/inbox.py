"""Files that were chosen, dropped or pasted. Several are opened one after another."""

from __future__ import annotations

from collections import deque

from app.common.host import File
from app.common.words import sentences, word
from app.panels.backups import is_backup
from app.panels.pictures.reader import DIALOGS as PICTURE_DIALOGS
from app.state.context import Context
from solver.formats.limits import MAX_BYTES
from solver.formats.plain import one_line
from solver.pictures.pixels import is_picture

from .opener import Opener
from .rereader import DIALOG as READING_DIALOG

HEAD_BYTES = 4096
"""Enough to tell what kind of file it is."""
LARGEST_PICTURE_OR_BACKUP = 256 << 20


class Inbox:
    def __init__(self, context: Context, opener: Opener) -> None:
        self._notices, self._dialogs = context.notices, context.dialogs
        self._session, self._opener = context.session, opener
        context.scope.on_update(self._go_on)
        self._waiting: deque[File] = deque()
        self._current: File | None = None
        self._is_loading = False
        self._visit_before = context.session.visit_scope
        self._opened = 0
        self._remarks: list[str] = []
        """One for each file that has not opened as a level."""

    def take(self, files: list[File]) -> None:
        if self._is_being_checked:  # They are meant in place of what is on show.
            self._current = None
            self._waiting.extendleft(reversed(files))
        else:
            self._waiting.extend(files)

    def _go_on(self) -> None:
        while not self._is_busy and (self._current or self._waiting):
            if self._current:
                self._finish(self._current)
            else:
                self._begin(self._waiting.popleft())

    @property
    def _is_busy(self) -> bool:
        if self._is_loading:
            return True
        if self._current is None:
            return False
        return self._opener.is_working or self._is_being_checked

    @property
    def _is_being_checked(self) -> bool:
        return self._dialogs.open in (*PICTURE_DIALOGS, READING_DIALOG)

    def _begin(self, file: File) -> None:
        def head_loaded(head: bytes | None) -> None:
            most = _most_bytes(file.name, head or b"")
            if head is None:
                loaded(None)
            elif file.size > most:
                cause = word("file_too_large", megabytes=most >> 20)
                self._refuse(word("in_file", name=one_line(file.name), cause=cause))
            else:
                file.load(file.size, loaded)

        def loaded(content: bytes | None) -> None:
            if content is None:
                self._refuse(word("file_unreadable", name=one_line(file.name)))
            else:
                self._is_loading, self._visit_before = False, self._session.visit_scope
                self._opener.open_file(file.name, content)

        self._current, self._is_loading = file, True
        file.load(HEAD_BYTES, head_loaded)

    def _refuse(self, text: str) -> None:
        self._is_loading = False
        self._notices.complain(text)

    def _finish(self, file: File) -> None:
        is_one_of_several = bool(self._waiting or self._opened or self._remarks)
        if self._notices.is_error:
            self._remarks.append(self._naming(file, self._notices.text))
        elif self._visit_before.is_closed and not self._opener.was_taken_back:
            self._opened += 1
        else:
            self._remarks.append(self._naming(file, self._notices.text or word("not_opened")))
        self._current = None
        if self._waiting:
            return
        if is_one_of_several:
            opened = word("files_opened", n=self._opened) if self._opened else ""
            self._notices.say(sentences([opened, *self._remarks]))
        self._opened, self._remarks = 0, []

    def _naming(self, file: File, remark: str) -> str:
        name = one_line(file.name)
        return remark if name in remark else word("in_file", name=name, cause=remark)


def _most_bytes(name: str, head: bytes) -> int:
    """A backup whose keys an editor has sorted is known only by its end, so any JSON may be one."""
    may_be_large = is_picture(head) or is_backup(head) or name.endswith(".json")
    return LARGEST_PICTURE_OR_BACKUP if may_be_large else MAX_BYTES
