from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from support import serve_folder
from support.contexts import Contexts, write_holder


def origin(url):
    return "://".join(urlsplit(url)[:2])


@pytest.fixture(scope="session")
def contexts(browser, site_folder, tmp_path_factory):
    write_holder(site_folder, folder := tmp_path_factory.mktemp("holder"))
    with serve_folder(folder) as url:
        yield Contexts(browser, url)


@pytest.fixture
def new_page(contexts):
    """Open a page in an empty profile, with any of Playwright's options for a context.

    The test fails on an uncaught error, or on a request to any origin but those it went to.
    No offline copy is made unless `service_workers="allow"`: it is a second download of everything.
    With `whole_browser=True` it is a private window, with the rules that Chromium's shell lacks.
    """
    errors, requested, visited = [], set(), set()

    def note_error(event):
        errors.append(event.error.stack or str(event.error))

    def note_request(request):
        if request.url.startswith("http"):
            requested.add(origin(request.url))
            if request.is_navigation_request():
                visited.add(origin(request.url))

    def open_page(**options):
        page = contexts.open_page(lent, visited, **options)
        for event, listener in (("weberror", note_error), ("request", note_request)):
            page.context.on(event, listener)
            listening.callback(page.context.remove_listener, event, listener)
        return page

    with ExitStack() as listening, ExitStack() as lent:
        yield open_page
    assert not errors, "uncaught errors in the page:\n" + "\n".join(errors)
    assert requested <= visited, f"requests to other origins: {requested - visited}"


@pytest.fixture
def page(new_page):
    return new_page()
