"""Reverse play: boxes are pulled from the goals, until they stand as in a forward game."""
