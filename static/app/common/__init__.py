"""The page's vocabulary: words, kinds, scenes, notices, and what it asks of the browser."""
