import json
import re
from textwrap import dedent, indent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boards import ONE_PUSH, THREE_BOXES, THREE_BOXES_DIGITS, TWO_BOXES, board, maze
from solver import Kind, ReadError, read, solve, to_link

PLAIN = board(TWO_BOXES)
SLC = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE SokobanLevels SYSTEM "http://dtd.invalid/levels.dtd">
<SokobanLevels><Title>Caf&eacute; & bar</Title><Description>Free to share.</Description>
<LevelCollection Copyright="René">
<Level Id="Un"><L>#####</L><L>#@$.#</L><L>#####</L><L></L></Level>
<Level Id="Deux" Copyright="Zoé"><L>#####</L><L>#.$@#</L><L>#####</L></Level>
</LevelCollection></SokobanLevels>
"""
SOKOBAN_SPELLINGS = {
    "standard": TWO_BOXES,
    "dashes": TWO_BOXES.replace(" ", "-"),
    "underscores": TWO_BOXES.replace(" ", "_"),
    "letters": TWO_BOXES.replace("@", "p").replace("$", "b"),
    "run-length": "7#|#5-#|#-2$2-#|#@-2.-#|7#\n",
    "groups": "7#|#2(--)-#|#-2$2-#|#@-2.-#|7#\n",
    "ampersand": TWO_BOXES.replace("@", "&").replace("$", "B"),
    "x-walls": TWO_BOXES.replace("#", "X").replace("$", "*"),
    "digit rows": TWO_BOXES.translate(str.maketrans(" #$.@", "01234")),
    "sokoplayer": "https://player.invalid/?w=7&h=5&lvl=HHHHHHH|H_____H|H_$$__H|Ha_.._H|HHHHHHH\n",
    "escaped link": "https://x.invalid/p?level=7%23%7C%235-%23%7C%23-2$2-%23%7C%23@-2.-%23%7C7%23\n",
    "own link": f"Try this: {to_link(PLAIN, 'https://x.invalid/')}.\n",
}
SMALL = maze("#####\n#S  #\n### #\n#E  #\n#####")
GRID = [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 1, 1, 0, 1], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1]]
MARKED = "#####\n#S  #\n### #\n#E  #\n#####\n"
DIGITS = MARKED.translate(str.maketrans("# ", "10"))
MAZE_SPELLINGS = {
    "spaces": MARKED,
    "dots": MARKED.replace(" ", "."),
    "S and G": MARKED.replace("E", "G"),
    "S and F": MARKED.replace("E", "F"),
    "A and B": MARKED.replace("S", "A").replace("E", "B"),
    "blocks": MARKED.replace("#", "█"),
    "spaced out": "\n".join(map(" ".join, MARKED.replace(" ", ".").split())) + "\n",
    "layout": MARKED.translate(str.maketrans("#SE", "%P.")),
    "thin walls": "+--+--+\n|S    |\n+--+  +\n|E    |\n+--+--+\n",
    "micromouse": "o---o---o\n| S     |\no---o   o\n| G     |\no---o---o\n",
    "object": json.dumps({"maze": GRID, "start": [1, 1], "end": [3, 1]}, indent=1) + "\n",
} | {
    f"csv {separator!r}": "\n".join(map(separator.join, DIGITS.split())) + "\n"
    for separator in [",", ";", "\t", " ", ""]
}
SAVINGS = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without bom": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "fence": lambda text: f"I am stuck here, any idea?\n```text\n{text}```\nThanks!",
    "indented": lambda text: indent(text, "    "),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "title": lambda text: f"My first one\n\n{text}",
    "no last newline": str.rstrip,
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("spelling", [*SOKOBAN_SPELLINGS, *MAZE_SPELLINGS])
def test_every_spelling_saved_in_every_way_is_the_same_board(spelling, saving):
    expected = PLAIN if spelling in SOKOBAN_SPELLINGS else SMALL
    (level,) = read(SAVINGS[saving]((SOKOBAN_SPELLINGS | MAZE_SPELLINGS)[spelling]))
    assert (level.kind, level.rows()) == (expected.kind, expected.rows())


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(GRID),
        json.dumps([list(map(float, row)) for row in GRID], indent=1),
        "".join(" ".join(f"{cell:.18e}" for cell in row) + "\n" for row in GRID),
        f"# My maze\nmoves = [(0, 1), (1, 0), (0, -1), (-1, 0)]\nmaze = {GRID}\nprint(maze)",
        "int m[5][5] = {\n" + "".join(f"  {{{str(row)[1:-1]}}},\n" for row in GRID) + "};",
        ",,,,,,\n" + "".join(f",{','.join(map(str, row))},\n" for row in GRID),
    ],
)
def test_grids_in_programs_and_spreadsheets(text):
    (level,) = read(text)
    assert solve(level).solution == "EESS"
    assert "inner corner" in level.notes[0]


@pytest.mark.parametrize(
    ("rows", "solution", "note"),
    [
        ("1011 1001 1101", "SES", "two openings"),
        ("001 100 110", "ESES", "top left corner"),
        ("110 000 011", None, "does not tell"),
        ("1000 1110 0011", None, "swap walls"),
    ],
)
def test_ends_are_assumed_and_said(rows, solution, note):
    (level,) = read(rows.replace(" ", "\n"))
    assert solve(level).solution == solution
    assert note in level.notes[0]


@pytest.mark.parametrize("gap", range(1, 5))
@pytest.mark.parametrize("text", ["0,0,0 0,0,0 S,1,E 0,1,0 0,0,0", "... ... S#E .#. ..."])
def test_an_empty_row_costs_a_maze_none_of_its_rows(text, gap):
    rows = text.split()
    (level,) = read("\n".join([*rows[:gap], "", *rows[gap:]]))
    assert level.height == 5


def test_spaces_at_the_edge_of_a_maze_are_floor():
    assert solve("#   #\n# # B\n  #\nA####\n").solution == "NENNEESE"


def test_nearest_of_several_exits_counts():
    assert solve("#######\n#E..S.E\n#######").solution == "EE"


def test_movingai_map_has_no_ends():
    (level,) = read("type octile\nheight 2\nwidth 3\nmap\n.@.\nGS.\n")
    assert solve(level).status == "invalid"
    assert solve(level, start=(0, 0), exit=(0, 2)).solution == "SEEN"


def test_digit_levels_in_a_comment_and_on_one_line():
    rows = "".join(f"# {row}\n" for row in re.findall(".{10}", THREE_BOXES_DIGITS))
    levels = read(f"import sys\n{rows}level = '{THREE_BOXES_DIGITS}'\n")
    assert [solve(level).solution for level in levels] == [THREE_BOXES] * 2


def test_zeros_and_ones_are_a_maze_at_any_width():
    assert read("\n".join(["0" * 100] * 3))[0].kind is Kind.MAZE


def test_other_digits_ask_for_the_format():
    with pytest.raises(ReadError, match="format="):
        read("2001\n1101\n3001")
    assert solve(read("2001\n1101\n3001", format="digit-maze")[0]).solution == "EESSWW"


@pytest.mark.parametrize(
    "text",
    [
        f"; One\n\n{ONE_PUSH}\n; Two\n\n{TWO_BOXES}",
        f"{ONE_PUSH}Title: One\n\n{TWO_BOXES}Title: Two\n",
        f"A long header, of prose.\nIt goes on.\n\nOne\n{ONE_PUSH}\nTwo\n{TWO_BOXES}",
        f"{ONE_PUSH}One\n\n{TWO_BOXES}Two\n",
    ],
)
def test_titles_above_or_below(text):
    assert [level.title for level in read(text)] == ["One", "Two"]


def test_comment_blocks_hide_their_boards():
    (level,) = read(f"{ONE_PUSH}Author: Me\nComment:\nFirst.\n\n{TWO_BOXES}Comment-End:\n")
    assert (level.author, level.comment) == ("Me", f"First.\n\n{TWO_BOXES.strip()}")


def test_stored_solutions_are_replayed():
    (level,) = read("######\n#@$ .#\n######\n\nSolution\n2r\n\nSolution\nRL\n")
    assert level.solutions == ("RR",)
    assert "line 9 is wrong" in level.notes[0]


def test_hexoban_is_listed_and_never_solved():
    hexoban, plain = read(f"{TWO_BOXES}Game: Hexoban\n\n{TWO_BOXES}")
    assert (solve(hexoban).status, solve(plain).status) == ("invalid", "solved")
    assert "unsupported" in hexoban.problems[0].message


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (TWO_BOXES, TWO_BOXES.replace("$$", "$?")),
        (MARKED, MARKED.replace("### #", "##? #")),
        (DIGITS, DIGITS.replace("11101", "1101")),
        (SOKOBAN_SPELLINGS["x-walls"], SOKOBAN_SPELLINGS["x-walls"].replace("**", "*?")),
    ],
)
def test_a_broken_level_hides_no_other(good, bad):
    first, broken, last = read(f"{good}\n{bad}\n{good}")
    assert not first.problems
    assert not last.problems
    assert re.search(r"[Ll]ine 9\b", broken.problems[0].message)


@pytest.mark.parametrize("spoilt", ["Maze: {}", "{}  <- the entrance", "{} ; top", "{}?=(x"])
@pytest.mark.parametrize("text", [MARKED, DIGITS, MAZE_SPELLINGS["csv ' '"], TWO_BOXES])
def test_a_first_row_with_words_beside_it_is_not_lost_silently(text, spoilt):
    first, rest = text.split("\n", 1)
    try:
        said = read(f"{spoilt.format(first)}\n{rest}")[0].notes[-1]
    except ReadError as error:
        said = error.message
    assert re.search(r"[Ll]ine 1\b", said)


@pytest.mark.parametrize("title", ["Level 10", "### Yard", "10", "-----", "No. 101"])
@pytest.mark.parametrize("text", [MARKED, DIGITS, ONE_PUSH])
def test_a_title_that_touches_the_board_is_no_lost_row(text, title):
    assert read(f"{title}\n{text}")[0].notes == ()


def test_slc():
    levels = read(SLC.encode("latin-1"))
    assert (levels.title, levels.comment, levels.notes) == ("Café & bar", "Free to share.", ())
    assert [(level.title, level.author) for level in levels] == [("Un", "René"), ("Deux", "Zoé")]
    assert [solve(level).solution for level in levels] == ["R", "L"]


def test_slc_that_breaks_off_keeps_its_first_levels():
    first, cut = read(SLC[: SLC.index("#.$@")])
    assert first.title == "Un"
    assert "line 6" in cut.problems[0].message


@pytest.mark.parametrize(
    ("title", "encoding", "guess"),
    [
        ("François", "latin-1", "1252"),
        ("Conceição “à” Jürgen", "cp1252", "1252"),
        ("Größe", "latin-1", "1252"),
        ("Niño", "latin-1", "1252"),
        ("Café", "latin-1", "1252"),
        ("倉庫番", "cp932", "Shift-JIS"),
        ("仓库", "gbk", "GBK"),
        ("第1关 Easy", "gbk", "GBK"),
    ],
)
def test_legacy_encodings_are_guessed_and_said(title, encoding, guess):
    levels = read(f"{TWO_BOXES}Title: {title}\n".encode(encoding))
    assert levels[0].title == title
    assert guess in levels.notes[0]


@pytest.mark.parametrize("title", ["90°", "3×3", "é"])
def test_a_little_utf_8_is_no_guess(title):
    levels = read((f"{ONE_PUSH}\n" * 12_000 + f"{ONE_PUSH}Title: {title}\n").encode())
    assert (levels[-1].title, levels.notes) == (title, ())


@pytest.mark.parametrize(
    ("title", "declared", "real"),
    [
        ("Склад", "windows-1251", "cp1251"),
        ("仓库", "GBK", "gbk"),
        ("倉庫番", "Shift-JIS", "cp932"),
        ("François", "UTF-8", "cp1252"),
        ("Zoé", "latin1", "utf-8"),
    ],
)
def test_a_declared_encoding_counts_unless_it_is_wrong(title, declared, real):
    text = SLC.replace("ISO-8859-1", declared).replace("é", "e").replace("Un", title)
    levels = read(text.encode(real))
    assert (levels[0].title, bool(levels.notes)) == (title, title == "François")


def test_a_byte_that_no_usual_encoding_has_costs_no_level():
    assert read(ONE_PUSH.encode() + b"Title: a\x81 \x8d\n")[0].cells == board(ONE_PUSH).cells


@pytest.mark.parametrize("padding", [b"\x1a", bytes(40)])
def test_an_old_files_padding_is_not_binary(padding):
    assert read(ONE_PUSH.encode() + padding)[0].cells == board(ONE_PUSH).cells


def test_no_break_spaces_in_latin_1_keep_rows_whole():
    assert read(TWO_BOXES.replace(" ", "\u00a0").encode("latin-1"))[0].cells == PLAIN.cells


def test_encoding_can_be_named():
    content = f"{ONE_PUSH}Title: Склад\n".encode("cp1251")
    assert read(content, encoding="cp1251")[0].title == "Склад"
    with pytest.raises(ReadError, match="Line 4 is not valid utf-8"):
        read(content, encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (bytes(range(256)) * 9, "binary"),
        (b"PK\3\4rest", "ZIP"),
        ("https://levels.invalid/play?id=7", "holds no board"),
        ("https://player.invalid/?w=5&h=3&lvl=HHHHH|Ha$.H", "cut"),
        ("99999999999#|#@$.#|5#", "more than"),
        ("9(9(9(9(9(9(9(#)))))))|#@$.#|5#", "more than"),
        ("[" * 100_000, "nested"),
        ('{"grid": ' + "[" * 100_000, "nested"),
        ('{"a":' * 100_000, "No maze"),
        ("0," * 400_000, "2049 x 2049"),
        ("#" * 200 + "\n#@$.#\n#####", "128 x 128"),
        ("\n".join(["0" * 2050] * 3), "2049 x 2049"),
        ("#@$.#\n#####\n\n" * 20_001, "20,000 levels"),
        (b"#" * (17 << 20), "16 MB"),
        ('<!DOCTYPE SokobanLevels [<!ENTITY a "aa">]><SokobanLevels/>', "entity"),
        ("<SokobanLevels>" + "<a>" * 99, "nested"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n", "cut short"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(ReadError, match=cause):
        read(content)


def test_costs():
    (level,) = read(
        dedent("""
        costs
        exit 2,3
        S9#
        123
    """)
    )
    assert level.cells == bytes([8, 0x80, 1, 0, 0x10, 0x22])


SAMPLES = [SLC, *SOKOBAN_SPELLINGS.values(), *MAZE_SPELLINGS.values(), "costs\nS2\n#E\n"]
PIECES = st.sampled_from([*SAMPLES, *"\n\n\n#@$.01SE|+-()[]{},;: ", "Title: ", "Solution\n"])


@given(st.lists(st.tuples(PIECES | st.text(max_size=5), st.integers(0, 60), st.booleans())))
def test_any_text_gives_levels_or_a_clean_error(pieces):
    text = "".join(piece[cut:] if tail else piece[:cut] for piece, cut, tail in pieces)
    try:
        levels = read(text.encode())
    except ReadError as error:
        assert str(error)
    else:
        assert all(level.problems or level.players for level in levels)
