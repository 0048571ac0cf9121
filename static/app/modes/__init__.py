"""What a person does with the open level: draw, play, watch, or run their own code."""
