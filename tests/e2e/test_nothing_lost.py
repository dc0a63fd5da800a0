import threading

import pytest
from playwright.sync_api import expect

from logitlab.experiment import link
from support import page as ui
from support import serve_folder, wait_ready, wait_state
from support.samples import PETS, as_lines, made_up_rows


def test_what_is_typed_while_python_loads_is_kept(page, site_folder):
    may_load = threading.Event()

    def hold_back(request):
        if request.path.endswith(".wasm"):
            may_load.wait(60)

    with serve_folder(site_folder, intercept=hold_back) as url:
        page.goto(url)
        ui.main_canvas(page).wait_for()
        assert len(ui.probabilities(page)) == 3
        assert page.get_by_role("progressbar").is_visible()
        ui.sentences_box(page).fill(PETS)
        ui.score_box(page).fill("It barks")
        page.reload()
        may_load.set()
        wait_ready(page)
    assert ui.sentences_box(page).input_value() == PETS
    assert [set(scored) for scored in ui.probabilities(page)] == [{"cat", "dog"}]


def test_a_file_that_fails_to_load_gives_a_retry(page, site_folder):
    failures = [503]

    def fail_once(request):
        if request.path.endswith(".wasm") and failures:
            request.send_error(failures.pop())
            return True
        return False

    with serve_folder(site_folder, intercept=fail_once) as url:
        page.goto(url)
        wait_state(page, "error")
        assert "could not be loaded" in page.get_by_role("alert").inner_text()
        ui.sentences_box(page).fill(PETS)
        ui.press(page, "Try again")
    assert ui.rows_read(page) == 6


@pytest.mark.parametrize("crash", ["throw new Error('crash')", "self.close()"])
def test_a_crashed_worker_gives_a_retry(page, site_url, crash):
    ui.paste(ui.visit(page, site_url), PETS)
    scored = ui.score(page, "It barks")
    page.workers[0].evaluate(f"() => void setTimeout(() => {{ {crash} }}, 50)")
    wait_state(page, "error")
    assert "Python has stopped" in page.get_by_role("alert").inner_text()
    ui.press(page, "Try again")
    assert ui.probabilities(page) == scored


def test_the_policy_binds_the_worker(page, site_url, site_folder):
    asked = []
    with serve_folder(site_folder, intercept=lambda request: asked.append(request.path)) as other:
        outcome = (
            ui.visit(page, site_url)
            .workers[0]
            .evaluate(
                "url => fetch(url, {mode: 'no-cors'}).then(() => 'sent', () => 'blocked')", other
            )
        )
    assert (outcome, asked) == ("blocked", [])


def test_a_reload_keeps_work_too_large_for_the_address(page, site_url, tmp_path):
    (tmp_path / "large.tsv").write_text(as_lines(made_up_rows(20_000, 2, vocabulary=300)))
    ui.open_file(ui.visit(page, site_url), tmp_path / "large.tsv")
    scored = ui.score(page, "w1x w3x")
    assert page.url == site_url
    page.reload()
    wait_ready(page)
    assert (ui.rows_read(page), ui.probabilities(page)) == (20_000, scored)


def test_a_link_shows_its_own_sentences_and_offers_the_draft(page, new_page, site_url):
    sender = ui.visit(new_page(), site_url)
    ui.paste(sender, PETS)
    shared = ui.share(sender)
    ui.paste(ui.visit(page, shared), PETS + "\ncat: It hisses")
    again = ui.visit(page.context.new_page(), shared)
    assert ui.rows_read(again) == 6
    ui.press(again, "Open my draft")
    assert ui.rows_read(again) == 7


def test_two_copies_of_the_site_keep_their_drafts_apart(page, site_folder):
    def also_at_another_path(request):
        request.path = request.path.replace("/other/", "/school/lab/")

    with serve_folder(site_folder, intercept=also_at_another_path) as url:
        ui.paste(ui.visit(page, url), PETS)
        ui.visit(page, url.replace("/school/lab/", "/other/"))
        assert (ui.rows_read(page), page.get_by_text("You have a draft").count()) == (24, 0)
        ui.press(ui.visit(page, url), "Open my draft")
        assert ui.rows_read(page) == 6


def test_a_cut_link_shows_nothing_in_its_place(page, new_page, site_url):
    ui.paste(ui.visit(page, site_url), PETS)
    other = new_page()
    other.goto(page.url[:-10])
    wait_state(other, "error")
    assert "cut short" in other.get_by_role("alert").inner_text()
    assert (ui.sentences_box(other).input_value(), ui.main_canvas(other).count()) == ("", 0)


def test_the_address_is_never_behind_however_fast_the_edits(page, site_url):
    ui.visit(page, site_url)
    for number in range(120):
        ui.score(page, f"day {number}")
        address = page.evaluate("location.hash")
        assert address == "" or link.from_link(address).lines_to_score == [f"day {number}"]
    page.wait_for_function("() => location.hash !== ''")
    assert link.from_link(page.evaluate("location.hash")).lines_to_score == ["day 119"]


def test_the_address_waits_for_a_pause_in_typing_and_is_never_behind(page, site_url):
    ui.score(ui.visit(page, site_url), "good")
    for typed in ("good ", "good d"):
        ui.score_box(page).press_sequentially(typed[-1])
        wait_ready(page)
        address = page.evaluate("location.hash")
        assert address == "" or link.from_link(address).lines_to_score == [typed.strip()]
    page.wait_for_function("() => location.hash !== ''")
    assert link.from_link(page.evaluate("location.hash")).lines_to_score == ["good d"]


def test_back_finds_work_that_the_address_could_not_hold(page, site_url):
    ui.sentences_box(ui.visit(page, site_url)).fill("half a thought")
    wait_state(page, "error")
    page.get_by_role("button", name="Lessons").click()
    page.get_by_role("link", name="From step to sigmoid").click()
    wait_ready(page)
    page.go_back()
    expect(ui.sentences_box(page)).to_have_value("half a thought")
