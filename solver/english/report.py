"""The report on a level."""

WORDS: dict[str, str | tuple[str, str]] = {
    "basis_proven": "proven",
    "basis_solution": "true of the solution found",
    "basis_estimate": "an estimate",
    "basis_open": "not settled",
    "has_solution": "It has a solution.",
    "has_path": "It has a path.",
    "undecided": "No solution was found within the limit, and no proof that there is none.",
    "boxes_at_fault": (
        "The box at {where} can reach no goal, even with the other boxes gone.",
        "These {n:,} boxes cannot all reach goals, even with the others gone: {where}.",
    ),
    "maybe_fewer_at_fault": "Fewer of them may be enough.",
    "unreachable_goals": (
        "No box can reach the goal at {where}.",
        "No box can reach these {n:,} goals: {where}.",
    ),
    "edit_remove_wall": "Removing the wall at {where} makes it solvable.",
    "edit_move_box": "Moving the box from {where} to {to} makes it solvable.",
    "no_single_edit": (
        "Neither removing one wall nor moving one box by a square makes it solvable."
    ),
    "no_single_wall": "Removing one wall is not enough.",
    "idle_boxes": ("The box at {where} never moves.", "{n:,} boxes never move: {where}."),
    "spare_floor": (
        "{n:,} square of floor is never touched: {where}.",
        "{n:,} squares of floor are never touched: {where}.",
    ),
    "unreachable_floor": (
        "{n:,} square of floor cannot be reached from the start.",
        "{n:,} squares of floor cannot be reached from the start.",
    ),
    "dead_ends": "Dead ends: {n:,}.",
    "loops_round_walls": "Loops: {n:,}.",
    "report_moves": "Fewest moves: {amount}.",
    "report_pushes": "Fewest pushes: {amount}.",
    "report_cost": "Least cost: {amount}.",
    "amount_between": "from {least:,} to {most:,}",
    "amount_at_least": "at least {least:,}",
    "detour": (
        (
            "The path is {n:,} move longer than the straight way of {straight:,}, or {ratio:.2f} "
            "times as long."
        ),
        (
            "The path is {n:,} moves longer than the straight way of {straight:,}, or {ratio:.2f} "
            "times as long."
        ),
    ),
    "no_detour": "The path is no longer than the straight way.",
    "shortest_count": "Solutions with the fewest moves: {count}.",
    "box_changes": "Changes from one box to another: {n:,}.",
    "fatal_first_pushes": "Fatal first pushes: {n:,} of {of:,}.",
    "open_first_pushes": "{n:,} more may be.",
    "n_box_changes": ("{n:,} change of box", "{n:,} changes of box"),
    "n_box_lines": ("{n:,} straight run of pushes", "{n:,} straight runs of pushes"),
    "exact_difficulty": (
        "Difficulty {score:.1f}: every solution has at least {changes} and {lines}, and pushes can "
        "reach {positions}."
    ),
    "sokoban_difficulty": (
        "Difficulty {score:.1f}: the first solution found has {changes} and {lines}, and took a "
        "search of {positions}."
    ),
    "maze_difficulty": (
        "Difficulty {score:.1f}: the path turns {n:,} time, and took a search of {searched}.",
        "Difficulty {score:.1f}: the path turns {n:,} times, and took a search of {searched}.",
    ),
    "harder_add_wall": "Add a wall at {where}.",
    "harder_move_wall": "Move the wall from {where} to {to}.",
    "harder_move_box": "Move the box from {where} to {to}.",
    "harder_move_goal": "Move the goal from {where} to {to}.",
    "harder_needs_boxes": "Only a Sokoban level can be made harder.",
    "difficulty_untested": "The difficulty has not been compared with how hard people find levels.",
    "twin_levels": "Levels {numbers:, } are the same but for rotation, mirroring or decoration.",
}
