"""The main job, links and offline use in Firefox and WebKit, with Chromium as the reference."""

import bisect
import random
import string

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from logitlab.experiment.document import Experiment
from logitlab.experiment.link import MAX_LINK_CHARS, from_link, to_fragment
from logitlab.reading.table import Table
from support import serve_folder, wait_ready
from support.meaning import FRESH, expected, lines_of, rows_of

TOPICS = {
    "weather": ["rain all afternoon", "a cold wind and rain", "sun later, no wind ☀️", "snow again"],
    "food": ["soup for lunch", "crème brûlée after lunch", "no more soup", "cold noodles again"],
    "sport": ["a late goal", "the match ended with no goal", "training all afternoon", "我们赢了"],
}
TO_SCORE = "cold soup\nrain stopped the match\nCrème ☀️ 我们\nnothing known"

PROBABILITIES = """[...document.querySelectorAll("[data-scored]")].flatMap((card) =>
  [...card.querySelectorAll("[data-probability]")]
    .map((bar) => [bar.dataset.label, Number(bar.dataset.probability)]).sort())"""

COLOURS_IN_PICTURE = """
  const canvas = document.querySelector("canvas[aria-label^='Decision boundary']");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;"""

# Waiting for the rows alone would make any error look like a stall.
OPENED_OR_REFUSED = """return document.querySelector("[data-rows='12']")
  ? "opened" : document.querySelector("[role=alert]")?.textContent"""


def labelled(topics):
    return "\n".join(f"{text}\t{topic}" for topic in topics for text in TOPICS[topic])


def wait(driver, script):
    return WebDriverWait(driver, 120, 0.1).until(lambda _: driver.execute_script(script))


def settle(driver):
    state = "const { state } = document.documentElement.dataset;"
    assert wait(driver, f"{state} return ['ready', 'error'].includes(state) && state") == "ready"


def go(driver, url):
    driver.get("about:blank")  # or a change of fragment alone would not load the page afresh
    driver.get(url)
    settle(driver)


def named(driver, selector, name):
    found = driver.find_elements(By.CSS_SELECTOR, selector)
    return next(item for item in found if item.is_displayed() and item.accessible_name == name)


def paste(driver, name, text):
    """Typing a tab would move the focus, so this does what a paste does."""
    script = "arguments[0].select(); document.execCommand('insertText', false, arguments[1])"
    box = named(driver, "textarea", name)
    box.click()
    driver.execute_script(script, box, text)
    settle(driver)


def assert_same_as_chromium(driver, expected):
    labels, probabilities = zip(*driver.execute_script(f"return {PROBABILITIES}"), strict=True)
    assert list(labels) == [label for label, _ in expected]
    assert probabilities == pytest.approx([value for _, value in expected], rel=0, abs=1e-9)


@pytest.fixture(scope="module")
def chromium(browser, site_folder):
    """Chromium's probabilities and link, by the number of classes."""
    results = {}
    with serve_folder(site_folder) as url, browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        for count in (2, 3):
            page.get_by_role("textbox", name="Labelled sentences").fill(labelled([*TOPICS][:count]))
            page.get_by_role("textbox", name="Sentences to score").fill(TO_SCORE)
            wait_ready(page)
            results[count] = page.evaluate(PROBABILITIES)
            assert len(results[count]) == 4 * count
        page.get_by_role("button", name="Share", exact=True).click()
        wait_ready(page)
        results["link"] = page.get_by_role("textbox", name="Link to this experiment").input_value()
    return results


def test_the_main_job(driver, site_url, chromium, tmp_path):
    go(driver, site_url)
    paste(driver, "Labelled sentences", labelled([*TOPICS][:2]))
    paste(driver, "Sentences to score", TO_SCORE)
    assert_same_as_chromium(driver, chromium[2])
    assert driver.execute_script(COLOURS_IN_PICTURE) > 50

    file = tmp_path / "topics.tsv"
    file.write_text(f"text\tlabel\n{labelled(TOPICS)}", encoding="utf-8")
    driver.find_element(By.CSS_SELECTOR, "input[type=file]").send_keys(str(file))
    assert wait(driver, OPENED_OR_REFUSED) == "opened"
    paste(driver, "Sentences to score", TO_SCORE)
    assert_same_as_chromium(driver, chromium[3])

    named(driver, "button", "Share").click()
    settle(driver)
    link = named(driver, "dialog :is(input, textarea)", "Link to this experiment")
    opened, pasted = from_link(link.get_property("value")).table, from_link(chromium["link"]).table
    assert (opened.texts, opened.labels) == (pasted.texts, pasted.labels)  # a file adds headings


def test_a_link_from_chromium_opens_online_and_then_offline(driver, site_folder, chromium):
    fragment = chromium["link"].partition("#")[2]
    online = True

    def intercept(handler):
        # Nothing may be answered from the browser's ordinary cache.
        finish = handler.end_headers
        handler.end_headers = lambda: (handler.send_header("Cache-Control", "no-store"), finish())
        return not online

    with serve_folder(site_folder, intercept=intercept) as url:
        go(driver, f"{url}#{fragment}")
        assert_same_as_chromium(driver, chromium[3])
        wait(driver, "return navigator.serviceWorker.controller?.state === 'activated'")
        online = False
        go(driver, f"{url}#{fragment}")
        assert_same_as_chromium(driver, chromium[3])


@pytest.fixture(scope="module")
def longest():
    """The fragment of a link within a row of the longest that we make, and its row count."""
    letters = random.Random(0)
    texts = [
        " ".join("".join(letters.choices(string.ascii_lowercase, k=20)) for _ in range(10))
        for _ in range(3500)
    ]

    def fragment(rows):
        sentences = Table.of(tuple(texts[:rows]), (("no", "yes") * rows)[:rows])
        return to_fragment(Experiment(table=sentences, classes=("no", "yes")))

    rows = bisect.bisect_left(range(len(texts)), True, key=lambda n: fragment(n) is None) - 1
    assert MAX_LINK_CHARS - 300 < len(fragment(rows)) <= MAX_LINK_CHARS
    return fragment(rows), rows


def test_the_longest_link_opens(driver, site_url, longest):
    fragment, rows = longest
    go(driver, f"{site_url}#{fragment}")
    assert driver.find_elements(By.CSS_SELECTOR, f"[data-rows='{rows}']")


def test_meaning_gives_the_native_numbers(driver, meaning_site_url, encoder):
    go(driver, meaning_site_url)
    paste(driver, "Labelled sentences", lines_of())
    paste(driver, "Sentences to score", "\n".join(FRESH))
    named(driver, "input[type=radio]", "Meaning").click()
    wanted = [share for card in expected(encoder, rows_of(), FRESH) for share in card.values()]
    for then in (driver.refresh, list):
        settle(driver)
        shown = [share for _, share in driver.execute_script(f"return {PROBABILITIES}")]
        assert shown == pytest.approx(wanted, rel=0, abs=1e-4)
        then()
