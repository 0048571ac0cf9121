"""Firefox and WebKit, which Playwright cannot drive: finding, installing and starting them."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

OWN_PROGRAMS = Path(__file__).resolve().parents[1] / ".engines"
ARE_REQUIRED = os.environ.get("PUSHPATH_ENGINES") == "required"
NEEDS = {"firefox": ["firefox", "geckodriver"], "webkit": ["WebKitWebDriver", "Xvfb"]}
DEBIAN_PACKAGES = {"firefox": "firefox-esr", "WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb"}


def find(program):
    return shutil.which(program) or shutil.which(program, path=OWN_PROGRAMS / "bin")


def why_unavailable(engine):
    missing = [program for program in NEEDS[engine] if not find(program)]
    sources = (
        f"{program} (Debian's {DEBIAN_PACKAGES[program]})"
        if program in DEBIAN_PACKAGES
        else f"{program} (from conda-forge)"
        for program in missing
    )
    return f"{engine} needs {' and '.join(sources)} on PATH" if missing else None


def install():
    """What this system can provide without asking for a password. The tests name the rest."""
    packages = [package for program, package in DEBIAN_PACKAGES.items() if not find(program)]
    if packages and find("apt-get") and (os.geteuid() == 0 or ARE_REQUIRED):
        as_root = ["sudo", "--non-interactive"] * (os.geteuid() != 0)
        apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        _run(*apt, "update")
        _run(*apt, "install", "--yes", *packages)
    conda = next(filter(None, map(find, ["micromamba", "mamba", "conda"])), None)
    if conda and find("firefox") and not find("geckodriver"):
        channel = "--override-channels", "--channel=conda-forge"
        _run(conda, "create", "--yes", f"--prefix={OWN_PROGRAMS}", *channel, "geckodriver")


def _run(*command):
    print("+", *command, flush=True)
    subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=False)


@contextmanager
def firefox(preferences=None):
    from selenium import webdriver  # run.py imports this module before Selenium is installed.

    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.binary_location = os.environ.get("PUSHPATH_FIREFOX", "")
    options.set_preference("intl.accept_languages", "en")
    for name, value in (preferences or {}).items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(find("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    from selenium import webdriver

    with _virtual_screen() as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "LANGUAGE": "en"}
        service = webdriver.WebKitGTKService(find("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


@contextmanager
def _virtual_screen():
    """WebKitGTK cannot run without one. Xvfb prints the number that it found free."""
    command = [find("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


ENGINES = {"firefox": firefox, "webkit": webkit}
