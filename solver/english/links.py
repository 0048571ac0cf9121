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
    "link_newer": "This link has version {version}. It is damaged or needs a newer Pushpath.",
}
