"""Boards to look at: SVG in colour, black lines and sheets for paper, and text for a terminal."""
