from urllib.parse import urlsplit

import pytest

from support.chromium import VIEWPORT


def origin(url):
    return urlsplit(url)[:2]


@pytest.fixture
def new_page(browser):
    """Open a page in a fresh profile, with any of Playwright's options for a context.

    The test fails on an uncaught error, or on a request to any origin but those it went to.
    No offline copy is made unless `service_workers="allow"`: it is a second download of everything.
    """
    contexts, errors, requested, visited = [], [], set(), set()

    def note(request):
        if request.url.startswith("http"):
            requested.add(origin(request.url))
            if request.is_navigation_request():
                visited.add(origin(request.url))

    def open_page(**context_options):
        context = browser.new_context(
            **{"viewport": VIEWPORT, "service_workers": "block", **context_options}
        )
        contexts.append(context)
        context.on("weberror", lambda event: errors.append(event.error.stack or str(event.error)))
        context.on("request", note)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors, "uncaught errors in the page:\n" + "\n".join(errors)
    assert requested <= visited, f"requests to other origins: {requested - visited}"


@pytest.fixture
def page(new_page):
    return new_page()
