"""The page's model without a browser. Jobs and storage run for real, when `settle` is called."""

import inspect
import io
import math
from collections import deque
from functools import partial
from pathlib import Path

from app.app import App
from app.common import words
from app.common.host import Decoded
from app.jobs import own_code
from app.jobs.pool import Pool
from app.jobs.runner import Runner
from app.state.library import LevelRef
from boards import picture
from markup import bound_values
from solver.pictures.pixels import Pixels

ROOT = Path(__file__).resolve().parents[1]
WORDS = (ROOT / "static/words/en.json").read_text(encoding="utf-8")


def load_words():
    words.load(WORDS)


class Disk:
    """What the tabs of one browser share."""

    def __init__(self, records=(), journal=()):
        self.records, self.journal = dict(records), dict(journal)
        self.titles = {}
        self.pictures, self.picture_note = {}, ""
        self.failure = self.read_failure = ""
        self.is_persistent, self.grants_persistence = False, True
        self.is_apart_from_safari = False
        self.tabs = []

    def settle(self):
        while any(tab.pending for tab in self.tabs):
            for tab in self.tabs:
                tab.settle()


class Store:
    def __init__(self, tab):
        self._tab, self._disk = tab, tab.disk

    def read(self, keys, done, failed):
        def transact():
            disk = self._disk
            if disk.read_failure:
                failed(disk.read_failure)
            else:
                done({key: disk.records.get(key, "") for key in keys or disk.records})

        self._tab.later(transact)

    def commit(self, changes, done, failed):
        def transact():
            disk = self._disk
            held = {key: disk.records.get(key, "") for key in changes}
            if disk.read_failure:
                failed(disk.read_failure)
            elif differing := {key: held[key] for key in changes if held[key] != changes[key][0]}:
                done(differing)
            elif disk.failure:
                failed(disk.failure)
            else:
                for key, (_, text) in changes.items():
                    _put(disk.records, key, text)
                for tab in set(disk.tabs) - {self._tab}:
                    tab.later(partial(tab.model.records.refresh, lambda: None, list(changes)))
                done({})

        self._tab.later(transact)

    def journal(self, name, text):
        _put(self._disk.journal, name, "" if self._disk.failure else text)
        return not self._disk.failure

    def read_journal(self):
        return dict(self._disk.journal)

    def hold_tab(self, holds):
        self._tab.asks_before_closing = holds

    def keep_title(self, key, title):
        _put(self._disk.titles, key, title)

    def title_of(self, key):
        return self._disk.titles.get(key, "")

    def persist(self):
        self._disk.is_persistent = self._disk.grants_persistence

    def is_persistent(self):
        return self._disk.is_persistent

    def is_apart_from_safari(self):
        return self._disk.is_apart_from_safari


class PictureStore:
    def __init__(self, tab):
        self._later, self._disk = tab.later, tab.disk

    def note(self):
        return self._disk.picture_note

    def write_note(self, text):
        self._disk.picture_note = text
        return True

    def load(self, key, done):
        self._later(lambda: done(self._disk.pictures.get(key)))

    def save(self, key, content, done):
        if not self._disk.failure:
            self._disk.pictures = {key: content}
        self._later(lambda: done(not self._disk.failure))

    def clear(self, done):
        self._disk.pictures, self._disk.picture_note = {}, ""
        self._later(lambda: done(True))


def _put(texts, key, text):
    texts.pop(key, None)
    texts.update({key: text} if text else {})


class Worker:
    def __init__(self, later, died):
        self.installed = {}
        self._later, self.died, self._runner = later, died, Runner(self.installed.__setitem__)

    def send(self, request, replied):
        self._later(lambda: self._runner and replied(self._runner.handle(request)))

    def end(self):
        self._runner = None


class CodeWorker:
    def __init__(self, later, heard):
        self._later, self._heard = later, heard
        self.requests, self.has_ended, self.hangs = [], False, False
        self.tell("ready")

    def tell(self, news, text=""):
        self._later(lambda: self.has_ended or self._heard(news, text))

    def run(self, request):
        self.requests.append(request)
        if not self.hangs:
            self.tell("outcome", own_code.answer(request, partial(self.tell, "printed")))

    def end(self):
        self.has_ended = True


class Gif:
    def __init__(self, later):
        self._later, self.frames, self.bytes_per_frame = later, [], 1000

    def add(self, scenes, captions, milliseconds, done):
        self.frames.append((scenes, captions))
        self._later(lambda: done(len(self.frames) * self.bytes_per_frame))

    def finish(self):
        return b"GIF"


class Synced:
    """A part of the model, as the view uses it: each call and assignment is followed by `sync`."""

    def __init__(self, part, sync):
        vars(self).update(_part=part, _sync=sync)

    def __getattr__(self, name):
        value = getattr(self._part, name)
        if inspect.ismethod(value):
            return lambda *given, **named: (value(*given, **named), self._sync())[0]
        is_part = type(value).__module__.startswith("app.") and not isinstance(value, tuple)
        return Synced(value, self._sync) if is_part else value

    def __setattr__(self, name, value):
        assert hasattr(self._part, name), f"There is no {name} to set."
        setattr(self._part, name, value)
        self._sync()


class Tab:
    """One tab, and the model's `Host`. `entries` is its history, and `at` the place in that."""

    def __init__(self, disk=None, fragment="", state="", most_workers=1):
        self.disk = disk or Disk()
        self.entries, self.at = [(fragment, state)], 0
        self.clipboard, self.downloads, self.mimes = "", {}, {}
        self.most_workers = most_workers
        self.picture_store = PictureStore(self)
        self._start()

    def _start(self):
        self.asks_before_closing = False
        self.pending, self.workers, self.code_workers, self.timers = deque(), [], [], []
        # These workers always answer, so the pool's deadlines never come.
        pool = Pool(self._start_worker, self.fetch, lambda seconds, then: None, self.most_workers)
        self.model = App(self, pool, Store(self))
        self.app = Synced(self.model, self.model.sync)
        self.disk.tabs.append(self)
        self.model.library.refresh(lambda: self.model.navigator.start(*self.entries[self.at]))
        self.settle(until=lambda: self.model.session.has_begun)

    def _start_worker(self, died):
        self.workers.append(Worker(self.later, died))
        return self.workers[-1]

    def later(self, action):
        self.pending.append(action)

    def settle(self, until=lambda: False):
        while self.pending and not until():
            self.pending.popleft()()
            self.model.sync()

    def close(self):
        """At once: what it had not finished never happens."""
        self.pending.clear()
        self.disk.tabs.remove(self)

    def reload(self):
        self.close()
        self._start()

    def another(self, fragment=""):
        return Tab(self.disk, fragment)

    def duplicate(self):
        return Tab(self.disk, *self.entries[self.at])

    def travel(self, by):
        """Back, or Forward."""
        self.at += by
        self.app.navigator.follow_address(*self.entries[self.at])

    def visit(self, fragment):
        self.set_address(fragment, "", new_entry=True)
        self.travel(0)

    @property
    def fragment(self):
        return self.entries[self.at][0]

    @property
    def level(self):
        return self.model.visit.edits.level

    @property
    def status(self):
        return self.model.status

    def load(self, text, name=""):
        if name:
            self.app.opener.open_file(name, text.encode() if isinstance(text, str) else text)
        else:
            self.app.opener.open_pasted(text)
        self.settle(until=lambda: not self.model.opener.is_working)

    def open_kept(self, shelf, number):
        self.app.navigator.open_kept(LevelRef(shelf, self.ids(shelf)[number]))

    def draw(self):
        """The first screen is a game, so this turns to Draw if need be."""
        if not self.model.mode.controls.edits:
            self.app.stage.mode_name = "draw"
        return self.app.mode.controls

    def stroke(self, *points, tool=None):
        editor = self.draw().editor
        editor.tool = tool or editor.tool
        editor.press(points[0])
        for point in points[1:]:
            editor.drag(point)
        editor.release()

    def keys(self, keys):
        for key in keys.split():
            arrow = key in ("up", "down", "left", "right")
            self.app.keyboard.press(f"Arrow{key}" if arrow else key)

    def play(self, moves):
        for move in moves:
            self.app.mode.player.move(move)

    def solve(self):
        self.app.mode.solve()
        self.settle(until=lambda: not self.model.visit.solver.searching)
        return self.model.mode.solution

    def watch(self, level, algorithm=""):
        self.app.navigator.open(level)
        self.app.choices.algorithm, self.app.stage.mode_name = algorithm, "watch"
        self.settle()
        return self.app.mode.searches

    def ids(self, shelf):
        return [entry["id"] for entry in self.app.library.levels(shelf)]

    def titles(self, shelf):
        return [entry.get("title") for entry in self.app.library.levels(shelf)]

    @property
    def drawings(self):
        return {entry["key"] for entry in self.app.library.levels("drawings")}

    def check(self, answer):
        self.app.visit.answers.typed = answer
        self.app.visit.answers.check()
        self.settle()

    def share(self, carries="level"):
        """The link's fragment."""
        self.app.sharing.share()
        self.app.sharing.carries = carries
        return self.clipboard.partition("#")[2]

    def back_up(self):
        self.downloads.clear()
        self.app.backups.download()
        self.settle(until=lambda: self.downloads)
        return self.downloads["pushpath-backup.json"]

    def look(self):
        """Work out all that a redraw does."""
        return self.model.stage.scenes(), bound_values(self.model)

    def picture(self):
        return picture(self.level)

    # The host.

    def page_address(self):
        return "http://127.0.0.1:8642/"

    def set_address(self, fragment, state, new_entry):
        if new_entry:
            self.at += 1
            self.entries[self.at :] = [None]
        self.entries[self.at] = fragment, state

    def copy(self, text, done):
        self.clipboard = text
        done(True)

    def can_share(self):
        return False

    def can_share_files(self):
        return False

    def draw_jpeg(self, scene, scale, done):
        """The picture alone. The scene is kept for tests to look at."""
        from PIL import Image

        self.drawn_scene, pixels = scene, scene.pixels
        bands = [Image.frombytes("L", (pixels.width, pixels.height), it) for it in pixels.channels]
        part = Image.merge("RGB", bands).crop(scene.bounds)
        part.resize([int(side * scale) for side in part.size]).save(file := io.BytesIO(), "jpeg")
        self.later(lambda: done(file.getvalue()))

    def choose_file(self):
        pass

    def download(self, name, content, mime):
        self.downloads[name], self.mimes[name] = content, mime

    def fetch(self, path, done):
        self.later(lambda: done((ROOT / path).read_bytes()))

    def fetched_share(self, path):
        return None

    def decode_picture(self, content, most_pixels, done):
        from PIL import Image

        picture = Image.open(io.BytesIO(content)).convert("RGBA")
        in_file = picture.width * picture.height
        picture = picture.reduce(math.ceil(math.sqrt(in_file / most_pixels)))
        pixels = Pixels.from_rgba(picture.width, picture.tobytes())
        self.later(lambda: done(Decoded(pixels, in_file)))

    def start_gif(self, ready):
        self.gif = Gif(self.later)
        self.later(lambda: ready(self.gif))

    def show_qr_code(self, text, done):
        self.qr_code = text
        done(True)

    def make_qr_codes(self, texts, done):
        self.qr_codes = texts
        self.later(lambda: done([[[True, False], [False, True]] for _ in texts]))

    def print(self):
        self.printed = self.model.workshop.pages_on_show()

    def draw_figure_png(self, svg, done):
        done(b"PNG of " + svg.encode())

    def draw_word(self, text, size):
        return size * len(text), b"\1" * (size * size * len(text))

    def choose_picture(self, loaded):
        self.give_picture = loaded

    def is_upright(self):
        return False

    def locale(self):
        return "en-GB"

    def start_code_worker(self, heard):
        self.code_workers.append(CodeWorker(self.later, heard))
        return self.code_workers[-1]

    def after(self, seconds, then):
        """Time passes only when a test calls these."""
        self.timers.append(then)

    def today(self):
        return "2027-01-31"

    def is_touched(self):
        return False

    def prefers_stillness(self):
        return False
