from contextlib import ExitStack

import pytest
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from chromium import build_site
from other_browsers import ARE_REQUIRED, ENGINES, why_unavailable
from solver import read
from visitor import WAIT

FIND = """const [selector, name] = arguments;
    const shown = it => it.labels?.[0] ?? it;
    const nameOf = it => it.getAttribute("aria-label") ?? shown(it).textContent.trim();
    return [...document.querySelectorAll(selector)]
        .filter(it => nameOf(it) == name)
        .map(it => it.type == "radio" ? shown(it) : it)
        .find(it => it.getClientRects().length);"""


class Guest:
    """`Visitor`'s few essentials, through Selenium."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        wait = WebDriverWait(self.driver, WAIT / 1000, poll_frequency=0.1)
        try:
            return wait.until(lambda _: condition())
        except Exception as error:
            error.add_note(f"The page says: {self.text('#loading, [role=status]')}")
            raise

    def visit(self, address):
        self.driver.get("about:blank")
        self.driver.get(address)
        self.wait_for_python()

    def reload(self):
        self.driver.refresh()
        self.wait_for_python()

    def wait_for_python(self):
        self.until(lambda: self.driver.find_elements("css selector", "body[data-ready]"))

    def find(self, selector, name):
        return self.until(lambda: self.driver.execute_script(FIND, selector, name))

    def text(self, selector):
        script = "return document.querySelector(arguments[0]).textContent"
        return self.driver.execute_script(script, selector)

    def choose(self, name):
        self.find("[type=radio], [role=radio]", name).click()

    def keys(self, *keys):
        self.driver.execute_script("arguments[0].focus()", self.find("canvas", "Board"))
        ActionChains(self.driver).send_keys(*keys).perform()

    def solve(self):
        self.find("button", "Solve").click()
        return self.until(lambda: self.find("[readonly]", "Solution").get_property("value"))

    @property
    def level(self):
        return read(self.driver.execute_script("return location.href"))[0]


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return folder


@pytest.fixture
def new_guest():
    """Starts an engine by its name, with that engine's own options."""
    with ExitStack() as running:

        def start(engine, **options):
            if reason := why_unavailable(engine):
                (pytest.fail if ARE_REQUIRED else pytest.skip)(reason)
            driver = running.enter_context(ENGINES[engine](**options))
            driver.set_window_size(1280, 900)
            return Guest(driver)

        yield start


@pytest.fixture(params=ENGINES)
def guest(request, new_guest):
    return new_guest(request.param)
