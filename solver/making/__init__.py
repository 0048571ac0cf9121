"""Generators of mazes and of Sokoban levels."""
