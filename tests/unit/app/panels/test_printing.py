from xml.etree import ElementTree

from person import Person
from solver import read, solve

LEVELS = "".join(
    f"{board}\nTitle: {title}\n\n"
    for title, board in [
        ("<One>", "#####\n#@$.#\n#####"),
        ("Stuck", "#####\n#@.$#\n#####"),
        ("Three", "#######\n#@$  .#\n#######"),
    ]
)


def texts(pages):
    return [[it.text for it in ElementTree.fromstring(page).iterfind("{*}text")] for page in pages]


def printed(tab):
    tab.settle()
    tab.app.workshop.printer.print()
    return texts(tab.printed)


def test_six_new_mazes_with_answers_take_four_clicks():
    person = Person()
    person.press("Menu")
    person.press("Print…")
    person.tab.app.workshop.printer.source = "new"
    person.wait()
    assert person.can_press("Print")
    pages = printed(person.tab)
    titles = [title for page in pages for title in page]
    assert [len(page) for page in pages] == [2] * 6 and len(set(titles)) == 12
    assert titles[6:] == [f"Answers · {title}" for title in titles[:6]]


def test_the_maze_in_view_comes_first_and_its_code_plays_it(tab):
    workshop = tab.app.workshop
    workshop.make()
    workshop.maze.size = "tiny"
    tab.settle()
    level, title = workshop.maker.level, workshop.maker.title
    workshop.print_made()
    workshop.printer.count, workshop.sheet.has_qr_codes = "6", True
    questions, answers = printed(tab)
    assert questions[0] == f"1. {title}" and len(questions) == len(answers) == 6
    linked = [read(address)[0] for address in tab.qr_codes]
    assert linked[0].cells == level.cells and len({it.cells for it in linked}) == 6
    assert tab.printed[0].count("<svg") == 7


def test_a_maze_too_large_for_a_code_is_printed_without_and_says_so(tab):
    workshop = tab.app.workshop
    workshop.maze.columns, workshop.maze.rows, workshop.sheet.has_qr_codes = 60, 60, True
    workshop.print_made()
    workshop.printer.has_answers = False
    assert len(printed(tab)) == 1
    assert "1 level is too large for a QR code" in workshop.printer.caption


def test_round_mazes_on_letter_paper(tab):
    workshop = tab.app.workshop
    workshop.maze.size, workshop.maze.shape, workshop.sheet.paper = "tiny", "round", "letter"
    workshop.print("new")
    workshop.printer.per_page = "4"
    assert [len(page) for page in printed(tab)] == [4, 2, 4, 2]
    assert 'width="215.9mm"' in tab.printed[0]


def test_a_collection_with_its_answers(tab):
    tab.load(LEVELS, "three.sok")
    tab.app.workshop.print()
    printer = tab.app.workshop.printer
    printer.source = printer.shelf
    printer.has_answers, printer.per_page = True, "4"
    questions, answers = printed(tab)
    assert questions == ["1. <One>", "2. Stuck", "3. Three"]
    assert answers[1::2] == ["→", "There is no solution.", "→3"]
    assert printer.caption == "2 pages. 1 level has no answer."
    printer.first, printer.has_answers = 3, False
    assert printed(tab) == [["Three"]]
    printer.last = 4
    assert (printer.caption, printer.pages) == ("The levels run from 1 to 3.", [])


def test_the_browsers_print_gives_the_level_on_show_and_only_an_answer_on_show(tab):
    tab.settle()
    assert solve(tab.level).solution
    assert texts(tab.app.workshop.pages_on_show()) == [["Corridors"]]
    tab.solve()
    assert texts(tab.app.workshop.pages_on_show()) == [["Corridors"], ["Answers · Corridors"]]


def test_a_new_maze_turns_to_fill_its_place_and_its_answer_with_it(tab):
    tab.app.workshop.print_made()
    printed(tab)
    assert ["rotate(90)" in page for page in tab.printed] == [True, True]
    tab.app.workshop.printer.per_page = "2"
    printed(tab)
    assert "rotate" not in "".join(tab.printed)
