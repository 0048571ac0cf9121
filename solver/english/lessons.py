"""Textbook searches, and verdicts on a learner's code."""

WORDS: dict[str, str | tuple[str, str]] = {}
