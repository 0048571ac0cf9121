import json
import random

from boards import ONE_PUSH, TWO_BOXES
from fakes import Disk, Tab
from solver import read, to_link

PAIR = f"{ONE_PUSH}Title: One\n\n{TWO_BOXES}Title: Two\n"


def titles(tab):
    return [entry["title"] for entry in tab.app.shelves.levels]


def drawings(tab):
    return {entry["key"] for entry in tab.app.library.levels("drawings")}


def test_the_bare_address_brings_back_level_and_position(tab):
    tab.load(PAIR, "pair.sok")
    tab.app.navigation.turn("1")
    tab.keys("up up")
    tab.settle()
    again = tab.reopen(bare=True)
    assert (again.desk.level.title, again.desk.game.made) == ("Two", "uu")
    assert again.app.navigation.shelf_label == "Level 2 of 2"


def test_the_best_path_on_a_maze_with_costs_is_the_cheapest(tab):
    tab.load("costs\nS9E\n111\n", "swamp.txt")
    assert tab.solve() == "SEEN"
    tab.desk.mode = "play"
    tab.app.player.restart()
    tab.keys("right right")
    tab.settle()
    again = tab.reopen()
    assert again.app.player.best_score == "Best: 4 moves, cost 4"
    again.app.solver.show_best()
    assert again.desk.game.moves == "SEEN"
    restored = Tab()
    restored.app.library.restore(again.app.library.backup())
    assert restored.app.library.progress(again.app.navigation.board_key)["cheapest"] == [4, "SEEN"]


def test_a_link_never_overwrites_a_draft(tab):
    tab.stroke((3, 1))
    tab.settle()
    other = Tab(tab.disk, to_link(ONE_PUSH)[1:])
    other.desk.mode = "draw"
    other.stroke((0, 0), tool="floor")
    other.settle()
    assert len(drawings(tab.reopen())) == 2


def test_a_collection_is_made_ordered_edited_and_pruned(tab):
    shelves = tab.app.shelves
    shelves.new_collection()
    for name in "pillars", "corridors":
        tab.app.navigation.open_example(name)
        shelves.add_current()
    shelves.move("1 -1")
    shelves.start_renaming("1")
    shelves.rename("Posts")
    shelves.delete("0")
    assert titles(tab) == ["Posts"]
    shelves.undelete()
    shelves.pick("0")
    tab.stroke((3, 1))
    tab.app.navigation.save_back()
    tab.settle()
    again = tab.reopen()
    again.app.shelves.show()
    assert (titles(again), again.picture()[3][1], drawings(again)) == (
        ["Corridors", "Posts"],
        "#",
        set(),
    )
    again.app.shelves.search = "post"
    assert again.app.shelves.matches == [1]


def test_a_backup_restores_everything_elsewhere(tab):
    tab.stroke((3, 1))
    tab.load(PAIR, "pair.sok")
    tab.keys("right")
    tab.app.shelves.back_up()
    backup, other = tab.downloads["pushpath-backup.json"], Tab()
    other.app.opener.open_file("cut.json", backup[:-9])
    assert "Nothing was restored" in other.desk.status
    for _ in range(2):
        other.app.opener.open_file("backup.json", backup)
    assert json.loads(other.app.library.backup()) == json.loads(backup)


def test_two_tabs_that_edit_one_drawing_both_keep_their_work(tab):
    tab.stroke((3, 1))
    tab.settle()
    other = tab.reopen()
    tab.stroke((4, 1))
    other.stroke((5, 1))
    tab.settle()
    other.settle()
    assert drawings(tab.reopen()) == {it.app.navigation.board_key for it in (tab, other)}
    assert "Both versions" in other.desk.status


def test_a_tab_that_closes_at_once_loses_nothing(tab):
    tab.stroke((3, 1))
    assert not tab.disk.records
    assert tab.reopen(bare=True).picture()[3][1] == "#"


def test_damaged_and_newer_records_are_never_overwritten():
    disk = Disk()
    held = {"last": '{"format": 99, "data": 1}', "drawing:a": "{broken"}
    disk.records |= held
    tab = Tab(disk)
    tab.stroke((3, 1))
    tab.settle()
    assert held.items() <= disk.records.items()
    assert "2 saved items" in tab.app.library.trouble
    assert tab.reopen(bare=True).picture()[3][1] == "#"


def test_starter_levels_go_on_where_one_left_off(tab):
    for title in "Starter 1", "Starter 2":
        tab.app.opener.play_starter()
        tab.settle()
        assert tab.desk.level.title == title
        tab.app.player.move(tab.solve())


def test_random_actions_raise_nothing_and_undo_returns_to_the_start():
    rng, tab = random.Random(7), Tab()
    app, desk = tab.app, tab.desk

    def point():
        return rng.randrange(desk.level.height), rng.randrange(desk.level.width)

    def stroke():
        tools = ["wall", "floor", "player", "goal", "cost" if desk.is_maze else "box"]
        tab.stroke(point(), point(), tool=rng.choice(tools))

    drawing = [
        stroke,
        stroke,
        lambda: setattr(app.editor, "shape", rng.choice(["pen", "line", "rectangle", "select"])),
        lambda: app.editor.transform(rng.choice(["rotate", "mirror", "trim"])),
        lambda: setattr(app.editor, rng.choice(["width", "height"]), rng.randint(1, 9)),
        *(app.editor.copy, app.editor.paste, app.editor.erase, app.editor.clear),
    ]
    playing = [lambda: app.player.tap(point()), app.coach.hint, app.coach.go_back]
    anytime = [
        *(desk.undo, desk.undo, desk.redo, app.solve, app.stop, app.sharing.share),
        *(desk.timeline.toggle, desk.timeline.forward, app.solver.shorten, app.solver.show_best),
        lambda: desk.timeline.tick(1),
        lambda: tab.keys(rng.choice(["up", "down", "left", "right", "enter", "+", "0"])),
        lambda: setattr(desk, "mode", rng.choice(["draw", "play", "watch"][: 2 + desk.is_maze])),
        lambda: setattr(app.watcher, "rival", rng.choice(["", "dfs"])),
        lambda: setattr(app.watcher, "shows_map", rng.random() < 0.5),
        lambda: setattr(app.badge, "shows_dead_squares", rng.random() < 0.5),
        lambda: tab.settle(until=lambda: rng.random() < 0.1),
    ]
    for round_ in range(40):
        app.navigation.open_example(["pillars", "three_boxes"][round_ % 2])
        start = desk.level
        for _ in range(100):
            rng.choice(anytime + (playing if desk.playing else drawing))()
            tab.look()
            assert "unexpectedly" not in desk.status
        desk.mode = "draw"
        while desk.can_undo:
            desk.undo()
        assert desk.level == start == read(f"#{tab.entries[-1][0]}")[0]
