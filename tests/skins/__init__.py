"""Draws random Sokoban levels as screenshots of games that do not exist."""

from .levels import random_level, reachable
from .screens import Screenshot, screenshot, without_board

__all__ = ["Screenshot", "random_level", "reachable", "screenshot", "without_board"]
