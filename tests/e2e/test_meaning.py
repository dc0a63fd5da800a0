"""Meaning in Chromium: its download, its copy, its workers and its numbers."""

import threading
from types import SimpleNamespace

import pytest

from logitlab.features.meaning.encoders import FIRST_PARTS, files_of
from logitlab.site.build import site_files
from logitlab.site.deploy import deploy
from logitlab.site.meaning import meaning_files
from support import hands, serve_folder
from support import page as ui
from support.chromium import CONTROLLED
from support.hosting import SUB_PATH
from support.meaning import FRESH, expected, lines_of, rows_of
from support.pseudo import pseudo_language

FIRST_FILES = [file.path for part in FIRST_PARTS for file in files_of(part)]
MIDWAY = files_of("network")[3].path


@pytest.fixture
def host(meaning_site_folder):
    """It notes each request for Meaning, and leaves those in `answers` to their functions."""
    host = SimpleNamespace(asked=[], answers={}, online=True)

    def intercept(handler):
        if (path := handler.path.removeprefix(SUB_PATH)).startswith("meaning/"):
            host.asked.append(path)
        if answer := host.answers.get(path):
            answer(handler)
        return bool(answer) or not host.online

    host.serving = lambda folder: serve_folder(folder, intercept=intercept)
    with host.serving(meaning_site_folder) as host.url:
        yield host


def radio(page, name):
    return page.get_by_role("radio", name=name, exact=True)


def choose(page, name):
    radio(page, name).click()
    return hands.settle(page)


def close(cards):
    return [pytest.approx(card, abs=1e-4) for card in cards]


def test_from_the_offer_to_a_link(new_page, host, encoder):
    page = ui.visit(new_page(), host.url)
    ui.paste(page, lines_of())
    ui.score(page, FRESH[0])
    assert not host.asked
    ui.press(page, "Try Meaning (31 MB download)")
    assert radio(page, "Meaning").is_checked()
    assert host.asked == FIRST_FILES

    hands.settle(hands.keys(page, "\n".join(FRESH), ui.score_box(page), replacing=True))
    wanted = close(expected(encoder, rows_of(), FRESH))
    assert ui.probabilities(page) == wanted
    assert host.asked[len(FIRST_FILES) :] == [file.path for file in files_of("cyrillic")]
    assert ui.probabilities(ui.visit(new_page(), ui.share(page))) == wanted

    assert len(page.workers) == 2
    with page.workers[1].expect_event("close"):
        radio(page, "Meaning").press("ArrowLeft")
    assert radio(hands.settle(page), "Words").is_checked()


def test_a_cancelled_download_resumes(page, host):
    is_over = threading.Event()
    host.answers[MIDWAY] = lambda _: is_over.wait(60)
    by_words = ui.probabilities(ui.visit(page, host.url))
    radio(page, "Meaning").click()
    page.get_by_text("Downloading Meaning: 9 of 31 MB").wait_for()
    hands.click(page, "Cancel")
    is_over.set()
    assert radio(page, "Words").is_checked()
    assert ui.probabilities(page) == by_words

    host.answers.clear()
    host.asked.clear()
    choose(hands.reload(page), "Meaning")
    assert host.asked == FIRST_FILES[FIRST_FILES.index(MIDWAY) :]
    assert ui.probabilities(page) != by_words


def test_a_damaged_download_is_refused_and_not_kept(page, host):
    def blocked(handler):
        handler.send_response(200)
        handler.end_headers()
        handler.wfile.write(b"<h1>Blocked by the school</h1>")

    host.answers[MIDWAY] = blocked
    ui.paste(ui.visit(page, host.url), lines_of())
    assert "could not be downloaded" in choose(page, "Meaning").get_by_role("alert").inner_text()
    assert hands.text(page) == lines_of()
    host.answers.clear()
    ui.press(page, "Try again")
    assert not page.get_by_role("alert").count()


def test_a_site_without_it_says_so(page, site_url):
    choose(ui.visit(page, site_url), "Meaning")
    assert "published without Meaning" in page.get_by_role("alert").inner_text()
    assert ui.probabilities(choose(page, "Words"))


def test_its_copy_outlives_an_update_and_works_offline(new_page, host, tmp_path):
    page = new_page(service_workers="allow")
    with host.serving(tmp_path) as url:
        deploy(site_files(languages=[]) | meaning_files(), tmp_path)
        ui.visit(page, url).evaluate(CONTROLLED)
        assert not host.asked
        wanted = ui.probabilities(choose(page, "Meaning"))

        deploy(site_files(languages=[pseudo_language()]) | meaning_files(), tmp_path)
        (version,) = (folder.name for folder in tmp_path.glob("app-*"))
        assert version in hands.reload(page).content()
        for _ in range(900):  # until the new offline copy has replaced the old
            if page.evaluate("caches.keys()") == [f"{url}{version}/"]:
                break
            page.wait_for_timeout(100)
        host.online = False
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        assert ui.probabilities(hands.reload(page)) == wanted
        assert version in page.content()
        assert ui.score(page, "Something quite new") != wanted
    assert host.asked == FIRST_FILES
