"""Finds a way through a picture of a maze of any shape. `tracer.py` has the steps in order."""
