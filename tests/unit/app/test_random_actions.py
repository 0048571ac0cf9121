import random

from fakes import Tab
from person import Person
from solver import read
from wording import says

STAYS_ON_THE_LEVEL = "mode.", "visit.", "bar.", "choices.", "stop", "sharing.share"


def test_random_actions_raise_nothing_and_undo_returns_to_the_start():
    rng, tab = random.Random(7), Tab()
    app, person = tab.app, Person(tab)

    def point():
        return rng.randrange(tab.level.height), rng.randrange(tab.level.width)

    def draw():
        editor, form = app.mode.controls.editor, app.mode.controls.form
        editor.shape = rng.choice(["pen", "line", "rectangle", "select"])
        for _ in range(2):
            tab.stroke(point(), point(), tool=rng.choice(editor.tools))
        if rng.random() < 0.2:
            setattr(form, rng.choice(["width", "height"]), rng.randint(1, 9))

    def use_the_board():
        if app.mode.controls.edits:
            draw()
        elif app.mode.has_game:
            app.mode.player.tap(point())

    def press_a_control():
        controls = [it for it in person.look().controls if it.path.startswith(STAYS_ON_THE_LEVEL)]
        control = rng.choice(controls)
        if control.path != "mode.test":  # That takes long.
            person.click(control)

    actions = [
        *[use_the_board] * 2,
        *[press_a_control] * 5,
        lambda: setattr(app.visit.answers, "chosen", "0"),
        lambda: app.bar.tick(1),
        lambda: tab.keys(rng.choice(["up", "down", "left", "right", "enter", "+", "0"])),
        lambda: setattr(app.stage, "mode_name", rng.choice(app.kind.modes)),
        lambda: setattr(app.choices, "rival", rng.choice(["", "dfs"])),
        lambda: setattr(app.choices, "shows_dead_squares", rng.random() < 0.5),
        lambda: setattr(app.choices.second, "algorithm", rng.choice(["", "astar"])),
        lambda: setattr(app.choices, "shows_report", rng.random() < 0.5),
        lambda: tab.settle(until=lambda: rng.random() < 0.1),
    ]
    for name in ["pillars", "three_boxes"] * 12:
        app.navigator.open_example(name)
        start, visit = tab.level, tab.model.visit
        for _ in range(80):
            rng.choice(actions)()
            if tab.model.visit is not visit:  # A win has led to the next maze.
                start, visit = tab.level, tab.model.visit
            tab.look()
            assert not says(tab.status, "job_crashed")
        app.stage.mode_name = "draw"
        while app.mode.controls.can_undo:
            app.mode.controls.undo()
        assert tab.level == start == read(f"#{tab.fragment}")[0]
