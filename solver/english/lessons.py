"""Textbook searches, and verdicts on a learner's code."""

WORDS: dict[str, str | tuple[str, str]] = {
    # Watching a Sokoban search
    "child_new": "new",
    "child_seen": "seen before",
    "child_shorter": "seen before, but this way is shorter",
    "child_on_dead_square": "dead: the box at {where} can reach no goal",
    "child_frozen": "dead: the box at {where} is frozen off the goals",
    "position_limit_reached": "Reached the limit of {n:,} positions",
    "too_many_to_match": (
        "A* and greedy search can be watched with up to {most} boxes, and this level has {n:,}. "
        "Choose breadth-first."
    ),
    # Running a learner's code
    "code_raised": "{error}",
    "code_lacks_function": "The code defines no function {name}. Define it at the top level.",
    "code_asks_for_input": (
        "The code asks for input, and there is none. Use the board that the function is given."
    ),
    "code_lacks_module": "{error}. Only the standard library is here, without packages.",
    "code_exited": "The code exited before it gave an answer. Use return.",
    "code_out_of_memory": (
        "MemoryError: the code ran out of memory. Does the search remember where it has been?"
    ),
    "code_out_of_space": (
        "The code was stopped, as its files filled its memory. Does it write in an endless loop?"
    ),
    "code_too_deep": (
        "RecursionError: the calls nest too deeply. Does the search remember where it has been?"
    ),
    "code_too_long": "The code has more than {n:,} characters. Shorten it.",
    "code_garbled": "The code changed Python so much that its answer cannot be read.",
    "code_too_slow": "The code was stopped after {seconds} s. Is there an endless loop?",
    "code_crashed": "The code brought its Python down ({cause}). The next run gets a new one.",
    "code_cannot_start": "Python could not start for the code ({cause}). Check the connection.",
    "answer_too_long": "The answer has more than {n:,} moves.",
    "bad_visit": "visit takes a row and a column, as whole numbers",
    # Verdicts on its answer
    "answer_of_wrong_type": "of type {type}, not a string of {letters:, }",
    "no_such_move": (
        "has {strays} at step {step}, which is none of {letters:, }",
        "has {strays:, }, which are none of {letters:, }; the first is at step {step}",
    ),
    "rightly_none": "right: there is no solution",
    "wrongly_none": "empty, but there is a solution of {moves}",
    "wrongly_returned_none": "None, but there is a solution of {moves}; return it",
    "wrongly_says_none": "says that there is no solution, but there is one of {moves}",
    "perhaps_none": "no solution; whether there is one is not known",
    "none_but_solved": "None, but the board is solved as it stands: return an empty string",
    "says_none_but_solved": (
        "says that there is no solution, but the board is solved as it stands: "
        "return an empty string"
    ),
    "wrong_as_unsolvable": "{fault}; there is no solution, so return None or an empty string",
    "mission_board": "Exercise maze {number}",
    "generated_board": "Generated board {number}",
    # The comments of the code that a learner starts with
    "hint_maze_map": "maze_map[row][column] is 1 for a wall, 0 for floor.",
    "hint_ends": (
        "Go from START to EXIT, each a (row, column).\nIn Test they are always (1, 1) and (10, 10)."
    ),
    "hint_extras": "A drawn maze may have several EXITS, and COSTS[row][column].",
    "hint_compass": "Return a string of N, S, E and W, or None if there is no path.",
    "hint_rows": "rows is a list of strings: # wall, @ player, $ box, . goal,",
    "hint_pieces": "* box on a goal, + player on a goal, and a space for floor.",
    "hint_lurd": "Return a string of L, U, R and D, or None if there is no solution.",
    "hint_visit": "Call visit(row, column) as you search, to watch it afterwards.",
}
