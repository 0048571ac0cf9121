"""Making mazes, filling a drawing with one, and sheets to print."""

WORDS: dict[str, str | tuple[str, str]] = {
    # Making
    "unknown_maze_grade": "No difficulty {name!r}. Choose {choices:, }.",
    "unknown_shape": "No shape {name!r}. Choose {choices:, }.",
    "one_shape_only": "A maze has one shape. Give a shape's name, a word or a picture.",
    "obstacles_are_plain": "Obstacles take no shape, difficulty or gaps. Choose another method.",
    "paper_maze_size": "A round or six-sided maze is {least} to {most} rooms across.",
    "nothing_to_beat": "Only a maze that can be solved has a difficulty to beat.",
    "no_harder_maze": "This is as hard as mazes get here.",
    "empty_shape": "There is no shape to be seen. Use a dark figure on a plain, light background.",
    "shape_too_thin": "This shape is too thin to hold a maze. Use a bolder one, or a larger size.",
    "shape_needs_room": "This shape needs a size of at least {width}x{height} squares.",
    "shape_text_length": "A word for a maze has 1 to {most} characters.",
    "font_lacks": (
        "The maze font lacks {characters:, }. It has A to Z, some accents, 0 to 9 and - + . ! ? '."
        " For other writing, use a picture of the word."
    ),
    # Filling
    "fill_needs_maze": "Only a maze can be filled, not a Sokoban level.",
    "fill_ends": "Filling needs at most one start and one exit, on free squares ({where}).",
    "fill_sealed": "Walls cut the exit ({where}) off from the start. Open a gap in them.",
    "fill_no_space": "There is no space for a maze. Take some walls away, or enlarge the board.",
    "route_too_short": "A route needs at least two squares, all on the board.",
    "route_hits_wall": "The route runs into a wall ({where}). Draw it round the wall.",
    "route_breaks": "The route has a break ({where}). Draw it in one line.",
    "route_touches_itself": "The route touches itself ({where}). Leave space for a wall there.",
    # Sheets
    "sheet_answers": "Answers",
    "sheet_no_answer": "No solution is known.",
    "sheet_unsolvable": "There is no solution.",
}
