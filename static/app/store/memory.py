"""A store that lasts as long as the page. A level in another site's frame leaves nothing behind."""

from __future__ import annotations

from collections.abc import Callable

from app.common.host import Failed, Texts


class MemoryStore:
    def __init__(self) -> None:
        self._texts: Texts = {}

    def read(self, keys: list[str] | None, done: Callable[[Texts], None], failed: Failed) -> None:
        done({key: self._texts.get(key, "") for key in keys or self._texts})

    def commit(
        self, changes: dict[str, tuple[str, str]], done: Callable[[Texts], None], failed: Failed
    ) -> None:
        self._texts |= {key: text for key, (_, text) in changes.items()}
        done({})

    def journal(self, name: str, text: str) -> bool:
        return False

    def read_journal(self) -> Texts:
        return {}

    def hold_tab(self, holds: bool) -> None:
        pass

    def keep_title(self, key: str, title: str) -> None:
        pass

    def title_of(self, key: str) -> str:
        return ""

    def persist(self) -> None:
        pass

    def is_persistent(self) -> bool:
        return False

    def is_apart_from_safari(self) -> bool:
        return False
