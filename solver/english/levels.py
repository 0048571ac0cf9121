"""The parts of other messages, a level's problems, and verdicts."""

WORDS: dict[str, str | tuple[str, str]] = {
    # Parts of other messages
    "verbatim": "{text}",
    "sentences": "{parts}",
    "option": "--{name}",
    "moves": ("{n:,} move", "{n:,} moves"),
    "pushes": ("{n:,} push", "{n:,} pushes"),
    "boxes": ("{n:,} box", "{n:,} boxes"),
    "goals": ("{n:,} goal", "{n:,} goals"),
    "squares": ("{n:,} square", "{n:,} squares"),
    "positions": ("{n:,} position", "{n:,} positions"),
    "place": "row {row}, column {column}",
    "lines": "{lines:, }",
    "lines_and_more": "{lines:, } and {n:,} more",
    "places": "{places:; }",
    "places_and_more": "{places:; }; and {n} more",
    "start": "start",
    "exit": "exit",
    "player": "player",
    "goal": "goal",
    "box": "box",
    # A level's problems
    "outside_board": (
        "Row {row}, column {column} (counted from 1) is outside the board, which has {height} "
        "rows and {width} columns."
    ),
    "unknown_kind": "This is neither a maze nor a Sokoban level.",
    "no_start": "No start. Place one on a free square.",
    "no_player": "No player. Place one on a free square.",
    "several_starts": "{n} starts ({where}). Keep one.",
    "several_players": "{n} players ({where}). Keep one.",
    "no_exit": "No exit. Place one on a free square.",
    "boxes_in_maze": "A maze has no boxes ({where}). Remove them.",
    "no_boxes": "No boxes and no goals. Add a box and a goal.",
    "spare_boxes": "{boxes} but {goals}. Add a goal or remove a box ({where}).",
    "spare_goals": "{boxes} but {goals}. Add a box or remove a goal ({where}).",
    "inside_wall": "The {piece} is inside a wall ({where}). Move it to floor.",
    "inside_box": "The {piece} is inside a box ({where}). Move one.",
    # Moves and verdicts
    "hits_wall": "hits a wall",
    "box_into_wall": "pushes a box into a wall",
    "box_into_box": "pushes a box into another box",
    "valid_dearer": "valid, at a cost of {cost:,}: {n:,} more than the cheapest",
    "valid_cheapest": "valid, at a cost of {cost:,}: the least",
    "valid_longer_at_least": (
        "valid, at least {n:,} move too long",
        "valid, at least {n:,} moves too long",
    ),
    "valid_unproven": "valid; whether it is the shortest is not known",
    "valid_longer": ("valid, {n:,} move too long", "valid, {n:,} moves too long"),
    "valid_shortest": "valid, and shortest",
    "valid_only_shortest": "valid, the only shortest",
    "valid_one_of_shortest": "valid, one of {count} shortest",
    "count": "{n:,}",
    "count_roughly": "about {mantissa} x 10^{exponent}",
    "blocked": "{obstacle} at step {step}",
    "valid": "valid",
    "ends_off_exit": "ends after {moves} at {where}, not at an exit",
    "ends_off_goals": "ends after {moves} with {boxes} off the goals",
    "not_from_start": "does not begin at the start ({where})",
    "jumps": "jumps to a square that is no neighbour at step {step}",
    "stray_move": (
        "Character {place} of the moves is {character!r}. Write them all in lurd, all in NSEW, or"
        " as coordinates."
    ),
    "not_a_coordinate": "{text!r} is not a coordinate. Write pairs such as (1, 2).",
    "unpaired_coordinates": "The coordinates hold {n} numbers, which do not make pairs.",
    # From Python
    "not_a_point": "{name} is {text}. Give a row and a column, as whole numbers.",
    "cannot_play": "Cannot play these moves: the player {fault}, from {where} (counted from 1).",
    "proves_nothing": "The search {algorithm} cannot prove a move best. Choose another.",
    "best_moves_unproven": "{stopped} before the best moves were proven. Raise the limit.",
    "grid_with_costs": "A grid of 0 and 1 cannot hold this maze's costs. Write it as text.",
    "grid_needs_digits": "The legend has {symbol!r}, but a grid holds only the digits 0 to 9.",
    "grid_lacks_digit": "The legend leaves no digit for {piece} ({where}). Give it one.",
    "grid_of_heap": "No digit stands for the pieces that share {where}. Move one.",
}
