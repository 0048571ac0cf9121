"""Wires the model to the browser, and starts the page."""

import asyncio

import js

from app.model import words
from app.model.app import App
from app.view.browser import Browser
from app.view.events import Loop, element
from app.view.inputs import Inputs
from app.view.screen import Screen
from app.view.storage import Storage
from app.view.worker_link import WorkerLink


async def start() -> None:
    words.load(element("words").textContent)
    loop = Loop()
    browser, worker, storage = Browser(loop), WorkerLink(loop), Storage(loop)
    app = App(browser, worker, storage)
    app.library.records.load(*await storage.load())
    app.navigation.start(*browser.address())

    screen = Screen(app, loop, browser)
    loop.draw = screen.draw
    loop.report = lambda error: app.desk.complain(words.word("page_error", cause=repr(error)))
    Inputs(app, loop, browser)
    js.document.body.setAttribute("data-ready", "")
    js.dispatchEvent(js.Event.new("pushpath:ready"))
    screen.draw(0)
    if app.desk.playing:
        browser.focus_board()
    # Only now: two interpreters that start together take much longer to show the first screen.
    worker.start()
    app.desk.get_ready()


starting = asyncio.ensure_future(start())
starting.add_done_callback(
    lambda task: task.exception() and js.reportError(js.Error.new(repr(task.exception())))
)
