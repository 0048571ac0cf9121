"""Someone who uses the page's model through `index.html`: they see and press only what it shows.

After each action one rule is checked: it changed something visible, or the page said why not.
"""

from html.parser import HTMLParser
from operator import attrgetter
from typing import NamedTuple

from app.common.words import word
from app.view.conditions import condition
from fakes import PAGE, Tab

ARROW_KEYS = {"u": "ArrowUp", "d": "ArrowDown", "l": "ArrowLeft", "r": "ArrowRight"}
WITHOUT_END_TAG = {"meta", "link", "img", "input"}
SHOWN_VALUES = "data-text", "data-value", "data-items", "data-current", "data-model"


class Element(NamedTuple):
    attributes: dict
    conditions: list
    """Its own and those of the elements around it. It is in view if they all hold."""
    label_codes: list
    """The words in it. A control inside a label shares the label's."""


class _Markup(HTMLParser):
    def __init__(self):
        super().__init__()
        self.elements, self._open = [], []

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        conditions = list(self._open[-1][1].conditions) if self._open else []
        conditions += [attributes[name] for name in ("data-show", "data-if") if name in attributes]
        if tag == "dialog":
            conditions.append(f"dialogs.open={attributes['data-dialog']}")
        if tag in ("header", "main"):  # A dialog covers them.
            conditions.append("!dialogs.open")
        if tag == "template":
            conditions.append("!mode")
        labels = [it for name, it in self._open if name == "label"]
        element = Element(attributes, conditions, labels[-1].label_codes if labels else [])
        self.elements.append(element)
        self._note_words(element)
        if tag not in WITHOUT_END_TAG:
            self._open.append((tag, element))

    def handle_endtag(self, tag):
        if tag not in WITHOUT_END_TAG:
            self._open.pop()

    def _note_words(self, element):
        for pair in element.attributes.get("data-words", "").split():
            if pair.startswith("aria-label:"):
                element.label_codes.append(pair.removeprefix("aria-label:"))
        if code := element.attributes.get("data-word"):
            element.label_codes.append(code)
            for name, around in self._open:
                if name in ("button", "label"):
                    around.label_codes.append(code)


def _bound_elements():
    markup = _Markup()
    markup.feed(PAGE)
    return [it for it in markup.elements if {"data-action", *SHOWN_VALUES} & it.attributes.keys()]


ELEMENTS = _bound_elements()


class Control(NamedTuple):
    name: str
    attributes: dict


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
        self._screen = self._screen or self._look()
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
        self._act(control.name, lambda: self._click(control.attributes))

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
        self._app.notices.announcement = ""
        action()
        self._app.sync()
        self._screen = None
        has_said_why = any(text and text in self.status for text in self._said)
        is_blocked = self._app.notices.announcement == word("way_blocked")
        assert self.screen != before or has_said_why or is_blocked, (
            f"{name} did nothing, and the page did not say why. It says: {self.status!r}"
        )

    def _click(self, attributes):
        if path := attributes.get("data-action"):
            arguments = [attributes["data-arg"]] if "data-arg" in attributes else []
            attrgetter(path)(self._app)(*arguments)
        else:
            owner_path, _, name = attributes["data-model"].rpartition(".")
            owner = attrgetter(owner_path)(self._app)
            setattr(owner, name, not getattr(owner, name))

    def _look(self):
        known = {}

        def holds(expression):
            if expression not in known:
                known[expression] = condition(expression)(self._app)
            return known[expression]

        values, controls = {}, []
        for element in ELEMENTS:
            if not all(map(holds, element.conditions)):
                continue
            attributes = element.attributes
            paths = [attributes[name] for name in SHOWN_VALUES if name in attributes]
            paths += [pair.partition(":")[2] for pair in attributes.get("data-attr", "").split()]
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
