"""The library's dialog, and what it does to whole shelves."""
