"""The report on a level."""

WORDS: dict[str, str | tuple[str, str]] = {}
