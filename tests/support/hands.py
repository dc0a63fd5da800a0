"""Using the page a key at a time, and holding up its start."""

import threading
from contextlib import contextmanager

from support import page as ui
from support.chromium import wait_any_state
from support.hosting import serve_folder


def settle(page):
    """Wait until the page has answered, with a model or without one."""
    wait_any_state(page, ["ready", "error"])
    return page


def keys(page, text, box=None, *, replacing=False):
    """Type at the end of a box, or over all that it holds. It does not wait for an answer."""
    (box or ui.sentences_box(page)).focus()
    page.keyboard.press("ControlOrMeta+a" if replacing else "ControlOrMeta+End")
    page.keyboard.type(text)
    return page


def click(page, name):
    dialog = page.locator("dialog[open]")
    (dialog if dialog.count() else page).get_by_role("button", name=name, exact=True).click()
    return settle(page)


def reload(page):
    page.reload()
    return settle(page)


def text(page):
    return ui.sentences_box(page).input_value()


def listed_drafts(page):
    found = click(page, "Drafts").locator("dialog li").all_inner_texts()
    click(page, "Close")
    return found


@contextmanager
def slow_site(site_folder):
    """The site's address, and an event without which Python does not arrive."""
    may_load = threading.Event()
    may_load.set()

    def hold_back(request):
        if request.path.endswith(".wasm"):
            may_load.wait(60)

    with serve_folder(site_folder, intercept=hold_back) as url:
        yield url, may_load
        may_load.set()
