"""Maze searches, on a flat array of bytes."""
