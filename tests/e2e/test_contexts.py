"""The other tests rely on a profile that is lent again being as good as new."""

from contextlib import ExitStack
from urllib.parse import urlsplit

from support.chromium import VIEWPORT

STORE = """async () => {
  localStorage.left = sessionStorage.left = "behind";
  await caches.open("left");
  await new Promise((done) => { indexedDB.open("left").onsuccess = done; });
}"""
STORED = """async () => [localStorage, sessionStorage, await caches.keys(),
  await indexedDB.databases()].map((store) => store.length)"""
LOOK = "[innerWidth, matchMedia('(prefers-color-scheme: dark)').matches]"


def test_nothing_passes_to_a_page_beside_it_or_after_it(contexts, site_url):
    origins = {f"http://{urlsplit(site_url).netloc}"}

    def visit(cleanup, **options):
        page = contexts.open_page(cleanup, origins, **options)
        page.goto(f"{site_url}notices.txt")
        return page

    with ExitStack() as cleanup:
        first = visit(cleanup, viewport={"width": 360, "height": 640}, color_scheme="dark")
        first.evaluate(STORE)
        assert (first.evaluate(STORED), first.evaluate(LOOK)) == ([1, 1, 1, 1], [360, True])
        assert visit(cleanup).evaluate(STORED) == [0, 0, 0, 0]
    with ExitStack() as cleanup:
        later = visit(cleanup)
        assert later.context is first.context
        assert later.evaluate(STORED) == [0, 0, 0, 0]
        assert later.evaluate(LOOK) == [VIEWPORT["width"], False]
