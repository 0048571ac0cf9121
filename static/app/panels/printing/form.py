"""What the person has chosen for paper. It lasts as long as the tab."""

from __future__ import annotations

LETTER_REGIONS = "US", "CA", "MX", "PH", "CL", "CO", "VE"
"""Elsewhere the usual paper is A4."""


class PrintForm:
    def __init__(self, locale: str) -> None:
        self.paper = "letter" if locale.rpartition("-")[2] in LETTER_REGIONS else "a4"
        self.has_qr_codes = False
