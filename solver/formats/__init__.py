"""Text to levels and back. `reading.py` tells the formats apart."""
