"""Finds a Sokoban board in a screenshot, knowing no skins. The only code that needs NumPy."""
