"""What `index.html` binds, and when each element is in view."""

from html.parser import HTMLParser
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from app.view.conditions import condition

PAGE = (Path(__file__).resolve().parents[1] / "index.html").read_text(encoding="utf-8")
WITHOUT_END_TAG = {"meta", "link", "img", "input"}
SHOWN_VALUES = "data-text", "data-value", "data-items", "data-current", "data-model"
OTHER_VALUES = "data-findings", "data-options", "data-open", "data-rewind", "data-arg-from"


class Element(NamedTuple):
    attributes: dict
    conditions: list
    """Its own and those of the elements around it. It is in view if they all hold."""
    sections: list
    """The conditions of the sections around it. Its bindings rest unless they all hold."""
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
        sections = self._sections_within(*self._open[-1]) if self._open else []
        if tag == "dialog":
            conditions.append(f"dialogs.open={attributes['data-dialog']}")
        if tag in ("header", "main"):  # A dialog covers them.
            conditions.append("!dialogs.open")
        if tag == "template":
            conditions.append("!mode")
        labels = [it for name, it in self._open if name == "label"]
        element = Element(
            attributes, conditions, sections, labels[-1].label_codes if labels else []
        )
        self.elements.append(element)
        self._note_words(element)
        if tag not in WITHOUT_END_TAG:
            self._open.append((tag, element))

    def handle_endtag(self, tag):
        if tag not in WITHOUT_END_TAG:
            self._open.pop()

    def _sections_within(self, tag, element):
        attributes = element.attributes
        if tag == "template":
            return ["!mode"]
        if tag == "dialog":
            return [f"dialogs.open={attributes['data-dialog']}"]
        if "data-if" in attributes:
            return [*element.sections, attributes["data-if"]]
        return element.sections

    def _note_words(self, element):
        for pair in element.attributes.get("data-words", "").split():
            if pair.startswith("aria-label:"):
                element.label_codes.append(pair.removeprefix("aria-label:"))
        if code := element.attributes.get("data-word"):
            element.label_codes.append(code)
            for name, around in self._open:
                if name in ("button", "label"):
                    around.label_codes.append(code)


_markup = _Markup()
_markup.feed(PAGE)
ELEMENTS = [
    it for it in _markup.elements if any(name.startswith("data-") for name in it.attributes)
]


def paths_in(attributes, names):
    paths = [attributes[name] for name in names if name in attributes]
    return paths + [pair.partition(":")[2] for pair in attributes.get("data-attr", "").split()]


def bound_values(app):
    """What a frame works out: every binding in a section that is in view, hidden or not."""
    values = {}
    for element in ELEMENTS:
        if not all(condition(section)(app) for section in element.sections):
            continue
        attributes = element.attributes
        paths = paths_in(attributes, SHOWN_VALUES + OTHER_VALUES)
        paths += attributes.get("data-widget", "").split()[1:]
        values |= {path: attrgetter(path)(app) for path in paths}
        for name in "data-show", "data-if", "data-enable":
            values[attributes.get(name)] = condition(attributes.get(name, ""))(app)
        if "data-action" in attributes and values[attributes.get("data-show")]:
            values[attributes["data-action"]] = attrgetter(attributes["data-action"])(app)
    return values
