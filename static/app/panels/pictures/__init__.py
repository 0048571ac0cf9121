"""A level from a picture: reading it, and letting the person confirm or mend what was read."""
