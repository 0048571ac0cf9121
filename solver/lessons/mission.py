"""The mission's three mazes and its Sokoban level, which Qi Mo published."""

from __future__ import annotations

from ..level import BOX, FLOOR, GOAL, PLAYER, WALL, Kind, Level

_CELLS = {".": FLOOR, "#": WALL, "S": PLAYER, "E": GOAL, "$": BOX}
BOARDS = {
    "corridors": """
        ############
        #S.........#
        #.######.###
        #.#........#
        #.#.######.#
        #.#.#......#
        #...##.###.#
        #.#....#.###
        #.##.#.....#
        #.#..#####.#
        #...##....E#
        ############
    """,
    "open_room": """
        ############
        #S.........#
        #..........#
        #..........#
        #..........#
        #..........#
        #..........#
        #..........#
        #..........#
        #..........#
        #.........E#
        ############
    """,
    "pillars": """
        ############
        #S..#...#..#
        #.#...#...##
        #...#...#..#
        #.#...#...##
        #...#...#..#
        #.#...#...##
        #...#...#..#
        #.#...#...##
        #...#...#..#
        #.#...#...E#
        ############
    """,
    "three_boxes": """
        ##########
        ##########
        ###...####
        ###.$$####
        ###S$.####
        #####..###
        ####E..###
        ###EE..###
        ##########
        ##########
    """,
}


def mission_level(name: str, title: str = "") -> Level:
    rows = BOARDS[name].split()
    cells = bytes(_CELLS[square] for row in rows for square in row)
    kind = Kind.SOKOBAN if BOX in cells else Kind.MAZE
    return Level(kind, len(rows[0]), len(rows), cells, title)
