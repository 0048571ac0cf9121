"""Thin walls, figures and sheets."""

import re
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from solver import read, solve
from solver.drawing import thin_view
from solver.drawing.on_paper import level_figure
from solver.drawing.sheets import PAPERS, PER_PAGE, level_puzzle, sheet_html, sheet_pages
from solver.level import WALL
from solver.making.mazes import make_maze
from solver.search import finish

MAZE = finish(make_maze(1, size=(11, 7), gaps=True))
SOKOBAN = read("######\n#@ $.#\n######")[0]


def lines_of(path):
    return [
        [tuple(map(float, spot.split())) for spot in line.split("L")]
        for line in path.get("d").split("M")[1:]
    ]


def texts(page):
    return [it.text for it in ElementTree.fromstring(page).iterfind(".//{*}text")]


def test_thin_walls_need_every_post():
    assert thin_view.has_thin_walls(MAZE) and thin_view.size_in_rooms(MAZE) == (5, 3)
    assert thin_view.has_thin_walls(finish(make_maze(1, size=(10, 8))))
    cells = bytearray(MAZE.cells)
    cells[MAZE.square((2, 4))] = 0
    assert not thin_view.has_thin_walls(replace(MAZE, cells=bytes(cells)))
    assert not thin_view.has_thin_walls(SOKOBAN)


def test_a_gap_is_one_step_from_its_room():
    in_rooms = finish(make_maze(1, size=(11, 7)))
    moves = solve(in_rooms).solution
    assert thin_view.shown_steps(in_rooms, len(moves)) == len(moves) // 2
    assert thin_view.shown_steps(MAZE, len(solve(MAZE).solution)) == len(moves) // 2 + 2
    assert thin_view.shown_steps(MAZE, 0) == 0
    assert thin_view.shown_steps(replace(MAZE, shows_blocks=True), 7) == 7


@pytest.mark.parametrize("options", [{"size": (12, 9)}, {"shape": "star", "size": (31, 31)}])
def test_exactly_the_walls_beside_rooms_are_drawn(options):
    level = finish(make_maze(2, **options))
    path = ElementTree.fromstring(level_figure(level).to_svg()).find(".//{*}path")
    drawn = set()
    for (x1, y1), (x2, y2) in lines_of(path):
        drawn |= {(2 * y1, 2 * x + 1) for x in range(int(x1), int(x2))}
        drawn |= {(2 * y + 1, 2 * x1) for y in range(int(y1), int(y2))}
    walls = {divmod(square, level.width) for square in level.find(WALL)}
    rooms = {(y, x) for y in range(1, level.height, 2) for x in range(1, level.width, 2)} - walls
    sides = {it for y, x in rooms for it in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1))}
    assert drawn == sides & walls


@pytest.mark.parametrize("blocks", [False, True])
def test_arrows_lead_in_at_the_start_and_out_at_the_exit(blocks):
    figure = level_figure(MAZE, solve(MAZE).solution, blocks)
    lines = lines_of(ElementTree.fromstring(figure.to_svg()).find(".//{*}path"))
    way = lines_of(ElementTree.fromstring(figure.answer))[0]
    (tail_in, tip_in), _, (tail_out, tip_out), _ = lines[-4:]
    heights = [spot[1] for spot in (tail_in, tip_in, way[0], way[-1], tail_out, tip_out)]
    assert all(above < below for above, below in pairwise(heights))
    assert figure.top < heights[0] and heights[-1] < figure.top + figure.height
    assert figure.answer in figure.to_svg(with_answer=True)
    assert figure.answer not in figure.to_svg()


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("per_page", PER_PAGE)
def test_every_figure_lies_on_its_page_and_answers_come_last(paper, per_page):
    puzzle = level_puzzle(MAZE, solve(MAZE).solution)._replace(qr_code=[[1, 0], [0, 1]])
    pages = list(sheet_pages([puzzle] * 7, paper, per_page, "答案"))
    half = -(-7 // per_page)
    assert [puzzle.figure.answer in page for page in pages] == [False] * half + [True] * half
    assert texts(pages[-1])[-1].startswith("答案 · 7. ")
    placings = re.findall(r"translate\((\S+) (\S+)\) scale\((\S+)\)", "".join(pages))
    assert len(placings) == 14
    for x, y, scale in (map(float, it) for it in placings):
        assert 10 < x < x + scale * puzzle.figure.width < PAPERS[paper][0] - 10
        assert 10 < y < y + scale * puzzle.figure.height < PAPERS[paper][1] - 10


def test_titles_stay_text_and_pages_need_no_style():
    title = '<script>&"\0</text>'
    puzzles = [level_puzzle(replace(it, title=title)) for it in (MAZE, SOKOBAN)]
    (page,) = sheet_pages(puzzles, per_page=2)
    assert texts(page) == ['1. <script>&" </text>', '2. <script>&" </text>']
    assert "style" not in page and "<script" not in sheet_html(puzzles, title)


def test_a_long_title_is_cut_and_a_long_answer_is_not():
    puzzle = level_puzzle(replace(SOKOBAN, title="长" * 500), "rrR" + "lr" * 900)
    title, *lines = texts(list(sheet_pages([puzzle], "a4", 6, "Answers"))[-1])
    assert title.endswith("…") and len(title) < 80
    assert " ".join(lines) == "→3" + " ← →" * 900


def test_a_qr_code_is_a_matrix_or_the_callers_svg():
    for code, wanted in (
        ([[True, True], [False, True]], "M0 0h2v1h-2zM1 1h1"),
        ("<svg id='q'/>",) * 2,
    ):
        question, answer = sheet_pages([level_puzzle(MAZE)._replace(qr_code=code)], "a4", 1, "A")
        assert wanted in question and wanted not in answer
