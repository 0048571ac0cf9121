from boards import board

STUCK = board("#######\n#@$#. #\n#     #\n#######")


def draw(tab, level):
    tab.app.navigator.open(level)
    tab.app.stage.mode_name = "draw"
    tab.settle()
    return tab.app.mode.reporter


def test_the_cause_is_told_unasked_and_the_edit_can_be_undone(tab):
    reporter = draw(tab, STUCK)
    assert "row 2, column 3" in reporter.causes[0].words
    assert STUCK.square((1, 2)) in tab.app.mode.scenes()[0].marks["fault"]
    assert reporter.lines == []
    reporter.mend()
    assert reporter.causes == []
    assert tab.solve()
    tab.app.mode.controls.undo()
    assert tab.level.cells == STUCK.cells


def test_spare_floor_is_filled_in_one_step(tab):
    level = board("######\n#@$. #\n#    #\n######")
    reporter = draw(tab, level)
    assert not reporter.can_fill
    tab.app.choices.shows_report = True
    tab.settle()
    assert {line.basis for line in reporter.lines} >= {"", "true of the solution found"}
    reporter.fill()
    assert tab.picture() == ["######", "#@$.##", "######", "######"]
    tab.app.mode.controls.undo()
    assert tab.level.cells == level.cells


def test_a_report_never_outlasts_its_drawing(tab):
    reporter = draw(tab, STUCK)
    tab.app.mode.controls.editor.press((2, 5))
    assert not reporter.can_mend
    tab.app.mode.controls.editor.release()
    assert (reporter.can_mend, reporter.causes) == (False, [])
    tab.settle()
    assert reporter.can_mend
