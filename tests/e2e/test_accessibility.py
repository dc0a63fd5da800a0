"""WCAG 2.2 AA as far as a program can check it, and use by keyboard, on a phone and projected."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from logitlab.experiment import lessons, link
from logitlab.experiment.document import Brief, Display, HandIn, Private, Training
from logitlab.experiment.edits import from_sentences
from logitlab.experiment.file import to_bytes
from logitlab.reading.table import Table
from logitlab.views.page.brief import lesson_names
from logitlab.views.page.regions import DIALOGS
from logitlab.views.page.tabs import PANELS, TABS
from support import page as ui
from support import wait_ready, wait_state
from support.samples import PETS, as_lines, made_up_rows

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
RUN_AXE = """async tags => (await axe.run({runOnly: tags, resultTypes: ["violations"]})).violations
    .flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html} ${node.failureSummary}`))"""
# A tab scrolls into view a frame after it opens, and axe faults what lies half under the header.
TO_THE_TOP = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    scrollTo({top: 0, behavior: "instant"});
}"""
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}

each_look = pytest.mark.parametrize(
    "look",
    [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}],
    ids=["light desktop", "dark phone"],
)


def faults(page):
    """What axe-core finds, and whether the page scrolls sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    page.evaluate(TO_THE_TOP)
    spill = page.evaluate("document.documentElement.scrollWidth - innerWidth")
    return page.evaluate(RUN_AXE, RULES) + [f"{spill} px too wide"] * (spill > 0)


def go_to(page, fragment):
    page.evaluate(
        """fragment => new Promise(done => {
            addEventListener("hashchange", () => done(), {once: true});
            location.hash = fragment;
        })""",
        fragment,
    )
    wait_ready(page)


def everything_open(n_classes, tab):
    sentences = Table.of(*zip(*made_up_rows(60, n_classes), strict=True))
    experiment = from_sentences(sentences)
    unfolded = (*PANELS, "settings", "points")
    display = Display(tab.name, unfolded, word="w1x", cell=experiment.classes[:2])
    training = Training(stepwise=True, step=9)
    return replace(
        experiment, to_score=Table.of_lines("w1x w2x new"), display=display, training=training
    )


@each_look
@pytest.mark.parametrize("n_classes", [2, 3, 12])
def test_every_panel(new_page, site_url, look, n_classes):
    page, found = ui.visit(new_page(**look), site_url), []
    for tab in TABS:
        go_to(page, link.to_fragment(everything_open(n_classes, tab)))
        assert page.locator(".tab-panels [data-region]").count() >= min(len(tab.panels), 3)
        found += faults(page)
    assert found == []


@each_look
def test_a_run_of_ones_own_code(new_page, site_url, look):
    page = ui.visit(new_page(**look), site_url)
    ui.press(page, "Code")
    page.get_by_role("textbox", name="Python code").press("ControlOrMeta+End")
    page.keyboard.insert_text("\nprint('hello')\ndef softmax(z): return oops")
    ui.press(page, "Run")
    page.locator(".own-and-built-in").wait_for(timeout=60_000)
    assert faults(page) == []


@each_look
def test_every_lesson_and_message(new_page, site_url, look):
    page = ui.visit(new_page(**look), site_url)
    found = faults(page)
    for name in lesson_names():
        go_to(page, f"lesson={name}")
        found += faults(page)
    ui.paste(page, PETS + "\nno label here\ncat: It purrs on the warm sofa")
    for summary in page.locator("summary").all():
        summary.click()
    ui.press(page, "Lessons")
    found += faults(page)
    page.keyboard.press("Escape")
    ui.sentences_box(page).fill("no labels at all")
    wait_state(page, "error")
    assert found + faults(page) == []


@each_look
def test_every_dialog(new_page, site_url, tmp_path, look):
    example = lessons.load_lesson("example")
    set_work = replace(example, brief=Brief(title="Moods", question="Why?"))
    handed_in = link.to_fragment(replace(set_work, hand_in=HandIn("A student", "Because")))
    test = Table.of(("A lovely day",), ("happy",))
    (tmp_path / "own.json").write_bytes(to_bytes(replace(set_work, private=Private(test))))
    page, found, titles = ui.visit(new_page(**look), f"{site_url}#{handed_in}"), [], set()

    def look_at(*buttons):
        for name in buttons:
            if name:
                ui.press(page, name)
            if page.locator("dialog[open]").count():
                titles.add(page.locator("#dialog-title").text_content())
                found.extend(faults(page))

    look_at("Share", "Show it large", "Close", "Export", "Use the model somewhere else")
    look_at("Close", "Drafts", "Close")
    found += faults(page)
    ui.sign_in(page, "A student")
    look_at("Hand in", "Correct the name", "Close")
    look_at("Hand in", "Get my link or file", "Leave nothing behind", "Close")
    look_at("Not you? Start afresh", "Hand in", "Close")
    ui.score(page, "just trying")
    for pin in ("1111", "2468"):
        ui.sign_in(page, "A student", pin)
        look_at("", "Close")
    ui.open_file(page, tmp_path / "own.json")
    look_at("Teach")
    page.get_by_role("textbox", name="Password").fill("blue kettle")
    look_at("Use this password", "I have kept it")
    page.get_by_text("More", exact=True).click()
    look_at("Change my password", "Close", "Teach")
    page.get_by_text("More", exact=True).click()
    look_at("Delete it", "Cancel")
    look_at("Teach", "Change: The task", "Next", "Next", "Done", "Collect work")
    page.get_by_label("The class's links").fill(f"{site_url}#{handed_in}\n{site_url}#v1=cut")
    look_at("Add to the table", "Remove Line 2", "Open the work of A student", "Back to the table")
    look_at("Pool their sentences", "Read the rows of A student", "Close")
    ui.visit(page, f"{site_url}#lesson=example")
    look_at("Teach", "Close")
    ui.paste(page, as_lines(made_up_rows(24, 12)) + "\nw1x and no label")
    ui.score(page, "w1x w2x")
    look_at("Label next", "Sort the rest", "Choose")
    found += faults(page)
    look_at("Back to the model", "Another label…", "Close", "How the text was read", "Close")
    look_at("New project", "Close", "Show as cards")
    found += faults(page)
    page.locator(".label-card li button").first.click()
    wait_ready(page)
    look_at("")
    # Teach and Hand in have two titles each, and one dialog of columns serves three uses.
    assert len(titles) == len(DIALOGS) + 2 - 2
    assert found == []


def tab_to(page, name):
    """Press Tab until the control with this name has the focus, which must be visible."""
    for _ in range(80):
        page.keyboard.press("Tab")
        focused = page.locator(":focus")
        if focused.count() and f'"{name}' in focused.aria_snapshot().partition("\n")[0]:
            assert focused.evaluate("e => getComputedStyle(e).outlineStyle") != "none"
            return
    pytest.fail(f"Tab never reaches “{name}”")


def test_the_main_job_by_keyboard_alone(page, site_url):
    def use(name, *keys, text=""):
        tab_to(page, name)
        for key in keys:
            page.keyboard.press(key)
        if text:
            page.keyboard.insert_text(text)
        wait_ready(page)

    ui.visit(page, site_url)
    use("Labelled sentences", "ControlOrMeta+a", text=PETS)
    use("Decision boundary", "ArrowRight", "Enter")
    assert "It " in page.locator("[data-region=selection]").inner_text()
    use('Step"', "Enter", "Enter")
    use("Timeline", "ArrowRight")
    assert page.get_by_label("Timeline").input_value() == "3"
    use("Sentences to score", "ControlOrMeta+a", text="It barks")
    assert "It barks: dog" in page.locator("[data-region=status]").text_content()
    use("Share", "Enter")
    page.keyboard.press("Escape")
    wait_ready(page)
    assert page.locator(":focus").inner_text() == "Share"


def test_nothing_is_animated_for_those_who_ask(new_page, site_url):
    page = ui.visit(new_page(reduced_motion="reduce"), site_url)
    moving = page.evaluate(
        """[...document.querySelectorAll("*")].filter(element => {
            const style = getComputedStyle(element);
            return parseFloat(style.transitionDuration) || style.animationName !== "none"
                || style.scrollBehavior === "smooth";
        }).map(element => element.localName)"""
    )
    assert moving == []


def test_a_saved_model_and_a_picture_alone(page, site_url):
    found = faults(ui.visit(page, site_url + "#lesson=aliens&show=picture"))
    ui.visit(page, site_url + "#lesson=example")
    ui.press(page, "Export")
    ui.press(page, "Use the model somewhere else")
    ui.visit(page, page.get_by_label("Link to this model").input_value())
    ui.score(page, "a lovely day")
    assert found + faults(page) == []
