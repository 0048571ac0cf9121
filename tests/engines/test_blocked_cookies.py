"""Where cookies are blocked, Firefox refuses storage, locks and channels between tabs."""

from selenium.webdriver import Keys

from boards import ONE_PUSH
from chromium import plain_host
from solver import to_link

BLOCK_CROSS_SITE = {"network.cookie.cookieBehavior": 1}
BLOCK_ALL = {"network.cookie.cookieBehavior": 2}


def storage_is_refused(guest):
    return guest.driver.execute_script("try { return !localStorage } catch { return true }")


def test_the_page_starts_and_solves(new_guest, built_site):
    guest = new_guest("firefox", preferences=BLOCK_ALL)
    with plain_host(built_site) as site:
        guest.visit(to_link(ONE_PUSH, site))
        assert storage_is_refused(guest)
        assert guest.solve() == "R"


def test_a_frame_on_another_site_starts_and_plays(new_guest, built_site, tmp_path):
    guest = new_guest("firefox", preferences=BLOCK_CROSS_SITE)
    with plain_host(built_site) as site, plain_host(tmp_path) as blog:
        address = to_link(ONE_PUSH, site).replace("#", "?embed#")
        (tmp_path / "index.html").write_text(f'<iframe src="{address}" width=480 height=480>')
        guest.driver.get(blog.replace("127.0.0.1", "localhost"))
        guest.driver.switch_to.frame(0)
        assert storage_is_refused(guest)
        guest.until(lambda: guest.text("#score b") == "0" and guest.text("[role=status]"))
        guest.keys(Keys.RIGHT)
        guest.wait_for_python()
        guest.until(lambda: "Solved" in guest.text("[role=status]"))
