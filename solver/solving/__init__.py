"""Picks a search and drives it: options, limits, cores, batches and verdicts."""
