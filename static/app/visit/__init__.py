"""One opening of one level, and all that lasts only so long."""
