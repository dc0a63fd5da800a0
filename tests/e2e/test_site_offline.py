"""One visit is enough to work offline, and a new deployment never mixes with the old."""

from http.server import SimpleHTTPRequestHandler
from types import SimpleNamespace

import pytest

from logitlab.site.deploy import deploy
from support import page as ui
from support import serve_folder, wait_ready
from support.chromium import CONTROLLED
from support.hosting import SUB_PATH
from support.probe import probe_site

# The state in which the next service worker ends up: "activated", or "redundant" if it failed.
UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  return new Promise((resolve) => {
    const slots = () => ["installing", "waiting", "active"].map((s) => registration[s]?.state);
    setTimeout(() => resolve(`stuck, with ${slots()}`), 60_000);
    registration.onupdatefound = () => registration.installing.onstatechange = ({ target }) => {
      if (["activated", "redundant"].includes(target.state)) resolve(target.state);
    };
    probe.workOffline();
  });
}"""


def unpluggable_host(folder):
    host = SimpleNamespace(folder=folder, online=True, asked=[], answer=lambda _: False)

    def intercept(handler):
        host.asked.append(handler.path)
        return not host.online or host.answer(handler)

    with serve_folder(folder, intercept=intercept) as host.url:
        yield host


@pytest.fixture
def page(new_page):
    return new_page(service_workers="allow")


@pytest.fixture
def host(tmp_path):
    """Offline, it hangs up on every request."""
    yield from unpluggable_host(tmp_path)


@pytest.fixture
def real_host(site_folder):
    yield from unpluggable_host(site_folder)


@pytest.fixture(scope="module")
def editions(site_folder):
    """Small sites, on which Python cannot start."""
    wanted = ("static/offline.js", "packages/qr.zip")
    return {edition: probe_site(site_folder, edition, wanted) for edition in "123"}


def forget_downloads(page):
    """Empty the browser's ordinary cache, so that only the offline copy can answer."""
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def unplug(host, page):
    host.online = False
    forget_downloads(page)


def first_visit(page, url):
    page.goto(url)
    page.evaluate("probe.workOffline()")
    page.wait_for_function(CONTROLLED)
    # This queues behind the visit's own check, which must not meet a deployment half made.
    page.evaluate("async () => { await (await navigator.serviceWorker.ready).update(); }")


def open_tab(page, url):
    tab = page.context.new_page()
    tab.goto(url)
    return tab


def edition_in(page):
    return page.evaluate("probe.read('lessons/edition.txt')")


def kept_versions(page):
    return set(page.evaluate("caches.keys()"))


def version_of(page):
    return page.evaluate("probe.folder")


def kept_files(page):
    script = "async () => (await (await caches.open(probe.folder)).keys()).map(({ url }) => url)"
    return {address.removeprefix(version_of(page)) for address in page.evaluate(script)}


def kept_languages(page):
    return {name[8:10] for name in kept_files(page) if name.startswith("locales/")}


def show_language(page, code):
    page.evaluate("code => { document.documentElement.lang = code; }", code)


def until(page, condition):
    for _ in range(300):
        if condition():
            return
        page.wait_for_timeout(100)
    pytest.fail("It never came about.")


def test_the_page_a_lesson_and_a_link_open_offline(page, real_host):
    ui.paste(ui.visit(page, real_host.url), "a fine day\thappy\na grim day\tsad")
    link = ui.share(page)
    page.wait_for_function(CONTROLLED)
    unplug(real_host, page)
    for url, rows in [(f"{real_host.url}index.html?class=9b#lesson=aliens", 8), (link, 2)]:
        tab = open_tab(page, url)
        wait_ready(tab)
        assert tab.locator(f"[data-rows='{rows}']").count() > 0
        tab.close()


def test_the_first_tab_gets_first_use_packages_offline(page, host, site_folder):
    deploy(probe_site(site_folder), host.folder)
    page.goto(host.url)
    page.evaluate("probe.start()")
    page.evaluate("probe.workOffline()")
    page.wait_for_function(CONTROLLED)
    unplug(host, page)
    page.evaluate("probe.addPackage('qr').then(() => probe.addPackage('workbooks'))")
    assert page.evaluate("probe.python('import python_calamine, segno; segno.__name__')") == "segno"


def test_an_upgrade_switches_at_once_and_leaves_the_old_tab_working(page, host, site_folder):
    deploy(probe_site(site_folder, "1"), host.folder)
    first_visit(page, host.url)
    deploy(probe_site(site_folder, "2"), host.folder)
    assert page.evaluate(UPDATE) == "activated"
    new_tab = open_tab(page, host.url)
    forget_downloads(page)
    assert (edition_in(page), edition_in(new_tab)) == ("1", "2")
    page.evaluate("probe.start().then(() => probe.addPackage('qr'))")  # gone from the host

    unplug(host, page)
    assert edition_in(open_tab(page, host.url)) == "2"


def test_a_new_deployment_shows_on_the_very_next_visit(page, host, editions):
    deploy(editions["1"], host.folder)
    first_visit(page, host.url)
    deploy(editions["2"], host.folder)
    page.reload()
    assert edition_in(page) == "2"


def test_versions_that_no_tab_uses_are_dropped(page, host, editions):
    deploy(editions["1"], host.folder)
    first_visit(page, host.url)
    for edition in "23":
        deploy(editions[edition], host.folder)
        assert page.evaluate(UPDATE) == "activated"
    assert kept_versions(page) == {version_of(page), version_of(open_tab(page, host.url))}


def test_an_interrupted_install_goes_on_from_what_it_has(page, host, editions):
    deploy(editions["1"], host.folder)
    host.answer = lambda handler: handler.path.endswith("qr.zip")
    page.goto(host.url)
    page.evaluate("probe.workOffline()")
    # Each install starts by asking for the page. The second gets no further, and so is the last.
    until(page, lambda: host.asked.count(SUB_PATH) == 3)
    page.wait_for_timeout(1000)
    assert host.asked.count(SUB_PATH) == 3
    assert {"lessons/edition.txt", "packages/nested/module.js"} < kept_files(page)
    assert page.evaluate("navigator.serviceWorker.controller") is None

    host.answer, host.asked = lambda _: False, []
    forget_downloads(page)
    page.evaluate("dispatchEvent(new Event('online'))")
    page.wait_for_function(CONTROLLED)
    assert [path.rpartition("/")[2] for path in host.asked if "/app-" in path] == ["qr.zip"]


def test_the_languages_shown_are_kept_and_a_new_version_needs_them_all(page, host, editions):
    deploy(editions["1"], host.folder)
    first_visit(page, host.url)
    assert kept_languages(page) == set()
    show_language(page, "de")
    until(
        page, lambda: page.evaluate("navigator.serviceWorker.controller.scriptURL.includes('de')")
    )
    assert kept_languages(page) == {"de"}

    page.reload()  # in English
    page.evaluate("async () => { await (await navigator.serviceWorker.ready).update(); }")
    deploy(editions["2"], host.folder)
    host.answer = lambda handler: handler.path.endswith("de.txt")
    assert page.evaluate(UPDATE) == "redundant"
    host.answer = lambda _: False
    tab = open_tab(page, host.url)
    tab.evaluate("probe.workOffline()")
    until(tab, lambda: host.url in kept_files(tab))
    assert kept_languages(tab) == {"de"}


def test_a_copy_from_before_languages_were_named_keeps_them_all(page, host, editions):
    deploy(editions["1"], host.folder)
    page.goto(host.url)
    page.evaluate("navigator.serviceWorker.register('service-worker.js').then(() => {})")
    page.wait_for_function(CONTROLLED)
    assert kept_languages(page) == {"de", "fr"}


@pytest.mark.parametrize("way", ["wider scope", "remembered redirect"])
def test_the_address_without_its_slash_opens_offline(page, host, editions, way, monkeypatch):
    short = SUB_PATH.rstrip("/")
    finish = SimpleHTTPRequestHandler.end_headers

    def allowing(handler):
        handler.send_header("Service-Worker-Allowed", short)
        finish(handler)

    def redirect(handler):
        if handler.path == short:
            handler.send_response(301)
            handler.send_header("Location", SUB_PATH)
            handler.send_header("Content-Length", "0")
            handler.end_headers()
        return handler.path == short

    if way == "wider scope":
        monkeypatch.setattr(SimpleHTTPRequestHandler, "end_headers", allowing)
    else:
        host.answer = redirect
    deploy(editions["1"], host.folder)
    first_visit(page, host.url)
    if way == "wider scope":
        active = "navigator.serviceWorker.getRegistrations().then((r) => r.map((r) => !!r.active))"
        until(page, lambda: page.evaluate(active) == [True, True])
        forget_downloads(page)
    else:
        until(page, lambda: short in host.asked)
    host.online = False
    tab = open_tab(page, f"{host.url[:-1]}#lesson=aliens")
    assert (tab.url, edition_in(tab)) == (f"{host.url}#lesson=aliens", "1")


@pytest.mark.parametrize("fault", ["missing file", "altered file", "old page"])
def test_a_half_uploaded_deployment_does_not_replace_the_copy(page, host, editions, fault):
    deploy(editions["1"], host.folder)
    first_visit(page, host.url)
    deploy(editions["2"], host.folder)
    package = next(host.folder.glob("*/packages/qr.zip"))
    if fault == "missing file":
        package.unlink()
    elif fault == "altered file":
        package.write_bytes(b"<h1>Blocked</h1>")
    else:
        (host.folder / "index.html").write_bytes(editions["1"]["index.html"])
    assert page.evaluate(UPDATE) == "redundant"
    unplug(host, page)
    assert edition_in(open_tab(page, host.url)) == "1"


@pytest.mark.parametrize("outer", ["maths/", ""], ids=["side by side", "one inside the other"])
def test_two_copies_on_one_origin_keep_their_caches_apart(page, host, editions, outer):
    for path in (outer, "english/"):
        deploy(editions["1"], host.folder / path)
    english = page.context.new_page()
    first_visit(english, f"{host.url}english/")
    english.close()
    first_visit(page, host.url + outer)
    deploy(editions["2"], host.folder / outer)
    assert page.evaluate(UPDATE) == "activated"

    unplug(host, page)
    assert edition_in(open_tab(page, host.url + outer)) == "2"
    assert edition_in(open_tab(page, f"{host.url}english/")) == "1"
