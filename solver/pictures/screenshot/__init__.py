"""Finds a Sokoban board in a screenshot, knowing no skins."""
