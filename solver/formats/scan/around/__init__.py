"""What the text around a board says of it: a legend, ends, changes, a title, unused rows."""
