"""What comes before `serve`, `build` and a wheel."""

from __future__ import annotations

from collections.abc import Callable

from .compiler import ensure_compiled
from .folders import ROOT
from .runtime import RuntimeUnavailable, ensure_runtime
from .wheels import CHARDET, NUMPY, ensure_wheel


def prepare_site(note: Callable[[str], None], may_stay_source: bool = False) -> None:
    ensure_runtime(ROOT, note)
    for wheel in CHARDET, NUMPY:
        ensure_wheel(wheel, ROOT, note)
    try:
        ensure_compiled(note)
    except RuntimeUnavailable as error:
        if not may_stay_source:
            raise
        note(f"{error}\nThe page is served from its source, and so starts more slowly.")
