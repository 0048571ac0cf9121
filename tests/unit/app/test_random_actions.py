import random

from fakes import Tab
from solver import read
from wording import says


def test_random_actions_raise_nothing_and_undo_returns_to_the_start():
    rng, tab = random.Random(7), Tab()
    app = tab.app

    def point():
        return rng.randrange(tab.level.height), rng.randrange(tab.level.width)

    def stroke():
        tools = ["wall", "floor", "player", "goal", app.kind.fifth_tool]
        tab.stroke(point(), point(), tool=rng.choice(tools))

    drawing = [
        stroke,
        stroke,
        lambda: setattr(app.editor, "shape", rng.choice(["pen", "line", "rectangle", "select"])),
        lambda: app.form.transform(rng.choice(["rotate", "mirror", "trim"])),
        lambda: setattr(app.form, rng.choice(["width", "height"]), rng.randint(1, 9)),
        *(app.editor.selection.copy, app.editor.paste, app.editor.selection.erase, app.form.clear),
        *(app.reporter.mend, app.reporter.fill),
    ]
    playing = [lambda: app.player.tap(point()), app.coach.hint, app.coach.go_back]
    anytime = [
        *(
            lambda name=name: getattr(app.mode, name)()
            for name in ("undo", "undo", "redo", "solve")
        ),
        *(app.stop, app.sharing.share),
        *(app.bar.toggle, app.bar.forward, app.solver.shorten),
        lambda: setattr(app.answers, "chosen", "0"),
        lambda: app.bar.tick(1),
        lambda: tab.keys(rng.choice(["up", "down", "left", "right", "enter", "+", "0"])),
        lambda: setattr(app.modes, "name", rng.choice(app.kind.modes)),
        lambda: setattr(app.watcher, "rival", rng.choice(["", "dfs"])),
        lambda: setattr(app.watcher, "shows_map", rng.random() < 0.5),
        lambda: setattr(app.ground, "shows_dead_squares", rng.random() < 0.5),
        lambda: setattr(app.textbook.second, "algorithm", rng.choice(["", "astar"])),
        lambda: setattr(app.reporter, "unfolded", rng.random() < 0.5),
        lambda: tab.settle(until=lambda: rng.random() < 0.1),
    ]
    for round_ in range(40):
        app.navigator.open_example(["pillars", "three_boxes"][round_ % 2])
        start = tab.level
        for _ in range(100):
            rng.choice(anytime + (playing if app.modes.name == "play" else drawing))()
            tab.look()
            assert not says(tab.status, "job_crashed")
        app.modes.name = "draw"
        while app.mode.can_undo:
            app.mode.undo()
        assert tab.level == start == read(f"#{tab.fragment}")[0]
