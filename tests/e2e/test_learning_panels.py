"""The Words and Learning tabs, with a real pointer and keyboard."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from logitlab.experiment import edits, lessons, link
from logitlab.experiment.document import Brief
from logitlab.views.kit.formulas import formulas
from support import wait_ready
from support.panel_lab import (
    LEARNING_PANELS,
    WORDS_PANELS,
    experiment_of,
    four_sentences,
    fragment_showing,
    noisy_sentences,
)


def visit(page, site_url, fragment):
    page.goto(f"{site_url}#{fragment}")
    wait_ready(page)


@pytest.mark.parametrize("width", [1366, 390])
def test_the_rate_slider_holds_still_and_only_its_ends_are_kept(page, site_url, width):
    page.set_viewport_size({"width": width, "height": 768})
    lesson = edits.with_setting(lessons.load_lesson("descent"), "training.step", 100)
    visit(page, site_url, link.to_fragment(lesson))
    slider = page.get_by_role("slider", name="Learning rate")
    slider.hover()
    box = slider.bounding_box()
    page.mouse.down()
    for share in (0.6, 0.8, 0.99):
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        wait_ready(page)
        assert slider.bounding_box() == box
    page.mouse.up()
    wait_ready(page)
    expect(page.locator(".stepping .warning")).to_contain_text("too high")
    expect(page.locator(".stepping .legend li")).to_have_text(
        [re.compile("^rate 0.01:"), re.compile("^rate 100:")]
    )


def test_a_slider_keeps_its_grip_as_the_best_fit_gives_way(page, site_url):
    visit(page, site_url, fragment_showing(noisy_sentences(2), "weights"))
    slider = page.get_by_role("slider", name="Weight of “cue1”")
    slider.hover()
    box = slider.bounding_box()
    page.mouse.down()
    for along in (0.4, 0.2, -0.05):
        page.mouse.move(box["x"] + along * box["width"], box["y"] + box["height"] / 2)
        wait_ready(page)
    page.mouse.up()
    number = page.get_by_role("spinbutton", name="Weight of “cue1”")
    expect(number).to_have_value("−5")
    page.keyboard.press("ArrowRight")
    expect(number).to_have_value("−4.95")


def test_a_word_is_found_and_picked_by_keyboard(page, site_url):
    rows = [("music", "play a song"), ("music", "play it loud"), ("other", "share a step")]
    visit(page, site_url, fragment_showing(experiment_of(rows), "words"))
    expect(page.get_by_role("button", name="Play")).to_have_count(1)
    page.get_by_label("Find a word").press_sequentially("Play")
    wait_ready(page)
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.get_by_role("checkbox", name="play")).to_be_checked()
    expect(page.get_by_role("group", name="taught the word")).to_contain_text("play it loud")


@pytest.mark.parametrize("experiment", [four_sentences(), noisy_sentences(3)])
def test_formulas_and_panels_fit_a_phone(new_page, site_url, experiment):
    page = new_page(viewport={"width": 360, "height": 740})
    text = "\n".join(f"[formula: {name}]" for name in formulas())
    brief = Brief(title="Everything", text=text, panels=WORDS_PANELS + LEARNING_PANELS)
    visit(page, site_url, link.to_fragment(replace(experiment, brief=brief)))
    page.get_by_role("button", name="Pin this classifier").click()
    wait_ready(page)
    widths = page.locator("math > *").evaluate_all(
        "all => all.map(e => e instanceof MathMLElement && e.getBoundingClientRect().width)"
    )
    assert len(widths) >= len(formulas())
    assert all(0 < width <= 320 for width in widths)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
