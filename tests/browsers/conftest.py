"""Firefox and WebKit, driven by Selenium because Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from selenium import webdriver


def program(*names):
    """Giving Selenium every path also keeps it from downloading anything."""
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        give_up = pytest.fail if os.environ.get("LOGITLAB_ALL_BROWSERS") else pytest.skip
        give_up(f"{names[0]} is not installed")
    return found


def firefox(_):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # tests stay on this machine
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(cleanup):
    driver = program("WebKitWebDriver")
    display = cleanup.enter_context(virtual_screen())
    # This screen has no graphics card, and imitating one is slow.
    settings = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(driver, env=os.environ | settings)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@contextmanager
def virtual_screen():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def started(request):
    with ExitStack() as cleanup, request.param(cleanup) as browser:
        browser.set_window_size(1366, 860)
        browser.set_script_timeout(120)
        yield browser


@pytest.fixture
def driver(started):
    """Each browser in turn. It has stored nothing for the test's `site_url`."""
    yield started
    started.get("about:blank")
