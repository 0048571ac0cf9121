"""Pictures: reading a level from one, or finding the way on it, and mending either."""
