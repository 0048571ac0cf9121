"""Boards to look at: SVG, and text for a terminal."""
