"""Seeded mazes. `docs/mazes.md` says how the parts fit."""

from .recipes import GENERATORS, generate_maze, make_harder, make_maze

__all__ = ["GENERATORS", "generate_maze", "make_harder", "make_maze"]
