import pytest
from playwright.sync_api import expect

from chromium import build_site, chromium, npm_file, plain_host
from visitor import DESKTOP, PHONE, WAIT, Visitor

expect.set_options(timeout=WAIT)


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "some" / "path"
    build_site(folder)
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    """The built site, under a sub-path of a plain host."""
    with plain_host(site_folder.parents[1]) as address:
        yield address + "some/path/"


@pytest.fixture
def newcomer(browser, site):
    """Makes visitors with a fresh browser context each."""
    visitors = []

    def make(device=DESKTOP, address=site, **options):
        visitors.append(Visitor(browser, address, device | options))
        return visitors[-1]

    yield make
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture(scope="session")
def regulars(browser, site):
    """Python takes seconds to start, so tests that need no fresh start share a page."""
    visitors = {}

    def get(name):
        if name not in visitors:
            visitors[name] = Visitor(browser, site, PHONE if name == "phone" else DESKTOP).visit()
        visitors[name].tidy()
        return visitors[name]

    return get


@pytest.fixture
def desktop(regulars):
    visitor = regulars("desktop")
    yield visitor
    assert visitor.faults == []


@pytest.fixture
def phone(regulars):
    visitor = regulars("phone")
    yield visitor
    assert visitor.faults == []


@pytest.fixture(params=["desktop", "phone"])
def anyone(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def axe():
    return npm_file("axe-core/axe.min.js").read_text(encoding="utf-8")
