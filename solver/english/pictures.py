"""Pictures."""

WORDS: dict[str, str | tuple[str, str]] = {
    "too_many_pixels": "The picture has more than {n:,} pixels. Scale it down.",
    "picture_too_long": (
        "The picture is {width:,} x {height:,} pixels; a side may have {most:,} at most. Crop it."
    ),
    "blue": "blue",
    "green": "green",
    "red": "red",
    "one_shade": "it is all of one shade",
    "uneven_edges": "its edges do not line up",
    "too_few_squares": "it has fewer than three rows or columns",
    "swap_hint_picture": "If the walls are the light squares, swap walls and floor.",
    "light_walls": "Took the light squares for walls.",
    "margin_left_out": (
        "The maze has no outer wall, so the blank space around it was left out. If some of that is "
        "floor, crop the picture to the maze's true edge."
    ),
    "no_grid": (
        "No grid was found in this picture: {cause}. A maze needs upright squares, with walls in "
        "one colour and floor in another. Crop the picture to the maze if it shows more."
    ),
    "coloured_ends": "Took the {start} square for the start, and the {exit} one for the exit.",
    "coloured_floor": (
        "Took {n:,} coloured square for floor.",
        "Took {n:,} coloured squares for floor.",
    ),
    # Tracing
    "trace_found": "Found a way through.",
    "trace_no_way": "No way found. A stray mark may block a corridor, or an end may be misplaced.",
    "trace_needs_ends": "The picture does not show where the maze starts and ends.",
    "trace_no_maze": "No maze was found in this picture. Crop it to the maze, or give both ends.",
    "trace_narrow_gap": "The way squeezes through a narrow gap at {x},{y}. Check that it is open.",
    "trace_faint_line": "The way crosses a faint line at {x},{y}. Check that it is no wall.",
    "trace_end_outside": "{x:g},{y:g} lies outside the picture of {width} x {height} pixels.",
    "trace_empty_crop": "The frame must cover some of the picture.",
    # Screenshots of Sokoban
    "no_board": (
        "No board was found in this picture. For Sokoban, use a screenshot of the whole board: a "
        "photograph taken at an angle cannot be read."
    ),
    "picture_doubt": "The board was read from a picture, and the reading may be wrong.",
    "unsure_board": "The picture was hard to read: check every square.",
    "bad_frame": "The grid must cover some of the picture, with 1 to {most} rows and columns.",
    "doubtful_squares": ("Check this square: {where}.", "Check these {n:,} squares: {where}."),
    "pieces_in_question": "The pieces do not add up. Look at {where}. {question}",
    "ask_player": "Is this the player?",
    "ask_player_on_goal": "Is the player standing on a goal?",
    "ask_player_off_goal": "Is the player standing on plain floor?",
    "ask_box": "Is this a box?",
    "ask_box_on_goal": "Is this a box on a goal?",
    "ask_box_off_goal": "Is this box standing on plain floor?",
    "ask_goal": "Is this an empty goal?",
}
