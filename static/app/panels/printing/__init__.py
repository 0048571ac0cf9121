"""Levels and new mazes on paper."""
