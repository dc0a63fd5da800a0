"""Ordinary slips, made a key at a time, cost nothing."""

import pytest
from playwright.sync_api import expect

from support import page as ui
from support.hands import click, keys, listed_drafts, reload, settle, slow_site, text
from support.samples import PETS, as_lines, made_up_rows

TWELVE = as_lines(made_up_rows(12, 2))
EARLY = "cat: It hisses\ndog: It howls"


@pytest.mark.parametrize("arrival", ["reload", "link"])
def test_typing_while_python_starts_joins_the_work(page, new_page, site_folder, arrival):
    with slow_site(site_folder) as (url, may_load):
        ui.paste(ui.visit(page, url), PETS)
        ui.score(page, "It barks")
        page.route("**/*.wasm", lambda route: route.continue_())  # so that it is asked for again
        may_load.clear()
        if arrival == "link":
            shared, page = ui.share(page), new_page()
            page.goto(shared)
        else:
            page.reload()
        keys(keys(page, "It purrs", ui.score_box(page)), EARLY[:20])
        assert page.locator("html").get_attribute("data-state") == "loading"
        may_load.set()
        page.keyboard.type(EARLY[20:], delay=300)  # on through the moment when Python answers
        assert text(settle(page)) == f"{PETS}\n{EARLY}"
        assert ui.score_box(page).input_value() == "It barks\nIt purrs"
        assert text(reload(page)) == f"{PETS}\n{EARLY}"


def test_sentences_that_were_typed_over_come_back_after_a_reload(page, site_url):
    ui.paste(ui.visit(page, site_url), TWELVE)
    keys(page, EARLY, replacing=True).reload()
    assert text(settle(page)) == EARLY
    assert "12 sentences" in listed_drafts(page)[0]
    assert text(click(page, "Undo")) == TWELVE
    page.keyboard.press("ControlOrMeta+Shift+z")
    assert text(settle(page)) == EARLY


def test_undo_takes_back_the_last_change_and_names_it(page, site_url):
    ui.visit(page, site_url)
    settle(keys(page, "hapyp: A lovely day"))
    page.get_by_role("button", name="Change it to").click()
    mended = text(settle(page))
    settle(keys(page, "\nsad: No\nhappy: Yes"))
    assert text(click(page, "Undo")) == mended
    expect(page.get_by_text("Undone: typing.")).to_be_visible()
    assert "hapyp" in text(click(page, "Undo"))


def test_a_double_click_is_one_press_where_the_button_changes(page, site_url):
    before = text(ui.visit(page, site_url + "#lesson=aliens"))
    ui.main_canvas(page).press("Enter")
    page.get_by_role("button", name="Relabel as").click()
    settle(page)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert text(settle(page)) != before
    assert text(click(page, "Undo")) == before
    page.get_by_role("link", name="Next lesson").click()
    expect(page.locator("article.brief")).to_contain_text("Lesson 4")
    assert settle(page).locator(".notice").count() == 0


def test_a_number_that_is_refused_changes_nothing(page, site_url):
    least = click(ui.visit(page, site_url), "Settings").get_by_label("Ignore words seen fewer")
    least.select_text()
    for key in "5000":
        page.keyboard.type(key)
        settle(page)
    page.keyboard.press("Tab")
    expect(settle(page).get_by_role("alert")).to_contain_text("nothing changed")
    expect(least).to_have_value("1")
    least.press("ArrowUp")
    expect(least).to_have_value("2")


def test_a_weight_takes_any_minus_sign_and_decimal_mark(page, site_url):
    weight = ui.visit(page, site_url + "#lesson=compare").get_by_role("spinbutton").first
    for typed, value in (("−2", "-2"), ("-1,5", "-1.5")):
        keys(page, typed, weight, replacing=True).keyboard.press("Tab")
        expect(settle(page).locator(".weight [type=range]").first).to_have_value(value)
    assert page.get_by_role("alert").count() == 0


def test_what_was_set_waits_while_a_label_is_mistyped(page, site_url):
    click(ui.visit(page, site_url + "#lesson=compare"), "Swap the two labels")
    before, comparison = (
        ui.score(page, "aack beep beep"),
        page.locator("[data-region=panel-compare]"),
    )
    compared = comparison.inner_text()
    ui.sentences_box(page).press("ControlOrMeta+Home")
    page.keyboard.type("x")
    assert "xsad" in ui.probabilities(reload(settle(page)))[0]
    ui.sentences_box(page).press("ControlOrMeta+Home")
    page.keyboard.press("Delete")
    assert (ui.probabilities(settle(page)), comparison.inner_text()) == (before, compared)


def test_the_line_being_typed_stays_in_view_when_a_message_appears(page, site_url):
    box = ui.sentences_box(ui.visit(page, site_url))
    height = box.bounding_box()["height"]
    settle(keys(page, "hapy: So good"))
    expect(page.get_by_role("button", name="Change it to")).to_be_visible()
    assert box.bounding_box()["height"] < height - 40
    hidden = """box => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(
        () => done(box.scrollHeight - box.scrollTop - box.clientHeight))))"""
    assert box.evaluate(hidden) < 12  # the padding under the last line
    page.goto(site_url + "#lesson=reviews")
    expect(page.locator("article.brief")).to_be_visible()
    expect(box).to_have_js_property("scrollTop", 0)


def test_a_labels_capitals_are_corrected_in_the_box(page, site_url):
    settle(keys(ui.visit(page, site_url), "cAT: It purrs\ndog: It barks", replacing=True))
    assert set(ui.score(page, "It purrs")[0]) == {"cAT", "dog"}
    ui.sentences_box(page).press("ControlOrMeta+Home")
    for key in ["Delete", "C", "Delete", "a", "Delete", "t"]:
        page.keyboard.press(key)
        settle(page)
    assert text(page) == "Cat: It purrs\ndog: It barks"
    assert set(ui.probabilities(page)[0]) == {"Cat", "dog"}


def test_relabelling_keeps_the_headings_and_the_next_sentence(page, site_url):
    typed = "happy:\nbeep\nbeep beep\n\nsad:\naack\naack aack\naack beep"
    settle(keys(ui.visit(page, site_url + "#lesson=aliens"), typed, replacing=True))
    if not page.get_by_label("Next sentence").count():
        click(page, "Step")
    following = page.get_by_label("Next sentence")
    following.select_option(label="sad: aack aack")
    ui.main_canvas(settle(page)).press("Enter")
    page.get_by_role("button", name="Relabel as").click()
    lines = text(settle(page)).split("\n")
    assert lines != typed.split("\n")
    assert sorted(lines) == sorted(typed.split("\n"))
    expect(following.locator("option:checked")).to_have_text("sad: aack aack")
    expect(page.get_by_text("How the text was read")).to_be_visible()


def test_another_column_of_sentences_keeps_the_test_file_and_the_threshold(page, site_url):
    def file(name, rows):
        lines = ["text,title,label", *(f"{t},about {t},{label}" for t, label in rows)]
        return {"name": name, "mimeType": "text/csv", "buffer": "\n".join(lines).encode()}

    rows = made_up_rows(16, 2)
    ui.open_file(ui.visit(page, site_url), file("train.csv", rows[:12]))
    click(page, "How good is it?").get_by_label("Use a test file").set_input_files(
        file("test.csv", rows[12:])
    )
    threshold = click(settle(page), "Move the threshold").get_by_role("slider", name="Threshold")
    threshold.press("ArrowRight")
    chosen = settle(page).get_by_role("slider", name="Threshold").input_value()
    page.get_by_role("button", name="Columns").first.click()
    page.get_by_label("Role of title").select_option("text")
    assert text(click(settle(page), "Close")).count("about") == 12
    expect(page.locator("[data-region=panel-accuracy]")).to_contain_text("of 4 test rows")
    expect(threshold).to_have_value(chosen)
    assert float(chosen) > 0.5
