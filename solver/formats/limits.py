"""The most that one file or link may hold. The page needs these before it loads any reader."""

from ..messages import Message

MAX_BYTES = 16 << 20
MAX_LEVELS = 20_000
TOO_MANY_LEVELS = Message("too_many_levels", n=MAX_LEVELS)
MAX_SQUARES = 64 << 20
"""In all of a file's boards together: run-length text can describe far more than it holds."""
