"""Drafts, with several tabs and with a browser that lets them down."""

import pytest
from playwright.sync_api import expect

from logitlab.experiment import lessons, link
from logitlab.experiment.edits import with_setting
from support import page as ui
from support.hands import click, keys, listed_drafts, reload, settle, text
from support.samples import PETS, made_up_rows

BIRDS = "owl: It hoots\nhen: It clucks"


def test_every_tab_sees_every_draft_and_deletes_them_all(page, site_url):
    settle(keys(ui.visit(page, site_url), PETS, replacing=True))
    later = ui.visit(page.context.new_page(), site_url)
    settle(keys(later, BIRDS, replacing=True))
    assert ["owl" in entry for entry in listed_drafts(page)] == [True]
    assert text(click(click(page, "Drafts"), "Open")) == BIRDS
    click(click(page, "Drafts"), "Delete all drafts")
    assert listed_drafts(later) == []
    stored = page.evaluate(
        """async () => {
            const opening = indexedDB.open((await indexedDB.databases())[0].name);
            await new Promise(done => opening.onsuccess = done);
            const count = opening.result.transaction("files").objectStore("files").count();
            return new Promise(done => count.onsuccess = () => done(count.result));
        }"""
    )
    assert stored == 0


def test_back_and_forward_make_no_copies(page, site_url):
    settle(keys(ui.visit(page, site_url), PETS, replacing=True))
    ui.visit(page, site_url + "#lesson=aliens")
    expect(page.locator("article.brief")).to_be_visible()
    lesson = text(settle(keys(page, "sad: beep")))
    for _ in range(3):
        for go, shown in ((page.go_back, PETS), (page.go_forward, lesson)):
            go()
            expect(ui.sentences_box(page)).to_have_value(shown)
            settle(page)
    assert len(listed_drafts(page)) == 1


def test_full_storage_is_said_for_as_long_as_it_lasts_and_a_reload_keeps_the_text(page, site_url):
    ui.visit(page, site_url).workers[0].evaluate(
        """() => { IDBObjectStore.prototype.put = () => {
            throw new DOMException("full", "QuotaExceededError") } }"""
    )
    typed = PETS + "\n\ncta:  It hisses"
    warning = settle(keys(page, typed, replacing=True)).get_by_text("is not keeping your work")
    click(click(page, "Step"), "Undo")
    expect(page.get_by_text("Undone:")).to_be_visible()
    expect(warning).to_be_visible()
    assert text(reload(page)) == typed
    expect(warning).to_be_hidden()


def test_a_closed_connection_is_opened_again(page, site_url):
    ui.visit(page, site_url).workers[0].evaluate(
        """() => {
            const { transaction } = IDBDatabase.prototype;
            IDBDatabase.prototype.transaction = function (...given) {
                IDBDatabase.prototype.transaction = transaction;
                this.close();
                return this.transaction(...given);
            };
        }"""
    )
    settle(keys(page, "sad: Oh"))
    assert page.get_by_text("is not keeping your work").count() == 0
    other = click(ui.visit(page.context.new_page(), site_url), "Open my draft")
    assert text(other) == text(page)


def test_a_reload_during_play_goes_on_from_about_there(page, site_url):
    ui.visit(page, site_url).get_by_role("button", name="Play").click()
    page.wait_for_function(
        "() => document.querySelector('[data-region=training] input')?.value > 60"
    )
    assert int(reload(page).get_by_role("slider", name="Timeline").input_value()) > 30


def test_a_long_replay_stores_typing_at_once_and_can_be_left(page, site_url):
    long = lessons.load_lesson("example")
    for path, value in (("epochs", 100_000), ("batch", 0), ("stepwise", True), ("step", 100_000)):
        long = with_setting(long, f"training.{path}", value)
    page.goto(f"{site_url}#{link.to_fragment(long)}")
    cancel = page.get_by_role("button", name="Cancel")
    cancel.wait_for(timeout=90_000)
    keys(page, "Rather good", ui.score_box(page), replacing=True)
    page.wait_for_function("() => history.state")
    cancel.click()
    assert click(settle(page), "Back to step 0").get_by_label("Timeline").input_value() == "0"
    click(page, "Best fit")
    assert (len(ui.probabilities(page)), ui.score_box(page).input_value()) == (1, "Rather good")


def test_a_reload_straight_after_typing_in_a_dialog(page, site_url, open_lab):
    ui.sign_in(ui.visit(page, open_lab(site=site_url).set_assignment().link()), "Ana")
    answer = click(page, "Hand in").get_by_label("Your answer")
    keys(settle(page), "Our moods", answer, replacing=True).reload()
    click(settle(page), "Hand in")
    expect(answer).to_have_value("Our moods")


def test_a_column_can_be_changed_after_the_file_was_saved_again(page, site_url, tmp_path):
    path = tmp_path / "pets.csv"
    rows = [f"{t},{label},{'xy'[n % 3 == 0]}" for n, (t, label) in enumerate(made_up_rows(9, 2))]
    path.write_text("\n".join(["text,label,group", *rows]))
    ui.open_file(ui.visit(page, site_url), path)
    path.write_text("text,label\nall,gone")
    click(page, "Columns").get_by_label("Role of group").select_option("label")
    assert set(ui.score(click(settle(page), "Close"), "w1x")[0]) == {"x", "y"}


def test_try_again_brings_back_the_newest_work(page, site_url):
    ui.paste(ui.visit(page, site_url), PETS)
    keys(page, BIRDS, replacing=True).workers[0].evaluate("() => void setTimeout(() => close())")
    page.get_by_role("button", name="Try again").wait_for()
    assert text(click(page, "Try again")) == BIRDS
    assert text(click(page, "Undo")) == PETS


@pytest.mark.parametrize("opening", ["[", '{"text":'])
def test_deeply_nested_data_is_refused_where_the_stack_is_small(page, site_url, tmp_path, opening):
    ui.paste(ui.visit(page, site_url), PETS)
    (path := tmp_path / "deep.json").write_text(opening * 5000 + "1" + "]}"[opening != "["] * 5000)
    page.get_by_label("Open a file").set_input_files(path)
    expect(settle(page).get_by_role("alert")).to_contain_text("nest")
    assert text(page) == PETS
