import pytest

from boards import THREE_BOXES_DIGITS, board, maze
from solver import ReadError, Status, read, solve, write
from solver.formats.reading import read_levels
from solver.solving.driver import Options, Solving

CORRIDOR = board("######\n#@$ .#\n######")
GOAL_IS_2 = "[[1,1,1,1,1,1],\n [1,4,3,0,2,1],\n [1,1,1,1,1,1]]\n"
EITHER_WAY = "[[1,1,1,1,1,1,1],\n [1,4,0,0,0,0,1],\n [1,0,3,2,0,0,1],\n [1,1,1,1,1,1,1]]\n"
DEAD_BOTH_WAYS = "[[1,1,1,1,1],\n [1,2,4,3,1],\n [1,1,1,1,1]]\n"


def codes(owner):
    return [note.code for note in owner.coded_notes]


@pytest.mark.parametrize(
    "statement",
    [
        "// 1 wall, 2 goal, 3 box, 4 player",
        "# wall=1 target=2 crate=3 man=4",
        "/* 2: destination\n * 3: box */",
        "const FLOOR = 0, WALL = 1, TARGET = 2, BOX = 3, PLAYER = 4;",
        "#define DEST 2\n#define BOX 3",
        "enum Tile { EMPTY, WALL, GOAL, BOX, PLAYER };",
        'TILES = {0: "floor", 1: "wall", 2: "goal", 3: "box", 4: "player"}',
        "// 0:空地 1:墙 2:目的地 3:箱子 4:人",
        "/* 2代表目标点，3代表箱子 */",
        "Here 2 is a goal and 3 is a box.",
    ],
)
@pytest.mark.parametrize("layout", ["{0}\n{1}", "{1}\n{0}\n"])
def test_a_stated_legend_wins_and_is_no_title(statement, layout):
    (level,) = read(layout.format(statement, GOAL_IS_2))
    assert (level.cells, level.title) == (CORRIDOR.cells, "")
    assert (codes(level), level.doubt) == (["stated_legend"], None)


def test_cells_between_tabs():
    text = "".join(" \t ".join(row) + " \t\n" for row in ("######", "#PX_O#", "######"))
    assert read(text)[0].cells == CORRIDOR.cells


def test_a_count_is_no_legend():
    (level,) = read("; 1 box, 1 goal, 2 walls to pass\n111111\n142031\n111111\n")
    assert (level.cells, level.notes) == (CORRIDOR.cells, ())


@pytest.mark.parametrize(
    "statement", ["# 1 = path, 0 = wall", "// 0--> The cell is blocked", "# 0 is a wall"]
)
def test_a_maze_may_say_that_0_is_wall(statement):
    assert solve(f"{statement}\n[[1,0,0],[1,1,0],[0,1,1]]").solution == "SESE"


def test_letters_by_a_stated_legend():
    (level,) = read("W = wall, A = player, o = box, T = goal, . = floor\nWWWWWW\nWAo.TW\nWWWWWW")
    assert level.cells == CORRIDOR.cells


@pytest.mark.parametrize("legend", ["2=goal,3=box", " 2 = Goal, 3 = box", {2: "goal", "3": "box"}])
def test_the_persons_legend_wins_over_the_files(legend):
    (level,) = read(f"// 2 box, 3 goal\n{GOAL_IS_2}", legend=legend)
    assert level.cells == CORRIDOR.cells


@pytest.mark.parametrize(
    ("text", "legend"),
    [
        ("999999\n975089\n999999", "9=wall,7=player,5=box,8=goal"),
        ("######\n#Y$ .#\n######", "Y=player"),
        ("墙墙墙墙墙墙\n墙人箱空点墙\n墙墙墙墙墙墙", "墙=wall,人=player,箱=box,空=floor,点=goal"),
    ],
)
def test_unknown_symbols_are_listed_until_a_legend_names_them(text, legend):
    with pytest.raises(ReadError, match="legend="):
        read(text)
    (unread,) = read_levels(text)
    assert unread.faults
    assert set(dict(unread.legend)) == set(text) - {"\n"}
    assert read(text, legend=legend)[0].cells == CORRIDOR.cells


@pytest.mark.parametrize(("legend", "cause"), [("2=cake", "no piece 'cake'"), ("goal", "2=goal")])
def test_a_wrong_legend_is_refused(legend, cause):
    with pytest.raises(ReadError, match=cause):
        read(GOAL_IS_2, legend=legend)


def test_a_legend_that_changes_nothing_is_reported():
    assert codes(read("#####\n#@$.#\n#####", legend="2=goal")) == ["legend_unused"]


def test_a_collections_own_levels_tell_box_from_goal():
    levels = read("\n".join([GOAL_IS_2] * 4 + [EITHER_WAY]))
    assert codes(levels) == ["digits_exchanged"]
    assert [solve(level).solution for level in levels] == ["RR"] * 4 + ["dR"]


def test_levels_that_are_dead_either_way_turn_nothing_round():
    assert codes(read("\n".join([DEAD_BOTH_WAYS] * 5))) == []


@pytest.mark.parametrize("format", ["digits", "csv"])
def test_own_exports_are_never_turned_round(format):
    dead = read(GOAL_IS_2)[0]
    levels = read(write([dead] * 5, format))
    assert (levels.notes, solve(levels[0]).status) == ((), Status.UNSOLVABLE)


def test_a_hundred_digits_are_never_in_doubt():
    assert read(THREE_BOXES_DIGITS)[0].doubt is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GOAL_IS_2, 'the other way round it has one. Choose that with `legend=` "2=goal,3=box".'),
        ("S1101\n00101\n0011E", "swapped there is one. Choose that with `swap_walls=`."),
        (DEAD_BOTH_WAYS, "No solution: proven."),
        (f"// 2 box, 3 goal\n{GOAL_IS_2}", "No solution: proven."),
        ("S0100\n00100\n0010E", "No path"),
        ("S##.#\n..#.#\n..##E", "No path"),
    ],
)
def test_a_proof_about_a_guess_names_the_reading_that_has_a_solution(text, message):
    result = solve(text)
    proof = result.message.partition(" (")[0]
    assert (result.status, proof[-len(message) :]) == (Status.UNSOLVABLE, message)


def test_the_other_reading_is_searched_in_slices_too():
    solving = Solving(read(GOAL_IS_2)[0], Options())
    while not solving.advance(0):
        pass
    assert solving.result().is_solvable_otherwise


def test_water_is_said_to_be_wall_and_can_be_floor():
    text = "type octile\nheight 1\nwidth 3\nmap\n.W.\n"
    assert "water_is_wall" in codes(read(text)[0])
    assert (read(text)[0].cells, read(text, legend="W=floor")[0].cells) == (b"\0\1\0", bytes(3))


def test_marks_that_lead_nowhere_are_not_taken_for_a_drawn_path():
    assert read("#####\n#S++#\n###E#\n#####")[0].cells == maze("#####\n#S  #\n###E#\n#####").cells
    with pytest.raises(ReadError):
        read("######\n#S + #\n#+ #E#\n######")
