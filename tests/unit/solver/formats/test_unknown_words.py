"""What a text says in words or forms that no reader knows is asked about, and never passed over."""

import pytest

from solver import AmbiguousError, read, solve

GRID = "0 0 0 1 0\n1 1 0 1 0\n0 0 0 0 0\n0 1 1 1 0\n"
LIST = "maze = [[0,0,0,1,0],[1,1,0,1,0],[0,0,0,0,0],[0,1,1,1,0]]\n"


def ends_on_offer(text):
    with pytest.raises(AmbiguousError) as asked:
        read(text)
    levels = (reading[0] for reading in asked.value.readings)
    return [(divmod(it.players[0], 5), divmod(min(it.goals), 5)) for it in levels]


@pytest.mark.parametrize(
    "text",
    [
        GRID + "Départ : (3, 0)\nArrivée : (0, 4)",
        "1" + GRID[1:] + "Départ : (3, 0)\nArrivée : (0, 4)",
        GRID + "Старт: 3, 0\nФиниш: 0, 4",
        "我想从(3,0)走到(0,4)，最少几步？\n" + GRID,
        LIST + "anfang = (3, 0)\nziel = (0, 4)",
        LIST + "start = (3, 0)\nziel = (0, 4)",
        LIST + "start:\n  row: 3\n  col: 0\ngoal:\n  row: 0\n  col: 4",
        GRID.replace(" ", ";") + ";;;;\nStart;3;0;;\nEnd;0;4;;",
    ],
)
def test_pairs_beside_a_grid_are_offered_as_its_ends(text):
    assert ((3, 0), (0, 4)) in ends_on_offer(text)


def test_one_pair_may_be_either_end():
    assert ends_on_offer(GRID + "Meta: (0, 4)") == [((0, 0), (3, 4))]


@pytest.mark.parametrize(
    "beside",
    [
        "Größe: 4, 5",
        "Von (0, 0) nach (3, 4)",
        "Photo by me, 12, 2024",
        "steps = [(0, 1), (1, 0), (0, -1), (-1, 0), (0, 0)]",
        "def f():\n    return (3, 0), (0, 4)",
    ],
)
def test_other_numbers_cause_no_question(beside):
    assert solve(LIST + beside).moves == 7


def test_an_enum_on_one_line_is_code():
    enum = "enum Tile { Floor, Wall, Player, Box, Target }\n"
    assert solve(enum + "const a = [[1,1,1,1,1],[1,2,3,4,1],[1,1,1,1,1]];").solution == "R"


@pytest.mark.parametrize("end", ["\n", "\r\n", "  \n"])
def test_an_empty_row_of_a_spreadsheet_is_floor_where_floor_is_left_empty(end):
    assert solve("S\t\t#\tE\n#\t\t#\t\n\t\t\t\n#\t\t\t#\n".replace("\n", end)).moves == 7
