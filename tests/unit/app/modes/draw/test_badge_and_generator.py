from solver import Level


def test_badge_follows_the_drawing(tab):
    tab.draw()
    badge = tab.app.mode.badge
    tab.settle()
    assert badge.text == "Solvable: 18 moves"
    tab.stroke((10, 9), (9, 9), (9, 10))
    assert badge.text == "Can it be solved? Not known yet"
    tab.settle()
    assert badge.text == "No solution"


def test_the_badge_learns_from_solve_where_it_does_not_look_itself(tab):
    tab.app.navigator.open(Level.from_coordinates("maze", 601, 601, player=(0, 0), goals=[(0, 9)]))
    tab.settle()
    assert tab.app.mode.badge.text == "Can it be solved? Not known yet"
    tab.solve()
    assert tab.app.mode.badge.text == "Solvable: 9 moves"
    tab.stroke((0, 5), tool="wall")
    assert tab.app.mode.badge.text == "Can it be solved? Not known yet"


def test_closing_generate_cancels_it(tab):
    level = tab.level
    tab.app.generator.show()
    tab.app.generator.generate()
    tab.app.dialogs.close()
    tab.settle()
    assert tab.level == level


def test_the_badge_ends_with_its_board(tab):
    tab.settle()
    tab.app.navigator.open_new("sokoban")
    assert tab.app.mode.badge.state == ""


def test_the_next_level_is_made_while_one_is_played(tab):
    generator = tab.app.generator
    generator.show()
    generator.boxes, generator.difficulty, generator.seed = 2, "easy", 7
    generator.generate()
    tab.settle()
    assert (tab.app.session.level.title, generator.share_done > 0) == (
        "Easy, 2 boxes, seed 7",
        True,
    )
    generator.show()
    generator.generate()
    assert tab.app.session.level.title == "Easy, 2 boxes, seed 8"
