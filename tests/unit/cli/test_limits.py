"""Memory follows the size of the boards, and no command writes a file that cannot be opened."""

import tracemalloc
from dataclasses import replace

import pytest

from boards import ONE_PUSH, board, maze
from solver import Collection, Kind, Level, api, read, to_link, write
from solver.cli import generate, main
from solver.formats import collection, collection_link, json_levels
from solver.formats.registry import WRITTEN
from solver.level import GOAL, PLAYER
from solver.messages import Refusal

SIDE, LEVELS = 64, 60
ALL_PLACED = f"{SIDE}#|#@{SIDE - 3}*#|{SIDE - 3}(#{SIDE - 2}*#|){SIDE}#\n\n"
PLACED = read(ALL_PLACED * LEVELS)
WITHOUT_GOALS = read(ALL_PLACED.replace("*", "$") * LEVELS)
ALL_EXITS = [Level(Kind.MAZE, SIDE, SIDE, bytes([PLAYER] + [GOAL] * (SIDE**2 - 1)))] * LEVELS

MOST_BYTES = 25 * LEVELS * SIDE**2
"""A set of squares takes 60 bytes or more for each, so no level may keep one."""

CROWDED_FILES = {
    "rle": ALL_PLACED * LEVELS,
    "xsb": write(PLACED, "xsb"),
    "slc": write(PLACED, "slc"),
    "json": write(PLACED, "json"),
    "csv": write(WITHOUT_GOALS, "csv"),
    "link": "#" + collection_link.encode(PLACED),
    "problems": write(WITHOUT_GOALS, "rle"),
    "maze": write(ALL_EXITS, "text"),
    "maze links": "\n".join(map(to_link, ALL_EXITS)),
}


@pytest.fixture(autouse=True)
def small_read_buffer(monkeypatch):
    """The room that is set aside for the largest file would hide all else."""
    monkeypatch.setattr(api, "MAX_BYTES", 1 << 20)


def peak_bytes(tmp_path, command, content):
    path = tmp_path / "levels.txt"
    path.write_text(ONE_PUSH)
    main([command, str(path)])  # Imports are not to be measured.
    path.write_text(content)
    tracemalloc.start()
    try:
        assert main([command, str(path)]) == 0
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", CROWDED_FILES)
def test_listing_crowded_levels_takes_little_memory(tmp_path, name):
    assert peak_bytes(tmp_path, "list", CROWDED_FILES[name]) < MOST_BYTES


@pytest.mark.parametrize("command", ["solve", "convert", "link"])
def test_other_commands_keep_no_squares_of_levels_that_are_done(tmp_path, command):
    assert peak_bytes(tmp_path, command, CROWDED_FILES["rle"]) < MOST_BYTES


def test_crowded_levels_still_know_their_squares():
    level = WITHOUT_GOALS[0]
    inner = range(1, SIDE - 1)
    player, *boxes = (row * SIDE + column for row in inner for column in inner)
    assert (level.players, level.boxes, level.goals) == ([player], set(boxes), set())
    assert level.problems[0].squares == tuple(boxes)
    assert PLACED[0].goals == set(boxes)


@pytest.mark.parametrize(
    ("size", "count", "limit"),
    [
        (201, 500, "16 MB"),
        (51, 20_000, "16 MB"),
        ("5x101", 12_000, "lines"),
        (201, 2000, "squares"),
    ],
)
def test_too_many_mazes_are_refused_after_the_first(
    tmp_path, capsys, monkeypatch, size, count, limit
):
    seeds, make = [], generate._make

    def counted(args, seed):
        assert not seeds
        seeds.append(seed)
        return make(args, seed)

    monkeypatch.setattr(generate, "_make", counted)
    path = tmp_path / "mazes.txt"
    path.write_text("kept")
    assert main(["generate", "maze", f"--size={size}", f"--count={count}", f"-o{path}"]) == 2
    assert f"{limit}, so Pushpath could not open it" in capsys.readouterr().err
    assert path.read_text() == "kept"


@pytest.mark.parametrize("format", WRITTEN)
def test_every_format_writes_up_to_the_last_byte_that_is_read(monkeypatch, format):
    level = maze("S..\n.#.\n..E") if format == "text" else board(ONE_PUSH)
    levels = Collection((replace(level, title="仓库"),) * 3)
    text = write(levels, format)
    monkeypatch.setattr(collection, "MAX_BYTES", len(text.encode()))
    assert write(levels, format) == text
    monkeypatch.setattr(collection, "MAX_BYTES", len(text.encode()) - 1)
    with pytest.raises(Refusal, match="could not open"):
        write(levels, format)


def test_a_maze_with_a_whole_row_of_exits_is_read_back_whole():
    level = maze("S#..\n...E\nEEEE\nEEEE")
    assert list(read(write(level, "text"))) == [level]


def test_too_many_levels_are_not_written():
    with pytest.raises(Refusal, match="more than 20,000 levels"):
        write([board(ONE_PUSH)] * 20_001, "xsb")


def test_json_with_too_many_lists_is_not_written(monkeypatch):
    monkeypatch.setattr(json_levels, "MAX_CONTAINERS", 20)
    level = maze("S..\n.#.\n..E")
    assert len(read(write([level] * 2, "json"))) == 2
    with pytest.raises(Refusal, match="more than 20 lists"):
        write([level] * 3, "json")
