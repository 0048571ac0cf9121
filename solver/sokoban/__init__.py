"""Sokoban searches, on bitboards."""
