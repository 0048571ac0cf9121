"""Making new levels."""
