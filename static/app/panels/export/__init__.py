"""Saving a level, a shelf or an animation as a file."""
