"""Links."""

WORDS: dict[str, str | tuple[str, str]] = {
    "link_without_board": (
        "This link holds no board, and Pushpath fetches nothing. Open it, copy the level's text "
        "or save its file, and load that instead."
    ),
    "link_rows_missing": (
        "The link says {width} x {height}, and its rows do not fill that. Is it cut?"
    ),
    "link_damaged": "This link is cut short or damaged. Ask for it again, and copy all of it.",
    "stored_board_damaged": "The stored board is damaged.",
    "no_link": "This level has no link. {problem}",
    "no_collection_link": "Level {number} cannot go into a link. {problem}",
    "no_levels_to_link": "There are no levels to put into a link.",
    "collection_too_long": (
        "This collection needs a link of more than {most:,} characters. Send it as a file instead."
    ),
    "link_too_large": "This link unpacks to more than {megabytes} MB. Ask for smaller parts.",
    "link_newer": "This link has version {version}. It is damaged or needs a newer Pushpath.",
}
