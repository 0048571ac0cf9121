"""Watching a search."""
