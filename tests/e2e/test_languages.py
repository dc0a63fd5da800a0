"""The page in another language, shown with the pseudo-language."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from logitlab.classroom import link_parts
from logitlab.experiment import lessons, link
from logitlab.experiment.document import Brief
from support import page as ui
from support import serve_folder, wait_ready, wait_state
from support.chromium import CONTROLLED
from support.pseudo import CODE, disguised


@pytest.fixture
def host(pseudo_site_folder):
    """It hangs up on any path that holds `refused`."""
    host = SimpleNamespace(asked=[], refused=None)

    def intercept(request):
        host.asked.append(request.path)
        return host.refused is not None and host.refused in request.path

    with serve_folder(pseudo_site_folder, intercept=intercept) as host.url:
        yield host


def choose(page, code):
    page.locator("#language").select_option(code)
    wait_ready(page)


def button(page, english):
    return page.get_by_role("button", name=disguised(english), exact=True)


def language_of(page):
    return page.locator("html").get_attribute("lang")


def test_the_picker_overrules_the_browser_keeps_the_work_and_is_remembered(new_page, host):
    page = ui.visit(new_page(locale="sw-KE"), host.url)
    assert language_of(page) == "en"
    assert [path for path in host.asked if CODE in path] == []
    typed = "good: a fine day\nbad: a grim day\nhalf a li"
    ui.paste(page, typed)
    before = ui.score(page, "a fine night")

    choose(page, CODE)
    for _ in ("at once", "after a reload"):
        assert language_of(page) == CODE
        assert button(page, "Share").is_visible()
        assert button(page, "Best fit").is_visible()
        assert page.get_by_label(disguised("Labelled sentences")).input_value() == typed
        assert ui.probabilities(page) == before
        page.reload()
        wait_ready(page)

    choose(page, "en")
    assert "⟦" not in page.locator(".page").evaluate("page => page.outerHTML")
    assert ui.sentences_box(page).input_value() == typed


def test_the_first_picture_and_the_error_need_no_python(new_page, host):
    host.refused = "runtime/"
    page = new_page(locale=CODE)
    page.goto(host.url)
    wait_state(page, "error")
    expect(page.locator("canvas[aria-label^='⟦']").first).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text(disguised("Python could not be loaded."))
    page.locator("#language").select_option("en")
    expect(page.get_by_role("alert")).to_contain_text("Python could not be loaded.")


def test_a_language_is_kept_offline_from_when_it_is_chosen(new_page, host):
    page = ui.visit(new_page(service_workers="allow"), f"{host.url}#lesson=aliens")
    page.wait_for_function(CONTROLLED)
    assert [path for path in host.asked if CODE in path] == []
    page.evaluate("""() => { window.changed = new Promise((resolve) =>
      navigator.serviceWorker.oncontrollerchange = () => resolve()) }""")
    choose(page, CODE)
    page.evaluate("changed")
    choose(page, "en")
    host.refused = "/"
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    wait_ready(page)
    choose(page, CODE)
    button(page, "Export").click()
    with page.expect_download() as saved:
        page.get_by_role("link", name=disguised("Lesson handout (PDF)")).click()
    assert saved.value.path().read_bytes().startswith(b"%PDF")


def test_an_assignments_language_is_the_first_to_be_kept_offline(new_page, host):
    experiment = replace(lessons.load_lesson("aliens"), lesson="", brief=Brief(language=CODE))
    address = f"{host.url}#{link.to_fragment(experiment)}"
    page = ui.visit(new_page(service_workers="allow"), address)
    page.wait_for_function(CONTROLLED)
    assert [path for path in host.asked if path.endswith("aliens.pdf")] == []
    host.refused = "/"
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    assert button(ui.visit(page.context.new_page(), address), "Hand in").is_visible()


def test_a_part_of_an_assignment_loads_and_waits_in_its_language(new_page, host):
    experiment = replace(lessons.load_lesson("aliens"), lesson="", brief=Brief(language=CODE))
    first, _, *_ = link_parts.split(link.to_fragment(experiment), 100)
    page = new_page()
    host.refused = "runtime/"
    page.goto(f"{host.url}#{first}).")
    expect(page.get_by_role("alert")).to_contain_text(disguised("Python could not be loaded."))

    host.refused = None
    page.evaluate("""() => {
      window.shown = [];
      new MutationObserver(() => shown.push(document.documentElement.lang))
        .observe(document.documentElement, { attributeFilter: ["lang"] });
    }""")
    page.get_by_role("alert").get_by_role("button").click()
    expect(page.locator("html")).to_have_attribute("data-layout", "part", timeout=60_000)
    expect(page.locator("[data-region=reading]")).to_contain_text("⟦")
    assert page.evaluate("shown") == []
    assert page.locator("#language").is_disabled()
    assert language_of(ui.visit(page.context.new_page(), host.url)) == "en"


@pytest.mark.parametrize(
    "missing", ["window.DecompressionStream", "Array.prototype.toSorted", "window.WebAssembly"]
)
def test_an_old_browser_is_told_so_before_any_download(new_page, host, missing):
    page = new_page(locale=CODE)
    page.add_init_script(f"delete {missing}")
    page.goto(host.url)
    wait_state(page, "error")
    expect(page.get_by_role("alert")).to_contain_text(disguised("This browser is too old."))
    assert page.workers == []
    assert [path for path in host.asked if "runtime/" in path] == []


def test_the_lessons_menu_opens_and_closes(page, host):
    ui.visit(page, host.url)
    menu = page.get_by_role("navigation", name="Lessons")
    for close in (
        lambda: page.keyboard.press("Escape"),
        lambda: ui.score_box(page).click(),
        lambda: ui.press(page, "Lessons"),
        menu.get_by_role("link").first.click,
    ):
        assert menu.is_hidden()
        ui.press(page, "Lessons")
        assert menu.is_visible()
        close()
    assert menu.is_hidden()


def test_one_language_is_shown_whichever_of_its_files_fails(new_page, host):
    page = ui.visit(new_page(), host.url)
    host.refused = f"{CODE}.json"
    choose(page, CODE)
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    assert (language_of(page), page.locator("#language").input_value()) == ("en", "en")
    host.refused = f"{CODE}.page.json"
    choose(page, CODE)
    assert language_of(page) == CODE
    expect(button(page, "Export")).to_be_visible()
