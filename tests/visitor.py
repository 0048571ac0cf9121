"""Drives the page as a person does: by role and name, and by clicking squares on the canvas."""

import os
import re
import time
from copy import copy

from playwright.sync_api import expect

from boards import picture
from solver import read

WAIT = int(os.environ.get("PUSHPATH_WAIT_SECONDS", 90)) * 1000
DOUBLE_TAP_SECONDS = 0.45
ARROWS = {"u": "ArrowUp", "d": "ArrowDown", "l": "ArrowLeft", "r": "ArrowRight"}
IN_THE_MENU = "menu", "more", "answer", "levels"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 3,
}


class Visitor:
    def __init__(self, browser, site, device):
        self.site, self.touch, self.device = site, device.get("has_touch", False), device
        self.faults = []
        """Console errors and outside requests. Any of them fails the test."""
        self.other_sites = []
        self.uses_large_files = False
        """Only screenshots and Run my code may fetch from `static/later/`."""
        self.context = browser.new_context(
            permissions=["clipboard-read", "clipboard-write"], **device
        )
        self.context.set_default_timeout(WAIT)
        self.context.on("console", self._on_console)
        self.context.on("weberror", lambda error: self.faults.append(str(error.error)))
        self.context.on("request", self._on_request)
        self.page = self.context.new_page()
        self._tapped_at = 0

    def _on_console(self, message):
        if message.type == "error":
            self.faults.append(message.text)

    def _on_request(self, request):
        if not request.url.startswith((self.site, *self.other_sites, "blob:", "data:")):
            self.faults.append(f"outside request: {request.url}")
        is_unasked = "/static/later/" in request.url and not self.uses_large_files
        if is_unasked and not request.service_worker:
            self.faults.append(f"a module that is not shipped: {request.url}")

    def visit(self, address=None):
        self.page.goto(address or self.site)
        return self.ready()

    def with_cores(self, cores):
        """Before a visit: the page then sees this device, whatever the machine is."""
        self.context.add_init_script(f"""
            Object.defineProperty(navigator, "hardwareConcurrency", {{ value: {cores} }});
            Object.defineProperty(navigator, "deviceMemory", {{ value: 8 }});
        """)
        return self

    def ready(self):
        self.page.wait_for_selector("body[data-ready]")
        return self

    def with_large_files(self):
        self.uses_large_files = True
        return self

    def installed(self):
        self.page.evaluate("""async () => {
            await navigator.serviceWorker.ready;
            while (!navigator.serviceWorker.controller) await new Promise(requestAnimationFrame);
        }""")

    def hold_python_back(self, address=None):
        """Opens the address, or reloads, and gives the function that lets Python start."""
        self.context.route("**/pyodide.asm.wasm", lambda route: None)
        if address:
            self.page.goto(address, wait_until="commit")
        else:
            self.page.reload(wait_until="commit")

        def release():
            self.context.unroute("**/pyodide.asm.wasm")
            self.ready()

        return release

    def reload(self):
        self.page.reload()
        return self.ready()

    def new_tab(self, address=None):
        """The same person, in another tab of the same browser."""
        other = copy(self)
        other.page = self.context.new_page()
        return other.visit(address)

    def tidy(self):
        """Undo what another test may have left on the shared page."""
        self.faults.clear()
        self.page.set_viewport_size(self.device["viewport"])
        self.page.emulate_media(color_scheme="light", reduced_motion="no-preference")
        self.page.evaluate("""() => {
            for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
        }""")
        self.drawn()
        if self.uses_large_files:
            self.choose("Draw")  # Left in Code, the next level would start its worker.
        self.uses_large_files = False
        self.press("Corridors")
        self.choose("Draw")
        self.page.evaluate("""() => {
            for (const details of document.querySelectorAll("details")) details.open = false;
            document.querySelector("[value=wall]").click();
        }""")
        self.drawn()

    def drawn(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def idle(self):
        """Until nothing is left that Stop would stop."""
        self.drawn()
        expect(self.page.locator("#stop")).to_be_hidden()
        self.drawn()

    def role(self, role, name):
        return self.page.get_by_role(role, name=name, exact=isinstance(name, str))

    def use(self, control):
        if self.touch:
            self._tap(control)
        else:
            control.click()
        self.drawn()

    def reach(self, role, name):
        """Opens the menu, and the dialog behind it, if the control is in there."""
        for dialog in () if self.role(role, name).count() else IN_THE_MENU:
            closed = self.page.locator(f"[data-dialog={dialog}]:not([open])")
            exact = isinstance(name, str)
            if closed.get_by_role(role, name=name, exact=exact, include_hidden=True).count():
                self._open_in_menu(dialog)
                break
        return self.role(role, name)

    def _open_in_menu(self, dialog):
        for step in dict.fromkeys(["menu", dialog]):
            if not self.page.locator(f"[data-dialog={step}][open]").count():
                self.use(self.page.locator(f"[data-action='dialogs.show'][data-arg={step}]").last)

    def _tap(self, control):
        """Two quick taps on one spot are a double tap, whose second half the page ignores."""
        time.sleep(max(0, self._tapped_at + DOUBLE_TAP_SECONDS - time.monotonic()))
        control.tap()
        self._tapped_at = time.monotonic()

    def press(self, name):
        self.use(self.reach("button", name))

    def tick(self, name):
        self.use(self.reach("checkbox", name))
        self.close_menu()

    def close_menu(self):
        for dialog in IN_THE_MENU:
            if self.page.locator(f"[data-dialog={dialog}][open]").count():
                self.use(self.page.locator("dialog[open] [data-action='dialogs.close']"))

    def choose(self, name):
        self.use(self.role("radio", name))

    def to_draw(self):
        """A first visit shows a game."""
        self.choose("Draw")
        return self

    def open_code(self):
        self.choose("Watch")
        self.press("Run my code")

    def unfold(self, summary):
        self.use(self.page.locator("summary", has_text=summary))

    def enter(self, role, name, text):
        self.role(role, name).fill(text)
        self.role(role, name).blur()
        self.drawn()

    def ask_for_maze(self, rooms):
        self.press("Make a maze")
        self.use(self.page.locator("dialog[open] summary"))
        for side in "Columns", "Rows":
            self.enter("spinbutton", side, str(rooms))

    def select(self, name, label):
        self.reach("combobox", name).select_option(label=label)
        self.drawn()
        self.close_menu()

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)
        self.drawn()

    def play(self, moves):
        self.keys(" ".join(ARROWS[move] for move in moves.lower()))

    @property
    def score(self):
        return self.page.locator("#score")

    @property
    def title(self):
        return self.page.get_by_role("heading", level=1)

    @property
    def status(self):
        return self.page.get_by_role("status")

    @property
    def solution(self):
        return self.role("textbox", "Solution")

    @property
    def board(self):
        return self.page.get_by_label("Board", exact=True)

    @property
    def level(self):
        """The level that the address bar links to."""
        return read(self.page.evaluate("location.href"))[0]

    def picture(self):
        return picture(self.level)

    def says(self, text):
        expect(self.status).to_contain_text(text)

    def open_file(self, name, content, title=None):
        content = content.encode() if isinstance(content, str) else content
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.get_by_label(re.compile("^(Open|打开)$")).set_input_files(file)
        if title:
            expect(self.page.get_by_role("heading", level=1)).to_have_text(title)

    def download(self, button):
        with self.page.expect_download() as started:
            self.press(button)
        return started.value.path().read_bytes()

    def spot(self, row, column):
        self.board.scroll_into_view_if_needed()
        box, level = self.board.bounding_box(), self.level
        size = box["width"] / level.width
        return box["x"] + (column + 0.5) * size, box["y"] + (row + 0.5) * size

    def colour(self, row, column):
        level = self.level
        return self.board.evaluate(
            """(canvas, [x, y]) => [...canvas.getContext("2d")
                .getImageData(x * canvas.width, y * canvas.height, 1, 1).data].slice(0, 3)""",
            [(column + 0.5) / level.width, (row + 0.5) / level.height],
        )

    def tap(self, row, column):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(
            *self.spot(row, column)
        )
        self.drawn()

    def drag(self, *squares):
        """Jumps from square to square, as a fast stroke does."""
        spots = [self.spot(*square) for square in squares]
        if self.touch:
            self.fingers(*([spot] for spot in spots))
            return
        self.page.mouse.move(*spots[0])
        self.page.mouse.down()
        for spot in spots[1:]:
            self.page.mouse.move(*spot)
        self.page.mouse.up()
        self.drawn()

    def fingers(self, *moments):
        session = self.context.new_cdp_session(self.page)
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, spots in zip(kinds, [*moments, []], strict=True):
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(spots)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            self.drawn()
        session.detach()

    def flick(self, x, y):
        """Downwards. The events carry their own times, so a busy machine cannot slow it."""
        session = self.context.new_cdp_session(self.page)
        began = time.time()
        for step, kind in enumerate(["touchStart", *["touchMove"] * 6, "touchEnd"]):
            points = [] if kind == "touchEnd" else [{"x": x, "y": y + 50 * step}]
            event = {"type": kind, "touchPoints": points, "timestamp": began + 0.01 * step}
            session.send("Input.dispatchTouchEvent", event)
        session.detach()
