"""Comparisons and warnings that stay true while settings change under them."""

from playwright.sync_api import expect

from support import page as ui
from support.hands import click, keys, settle
from support.panel_lab import four_sentences, fragment_showing


def totals(page):
    rows = page.locator("[data-region=panel-compare] table").first.locator("tbody tr")
    cells = [row.split("\t") for row in rows.all_inner_texts()]
    return {name: tuple(rest) for name, *rest in cells}


def mean_loss(page):
    said = settle(page).locator(".stepping figcaption b").inner_text()
    return float(said.split()[-1].rstrip("."))


def test_a_pinned_classifier_keeps_its_loss_and_is_not_tested_on_what_it_learned(page, site_url):
    ui.visit(page, site_url + "#lesson=reviews")
    for name in ("All the tools", "Learning", "Compare two classifiers", "Pin this classifier"):
        click(page, name)
    assert totals(page)["Log loss"] == ("53.222", "53.222", "same")
    click(page, "Settings").get_by_label("Count a word once per sentence").press("Space")
    pinned, present, better = totals(settle(page))["Log loss"]
    assert (pinned, better) == ("53.222", "pinned")
    assert float(present) > 53.222
    for name in ("How good is it?", "Pick others", "Learning"):
        click(page, name)
    expect(page.locator("[data-region=panel-compare]")).to_contain_text("so neither is tested on")


def test_a_rise_to_the_best_fits_level_is_not_blamed_on_the_rate(page, site_url):
    ui.visit(page, f"{site_url}#{fragment_showing(four_sentences(-3, 3, 0), 'sigmoid')}")
    click(page, "More about the run").get_by_label("Penalise large weights").press("Space")
    settle(page).get_by_label("Sentences a step").select_option("0")
    for _ in range(2):
        settle(page).get_by_role("slider", name="Room for big weights").press("ArrowLeft")
    first = mean_loss(page)
    page.get_by_role("slider", name="Timeline").press("End")
    assert mean_loss(page) > first + 0.3
    expect(page.locator(".stepping")).not_to_contain_text("too high")
    page.get_by_role("slider", name="Learning rate").press("End")
    expect(settle(page).locator(".stepping")).to_contain_text("too high")


def test_a_cell_that_is_no_number_is_named_while_it_is_typed(page, site_url):
    ui.visit(page, site_url + "#lesson=penguins")
    bill = page.get_by_role("textbox", name="bill length (mm)")
    warning = page.locator(".scoring .warning")
    settle(keys(page, "4o", bill, replacing=True))
    expect(warning).to_contain_text("4o")
    page.keyboard.press("Backspace")
    page.keyboard.type("0")
    expect(settle(page).locator("[data-scored]")).to_contain_text("40; 200")
    expect(warning).to_have_count(0)
