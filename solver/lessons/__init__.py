"""For people who learn search: textbook Sokoban searches to watch, and a judge of their code."""
