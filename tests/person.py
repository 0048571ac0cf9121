"""Someone who uses the page's model through `index.html`: they see and press only what it shows.

After each action one rule is checked: it changed something visible, or the page said why not.
"""

from operator import attrgetter
from typing import NamedTuple

from app.common.words import word
from app.view.conditions import condition
from fakes import Tab
from markup import ELEMENTS, SHOWN_VALUES, paths_in

ARROW_KEYS = {"u": "ArrowUp", "d": "ArrowDown", "l": "ArrowLeft", "r": "ArrowRight"}
SEEN = [it for it in ELEMENTS if {"data-action", *SHOWN_VALUES} & it.attributes.keys()]


class Control(NamedTuple):
    name: str
    attributes: dict

    @property
    def path(self):
        return self.attributes.get("data-action") or self.attributes["data-model"]


class Screen(NamedTuple):
    scenes: list
    values: dict
    """By the name that `index.html` binds."""
    controls: list
    """The buttons and check boxes that can be used."""


class Person:
    def __init__(self, tab=None):
        self.tab = tab or Tab()
        self._app = self.tab.model
        self._screen = None
        self._said = []
        self._overhear("say")
        self._overhear("complain")

    @property
    def screen(self):
        self._screen = self._screen or self.look()
        return self._screen

    @property
    def status(self):
        return self._app.status

    def reads(self, name):
        """What an element that is bound to this shows. None if there is none in view."""
        return self.screen.values.get(name)

    def can_press(self, name):
        return any(control.name == name for control in self.screen.controls)

    def press(self, name):
        controls = [control for control in self.screen.controls if control.name == name]
        assert controls, f"There is no {name} to press. The page says: {self.status}"
        self.use(controls[0])

    def use(self, control):
        self._act(control.name, lambda: self.click(control))

    def walk(self, moves):
        for move in moves.lower():
            self._act(move, lambda move=move: self._app.keyboard.press(ARROW_KEYS[move]))

    def open(self, level):
        self._act("Open", lambda: self._app.navigator.open(level, "play"))

    def wait(self, until=lambda: False, replies=None):
        """Until the page has nothing left to do, or its workers have replied so often."""
        count = 0
        while self.tab.pending and not until() and count != replies:
            self.tab.pending.popleft()()
            self._app.sync()
            self._screen = None
            count += 1

    def _act(self, name, action):
        before = self.screen
        self._said.clear()
        self._app.notices.announce("")
        action()
        self._app.sync()
        self._screen = None
        has_said_why = any(text and text in self.status for text in self._said)
        is_blocked = self._app.notices.announcement == word("way_blocked")
        assert self.screen != before or has_said_why or is_blocked, (
            f"{name} did nothing, and the page did not say why. It says: {self.status!r}"
        )

    def click(self, control):
        """Without the check that it does something."""
        attributes = control.attributes
        if path := attributes.get("data-action"):
            arguments = [attributes["data-arg"]] if "data-arg" in attributes else []
            if "data-arg-from" in attributes:
                arguments = [attrgetter(attributes["data-arg-from"])(self._app)]
            attrgetter(path)(self._app)(*arguments)
        else:
            owner_path, _, name = attributes["data-model"].rpartition(".")
            owner = attrgetter(owner_path)(self._app)
            setattr(owner, name, not getattr(owner, name))
        self._app.sync()

    def look(self):
        known = {}

        def holds(expression):
            if expression not in known:
                known[expression] = condition(expression)(self._app)
            return known[expression]

        values, controls = {}, []
        for element in SEEN:
            if not all(map(holds, element.conditions)):
                continue
            attributes = element.attributes
            paths = paths_in(attributes, SHOWN_VALUES)
            values |= {path: attrgetter(path)(self._app) for path in paths}
            is_button = "data-action" in attributes and "data-items" not in attributes
            is_control = is_button or attributes.get("type") == "checkbox"
            if is_control and holds(attributes.get("data-enable", "")):
                names = [*map(word, element.label_codes), *(values[path] for path in paths)]
                controls.append(Control(names[0], attributes))
        values.pop("notices.announcement", None)  # Only screen readers get it.
        return Screen(self._app.mode.scenes(), values, controls)

    def _overhear(self, name):
        notices = self._app.notices
        tell = getattr(notices, name)

        def told(text):
            self._said.append(text)
            tell(text)

        setattr(notices, name, told)
