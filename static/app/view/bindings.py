"""Ties elements to the model by their attributes.

data-text="a.b"        the element's text
data-show="a.b !c.d"   shown if all are true; `!` negates, and `a.b=x` compares
data-if="a.b"          the same, and the bindings inside it rest while it is hidden
data-enable="a.b"      usable if all are true
data-attr="max:a.b"    an attribute
data-model="a.b"       a control's value, both ways; data-live also sends it while it changes
data-value="a.b"       a read-only control's value
data-items="a.b"       a list's items, which are buttons with data-buttons
data-options="a.b"     a select's (value, label) pairs
data-findings="a.b"    a list's items, each a piece's name, a text and an aside
data-current="a.b"     which of the items is the current one
data-action="a.b"      called on a click, with data-arg, or the place of the list's item
data-arg-from="a.b"    the action's argument, from the model
data-open="a.b"        whether a `details` is unfolded, both ways
data-rewind="a.b"      scrolled back to its top when this changes
data-dialog="name"     open while `dialogs.open` is this name; with data-light, till a click outside
data-widget="m:C a.b"  drawn by a class in `widgets/`
"""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from pkgutil import resolve_name
from typing import Any

import js

from app.app import App
from app.common.words import word

from .conditions import condition
from .events import Element, Event, Loop, element, focus_board
from .palette import Palette

KEYLESS_CONTROLS = "button, summary, ol, input:is([type=radio], [type=checkbox])"
SECTIONS = "[data-if], dialog"
# In this order, a select has its options and a slider its range before they get a value.
KINDS = (
    *("text", "show", "if", "enable", "attr", "items", "findings", "current"),
    *("options", "value", "model", "open", "rewind", "dialog", "widget"),
)
_UNSET = object()


class Binding:
    def __init__(self, get: Callable[[App], Any], show: Callable[[Any], None]) -> None:
        self.get, self.show, self.shown = get, show, _UNSET


class Section:
    """A part of the page. It is bound when it first comes into view, and rests while it is not."""

    def __init__(self, root: Element, expression: str) -> None:
        self.root, self.is_in_view = root, condition(expression)
        self.bindings: list[Binding] = []
        self.widgets: list[tuple[Any, Callable[[App], Any]]] = []
        self.inner: list[Section] | None = None


class Bindings:
    def __init__(self, app: App, loop: Loop) -> None:
        self._app, self._loop = app, loop
        self._controls: dict[str, list[Binding]] = {}
        self._page = self._being_bound = Section(js.document.documentElement, "")
        self._widgets: list[tuple[Any, Callable[[App], Any]]] = []
        """Those in view, each with the way to its part of the model."""
        self._by_pointer = False
        self._last_clicked: tuple[str, str | None] | None = None
        loop.listen(js.document, "pointerdown", self._on_input_device)
        loop.listen(js.document, "keydown", self._on_input_device)
        loop.listen(js.document, "click", self._on_click)
        loop.listen(js.document, "change", self._on_change)
        loop.listen(js.document, "input", self._on_change)

    def update(self) -> None:
        self._widgets = []
        self._update(self._page)

    def draw_widgets(self, palette: Palette) -> None:
        """After `update`, as a widget may measure a dialog that has just opened."""
        for widget, get in self._widgets:
            widget.update(get(self._app), palette)

    def _update(self, section: Section) -> None:
        if section.inner is None:
            section.inner = self._bind(section)
        for inner in section.inner:  # First, so that a dialog is filled before it opens.
            if inner.is_in_view(self._app):
                self._update(inner)
        self._widgets += section.widgets
        for binding in section.bindings:
            if (value := binding.get(self._app)) != binding.shown:
                binding.shown = value
                binding.show(value)

    def _bind(self, section: Section) -> list[Section]:
        """Gives the scopes within it."""

        def own(selector: str) -> Any:
            return section.root.querySelectorAll(f":is({selector}):not(:scope :is({SECTIONS}) *)")

        self._being_bound = section
        for kind in KINDS:
            for target in own(f"[data-{kind}]"):
                getattr(self, f"_bind_{kind}")(target, target.getAttribute(f"data-{kind}"))
        return [Section(root, _condition_of(root)) for root in own(SECTIONS)]

    def _add(self, get: Callable[[App], Any], show: Callable[[Any], None]) -> Binding:
        self._being_bound.bindings.append(binding := Binding(get, show))
        return binding

    def _bind_text(self, target: Element, path: str) -> None:
        self._add(attrgetter(path), lambda text: setattr(target, "textContent", str(text)))

    def _bind_show(self, target: Element, expression: str) -> None:
        self._add(condition(expression), lambda shown: setattr(target, "hidden", not shown))

    _bind_if = _bind_show

    def _bind_enable(self, target: Element, expression: str) -> None:
        # Not `disabled`: a button that turns itself off would drop the keyboard's focus.
        self._add(condition(expression), lambda on: _set_attribute(target, "aria-disabled", not on))

    def _bind_attr(self, target: Element, pairs: str) -> None:
        def bind(name: str, path: str) -> None:
            self._add(attrgetter(path), lambda value: _set_attribute(target, name, value))

        for pair in pairs.split():
            bind(*pair.split(":"))

    def _bind_items(self, target: Element, path: str) -> None:
        def item(text: str) -> Element:
            made = js.document.createElement("li")
            holder = made
            if target.hasAttribute("data-buttons"):
                holder = made.appendChild(js.document.createElement("button"))
            holder.textContent = text
            return made

        self._add(attrgetter(path), lambda texts: target.replaceChildren(*map(item, texts)))

    def _bind_findings(self, target: Element, path: str) -> None:
        def item(line: tuple[str, str, str]) -> Element:
            made = element("finding").content.firstElementChild.cloneNode(True)
            sprite, text, aside = made.querySelectorAll("use, span, small")
            piece, text.textContent, aside.textContent = line
            sprite.setAttribute("href", f"#piece-{piece}")
            return made

        self._add(attrgetter(path), lambda lines: target.replaceChildren(*map(item, lines)))

    def _bind_current(self, target: Element, path: str) -> None:
        def show(state: tuple[int, object]) -> None:
            for old in target.querySelectorAll("[aria-current]"):
                old.removeAttribute("aria-current")
            if item := target.children.item(state[0]):
                item.setAttribute("aria-current", "step")
                target.scrollTop = item.offsetTop - 1.5 * item.offsetHeight

        self._add(attrgetter(path, target.getAttribute("data-items")), show)

    def _bind_options(self, target: Element, path: str) -> None:
        def show(pairs: list[tuple[str, str]]) -> None:
            target.replaceChildren(*(js.Option.new(label, value) for value, label in pairs))
            self._invalidate(target.getAttribute("data-model"))

        self._add(attrgetter(path), show)

    def _bind_value(self, target: Element, path: str) -> None:
        self._add(attrgetter(path), lambda value: setattr(target, "value", value))

    def _bind_model(self, target: Element, path: str) -> None:
        def show(value: object) -> None:
            if target.type == "radio":
                target.checked = target.value == value
            elif target.type == "checkbox":
                target.checked = value
            elif not _is_being_typed(target, value):
                target.value = f"{value:g}" if isinstance(value, float) else str(value)

        self._controls.setdefault(path, []).append(self._add(attrgetter(path), show))

    def _bind_open(self, target: Element, path: str) -> None:
        self._add(attrgetter(path), lambda unfolded: setattr(target, "open", unfolded))

        def toggled(event: Event) -> None:
            if self._is_in_view(target):
                self._assign(path, target.open)

        self._loop.listen(target, "toggle", toggled)

    def _bind_rewind(self, target: Element, path: str) -> None:
        self._add(attrgetter(path), lambda _: setattr(target, "scrollTop", 0))

    def _bind_widget(self, target: Element, expression: str) -> None:
        name, *paths = expression.split()
        widget = resolve_name(f"app.view.widgets.{name}")(self._loop)
        self._being_bound.widgets.append((widget, attrgetter(*paths)))

    def _bind_dialog(self, target: Element, name: str) -> None:
        def show(wanted: bool) -> None:
            # A modal dialog hides the rest of the page, so the one status line moves into it.
            status = element("messages")
            if wanted:
                target.append(status)
                target.showModal()
                # Not `autofocus`, which is an error in a frame on another origin.
                if first := target.querySelector("[data-first]"):
                    first.focus()
                return
            if target.contains(status):
                element("messages-home").append(status)
            was_open = target.open
            target.close()
            if was_open and self._by_pointer and not self._app.dialogs.open:
                focus_board()

        def closed(event: Event) -> None:
            if self._app.dialogs.open == name and not target.open:
                self._app.dialogs.close()

        self._add(lambda app: app.dialogs.open == name, show)

        def clicked(event: Event) -> None:
            box = target.getBoundingClientRect()
            is_outside = not (box.left <= event.x <= box.right and box.top <= event.y <= box.bottom)
            if is_outside and event.target == target and target.hasAttribute("data-light"):
                self._app.dialogs.close()

        self._loop.listen(target, "close", closed)
        self._loop.listen(target, "click", clicked)

    def _invalidate(self, path: str) -> None:
        for binding in self._controls.get(path, []):
            binding.shown = _UNSET

    def _on_click(self, event: Event) -> None:
        self._return_keys(event)
        button = event.target.closest("[data-action]")
        if not button or button.getAttribute("aria-disabled") == "true":
            return
        if not self._is_in_view(button):  # It is about to go, and its part may have gone already.
            return
        argument = button.getAttribute("data-arg")
        if path := button.getAttribute("data-arg-from"):
            argument = attrgetter(path)(self._app)
        if button.hasAttribute("data-items"):
            if not (item := event.target.closest("li")):
                return
            argument = str(js.Array.from_(button.children).indexOf(item))
        action = button.getAttribute("data-action")
        # The first click of a double click may have moved another control under the pointer.
        if event.detail > 1 and (action, argument) != self._last_clicked:
            return
        self._last_clicked = action, argument
        arguments = [argument] if argument else []
        attrgetter(action)(self._app)(*arguments)

    def _is_in_view(self, control: Element) -> bool:
        """By the model, which may be a frame ahead of the page."""
        section = control.parentElement.closest(SECTIONS)
        if not section:
            return True
        return self._is_in_view(section) and condition(_condition_of(section))(self._app)

    def _on_input_device(self, event: Event) -> None:
        self._by_pointer = event.type == "pointerdown"

    def _return_keys(self, event: Event) -> None:
        """After a click, though not after Enter, the arrow keys belong to the board again."""
        control = event.target.closest(KEYLESS_CONTROLS)
        if control and self._by_pointer and not control.closest("dialog"):
            focus_board()

    def _assign(self, path: str, value: object) -> None:
        owner, _, name = path.rpartition(".")
        setattr(attrgetter(owner)(self._app), name, value)

    def _on_change(self, event: Event) -> None:
        control = event.target
        path = control.getAttribute("data-model")
        if not path or (event.type == "input") != control.hasAttribute("data-live"):
            return
        if not self._is_in_view(control):
            return
        old = attrgetter(path)(self._app)
        try:
            value = control.checked if isinstance(old, bool) else type(old)(control.value)
        except ValueError:
            value = old
            wanted = "number" if isinstance(old, float) else "whole_number"
            self._app.notices.complain(word(f"not_a_{wanted}", field=control.labels[0].textContent))
        self._assign(path, value)
        if not control.hasAttribute("data-live") or control.type == "range":
            self._invalidate(path)  # The model may have refused the value.


def _condition_of(section: Element) -> str:
    dialog = section.getAttribute("data-dialog")
    return str(section.getAttribute("data-if") or f"dialogs.open={dialog}")


def _is_being_typed(box: Element, value: object) -> bool:
    """The model tidies spaces away, and that must not happen under the typist's hands."""
    return bool(box == js.document.activeElement and box.value.split() == str(value).split())


def _set_attribute(target: Element, name: str, value: object) -> None:
    target.setAttribute(name, str(value).lower() if isinstance(value, bool) else str(value))
