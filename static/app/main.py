"""Starts the page."""

from app.common import words
from app.view.events import element
from app.view.page import Page

words.load(element("words").textContent)
page = Page()
