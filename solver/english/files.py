"""Reading and writing files."""

WORDS: dict[str, str | tuple[str, str]] = {
    # Reading: the file as a whole
    "several_levels": "This text holds {n} levels. Pick one from read(text).",
    "too_many_levels": "There are more than {n:,} levels. Split the file.",
    "too_many_squares": "The boards have more than {n:,} squares. Split the file.",
    "maze_too_large": (
        "The board is {width} x {height}; a maze board may be {most} x {most} at most."
    ),
    "sokoban_too_large": (
        "The board is {width} x {height}; a sokoban board may be {most} x {most} at most."
    ),
    "file_too_large": "This is larger than {megabytes} MB. Split the file.",
    "unknown_format": "There is no format {name!r}. Choose from {choices:, }.",
    "empty": "This is empty.",
    "no_level_in_format": "No maze or Sokoban level was found in the format {format}.",
    "no_level": "No maze or Sokoban level was found here. Name its format with {option}.",
    "at_line": "Line {line}: {fault}",
    "zip_file": "This is a ZIP archive or an Office file. Unpack it, or save it as text or CSV.",
    "gzip_file": "This is a gzip archive. Unpack it first.",
    "pdf_file": "This is a PDF file. Copy the level's text out of it.",
    "rich_text_file": "This is rich text. Save it as plain text.",
    "binary_file": "This is a binary file, not text. Save the levels as plain text.",
    "invalid_text": (
        "Line {line} is not valid {encoding}. Name the right one with {option}, such as utf-8, "
        "cp1252 or gbk."
    ),
    "unknown_encoding": (
        "There is no text encoding called {name!r}. Name the right one with {option}, such as "
        "utf-8, cp1252 or gbk."
    ),
    "guessed_encoding": (
        "Guessed the encoding: {encoding}. If titles look wrong, name it with {option}."
    ),
    "brackets_too_deep": "Brackets are nested more than {n:,} deep.",
    "too_many_lines": "There are more than {n:,} lines. Split the file.",
    "runs_too_long": "The run-length counts make more than {n:,} characters.",
    "count_without_run": "The count {digits} has nothing to repeat.",
    "bracket_unopened": "A closing bracket has no opening one.",
    "bracket_unclosed": "An opening bracket is never closed.",
    # Reading: boards
    "foreign_character_in_row": (
        "Row {row}, column {column} holds {character!r}, which is no square. Use one of {squares}"
    ),
    "foreign_character": (
        "Line {line}, column {column} holds {character!r}, which is no square. Use one of {squares}"
    ),
    "costs_hint": (
        '(If digits are costs, put a line "{header}" above the rows, and write 1 for floor.)'
    ),
    "line_unlike_first": "Line {line} has {n} squares, but the first has {width}. Make them equal.",
    "too_many_lists": "The JSON has more than {n:,} lists. Split the file.",
    "snapshots_left_out": (
        "{n} snapshot was left out, as its moves cannot be made.",
        "{n:,} snapshots were left out, as their moves cannot be made.",
    ),
    "bad_json_entry": "This entry lacks a grid, or has ends that are no pairs.",
    "bad_costs": "The costs must have the grid's shape, and run from 1 to 9.",
    "json_rest_unread": (
        "The JSON that begins at line {line} is broken or cut short, and was not read."
    ),
    "xml_rest_unread": (
        "The file breaks off at line {line}, after {n:,} level. Is it cut short?",
        "The file breaks off at line {line}, after {n:,} levels. Is it cut short?",
    ),
    "water_is_wall": 'Took the water, W, for wall. To cross it, use {option} "W=floor".',
    "coordinate_lists": (
        "Read as a size, lists of walls, boxes and goals, and the player: [row, column] from 1."
    ),
    "not_a_symbol": "{row}, column {column} holds {text!r}, which is no square.",
    "list_unclosed": "The list of rows is not closed after line {line}. Is it cut short?",
    "not_a_row": "Line {line} holds {text!r} among the rows. Write each row out, in brackets.",
    "rows_begin_earlier": (
        "The list holds something that is no row before line {line}. Write each row out."
    ),
    "size_unlike_rows": (
        "The rows from line {line} are not the {height} rows of {width} that are declared. They "
        "were taken as they stand."
    ),
    "rows_unused": (
        "Line {lines} looks like a row or a square, and was not used.",
        "Lines {lines} look like rows or squares, and were not used.",
    ),
    "line_unlike_header": "Line {line} has {n} squares, but the header says {width}.",
    "map_cut_short": "The map has {n} rows, but its header says {height}. Is it cut short?",
    "map_without_ends": "A MovingAI map does not say where the start and the exit are.",
    "list_too_large": "This holds a list far larger than a maze may be: {most} x {most} at most.",
    "not_a_grid": "Give a grid as a list of rows, each a list of 0 and 1.",
    "empty_grid": "The grid is empty.",
    "ambiguous_digits": (
        "This grid holds {symbols:, }, so it is neither a 0/1 maze nor digit Sokoban (0 to 4, "
        "with a 4). Say what it is with {option}: digit-maze (2 starts, a higher digit is an "
        "exit) or digits."
    ),
    "row_at_line": "Row {row} (line {line})",
    "row": "Row {row}",
    "not_a_digit": "{row}, column {column} holds {text!r}, which is not one digit.",
    "empty_cell": "{row}, column {column} is empty. Write 0 for a free square.",
    "row_unlike_others": "{row} has {n} squares, but others have {width}. Make them equal.",
    "too_many_elements": "There are more than {n:,} XML elements. Split the file.",
    "broken_xml": "The XML breaks off at line {line}: {detail}. Mend that line.",
    "xml_entity": (
        "Line {line} declares the XML entity {name!r}, which could expand without bound. Write "
        "its text out instead."
    ),
    "xml_too_deep": "The XML is nested more than {n} deep.",
    "no_rows": "This level has no rows.",
    "other_game": "This is a {game} board, which is unsupported. Only Sokoban can be played.",
    "stored_solution_wrong_at_line": (
        "The stored solution at line {line} is wrong, and was left out. {cause}"
    ),
    "stored_solution_wrong": "The stored solution is wrong, and was left out. {cause}",
    "stored_solution_stray": "It holds {character!r}.",
    "stored_solution_blocked": "It {obstacle} at step {step}.",
    "stored_solution_unfinished": "It does not finish the level.",
    "dots_are_exits": "Each dot is an exit, and the nearest counts.",
    "line_unlike_others": "Line {line} has {n} squares, but others have {width}. Make them equal.",
    "walls_off_posts": "The walls of line {line} do not line up with the posts above.",
    "runs_too_many_squares": "The run-length counts make more than {n:,} squares.",
    # Reading: legends
    "bad_legend": "The legend has {text!r}. Give each symbol as one character, as in 2=goal,3=box.",
    "unknown_piece": "There is no piece {name!r}. Choose from {choices:, }.",
    "unknown_symbols": "No known legend has these symbols together.",
    "legend_hint": "(Or say what the symbols are with {option}.)",
    "legend_unused": "No board here has a symbol that {option} names.",
    "stated_legend": "Read by the legend at line {line}: {legend}. Change it with {option}.",
    "stated_legend_unused": (
        "Line {line} looks like a legend, but the board does not fit it, and it was not used. Give "
        "one with {option}."
    ),
    "guessed_legend": "Guessed the legend {legend}. Change it with {option}.",
    "digits_exchanged": (
        "Took 2 for a goal and 3 for a box: the other way round, {n} of {of} levels could not be "
        "solved. Change it with {option}."
    ),
    "other_legend": 'Choose that with {option} "{legend}".',
    "swapped_walls": "Choose that with {option}.",
    "solvable_swapped": "With boxes and goals swapped, it has a solution.",
    "solvable_otherwise": (
        "That is with 2 for a box and 3 for a goal; the other way round it has one. {how}"
    ),
    "maybe_solvable_otherwise": (
        "That is with 2 for a box and 3 for a goal; the other way round it may have one. {how}"
    ),
    "path_otherwise": "No path. With walls and floor swapped there is one. {how}",
    # Reading: a maze's ends
    "stated_outside": (
        "The stated ends lie outside the board, which has {height} rows and {width} columns."
    ),
    "statement_unused": (
        "Line {lines} names a square for a piece, and was not used.",
        "Lines {lines} name squares for pieces, and were not used.",
    ),
    "member_unused": (
        "The entry names a square for a piece that the grid has elsewhere. It was not used."
    ),
    "assumed_start": "Assumed that the start is at {where}.",
    "assumed_exit": "Assumed that the exit is at {where}.",
    "start_unknown": "Nothing marks the start.",
    "exit_unknown": "Nothing marks the exit.",
    "swap_hint": "If 1 means free here, swap walls and floor.",
    "unknown_markers": (
        "This maze has the letters {letters:, }. Mark the start with S and each exit with E."
    ),
    "assumed_openings": "Assumed that the maze runs between the two openings in its border.",
    "assumed_inner_corners": (
        "Assumed that the maze runs from its top left inner corner to its bottom right one."
    ),
    "assumed_corners": (
        "Assumed that the maze runs from its top left corner to its bottom right one."
    ),
    "ends_unknown": "Nothing marks the start and the exit, and the border does not tell them.",
    # Reading: questions, what an answer rests on, and refusals
    "several_readings": "This can be read in {n} ways. Choose one.",
    "alternative": "{reason} For that board, give {choices}.",
    "line_says": "Line {line} says `{text}`.",
    "as_written": "The grid as it is written.",
    "with_edge_spaces": "The spaces that end the rows are a column of floor.",
    "without_edge_spaces": "The spaces that end the rows mean nothing.",
    "unread_legend": (
        "This looks like a legend, but its words are not known. Give one with {option}."
    ),
    "unread_start": "The start is stated in a way that was not understood. Give it with {option}.",
    "unread_exit": "The exit is stated in a way that was not understood. Give it with {option}.",
    "unread_change": (
        "The code changes the grid, and code is never run. Print the finished grid, and give that "
        "instead."
    ),
    "no_such_reading": "Choose a reading from 1 to {n}.",
    "choices": "{parts:, }",
    "choose_legend": 'legend="{legend}"',
    "choose_start": "start=({row}, {column})",
    "choose_exit": "exit=({row}, {column})",
    "choose_reading": "reading={number}",
    "resting_on": "{answer} ({basis})",
    "is_wall": "{symbol} is a wall",
    "is_box": "{symbol} is a box",
    "is_goal": "{symbol} is a goal",
    "legend_taken": "{meanings:, }.",
    "legend_from_line": "{meanings:, }, as line {line} says.",
    "from_to": "From {start} to {exit}",
    "from_square": "From {square}",
    "to_square": "To {square}",
    "listed_pieces": "The pieces stand where they are listed",
    "as_lines_say": ("{what}, as line {lines} says", "{what}, as lines {lines} say"),
    "as_row_column": "{what}: [row, column] from {base}.",
    "as_column_row": "{what}: [column, row] from {base}.",
    "stated_start": "The text puts the start at {where}.",
    "stated_exit": "The text puts the exit at {where}.",
    "changes_made": (
        "Set {n} square as line {line} says.",
        "Set {n} squares as the code from line {line} says.",
    ),
    "tables_unused": (
        "The grid at line {lines} seems to be no level, and was left out.",
        "The grids at lines {lines} seem to be no levels, and were left out.",
    ),
    "wide_squares": "Each square is drawn several characters wide, and counts once.",
    "spaces_collapsed": (
        "This board is not walled in. Its runs of spaces seem to have been cut to one, as web "
        "pages do. Copy it again from its source or from a code block."
    ),
    "svg_file": "This is an SVG drawing. Save it as a PNG picture, and open that.",
    "open_sides_file": (
        "This lists each cell's open sides, which Pushpath does not read. Give the maze as a grid "
        "or a picture."
    ),
    "picture_as_text": "This is a picture, not text. In Python, load(path) reads one.",
    "path_as_text": "read takes a file's content, as str or bytes. For a file, use load(path).",
    "options_for_mazes": "{options:, } are for mazes.",
    "unknown_digits": (
        "This grid holds {symbols:, }, and only 0 to 6 have a meaning. Give the others one with "
        "{option}."
    ),
    "costs_for_mazes": "Only a maze has costs.",
    "unknown_level_kind": "There is no kind {name!r}. Choose maze or sokoban.",
    # Writing
    "unwritten_format": "Cannot write {name!r}. Choose from {choices:, }.",
    "nothing_to_write": "There are no levels to write.",
    "overfull_file": (
        "The file would have more than {limit}, so Pushpath could not open it. Write fewer or "
        "smaller levels to each file."
    ),
    "file_megabytes": "{n} MB",
    "file_lines": "{n:,} lines",
    "file_levels": "{n:,} levels",
    "file_squares": "{n:,} squares",
    "file_lists": "{n:,} lists",
    "unwritable": "{level} cannot be written as {format}. {cause}",
    "level_number": "Level {number}",
    "the_level": "The level",
    "titled_level": "{level} ({title})",
    "formats_for_mazes": "It is a maze, which these formats hold: {formats:, }.",
    "formats_for_sokoban": "It is a Sokoban level, which these formats hold: {formats:, }.",
    "holds_one_start": "It has several starts, and the format holds one.",
    "no_room_for_wall": "It has no wall all round, and no room for one.",
    "too_large_for_digits": "It is {width} x {height}, not 10 x 10 or less.",
    "too_small_for_csv": "It is under 3 x 3, so it would not be told from other cells.",
    "unheld_square": "It has {what} ({where}), which the format cannot hold.",
    "costs": "costs",
    "player_on_goal": "a player on a goal",
    "start_on_exit": "its start on an exit",
    "box_on_goal": "a box on a goal",
    "two_things": "two things on one square",
}
