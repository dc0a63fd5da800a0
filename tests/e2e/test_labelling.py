"""Labelling by touch and by key, with hands that do not wait."""

from support import hands
from support import page as ui
from support.samples import PETS

PLAIN = [line.partition(": ")[2] for line in PETS.split("\n")]


def labelled(page):
    pairs = (line.split(": ") for line in hands.text(page).split("\n") if ": " in line)
    return {text: label.strip("[]") for label, text in pairs}


def offered(page):
    return hands.settle(page).locator("dialog .offered").inner_text()


def focused(page):
    return hands.settle(page).evaluate("document.activeElement.localName")


def new_project(page, site_url):
    ui.press(ui.visit(page, site_url), "New project")
    page.keyboard.type("cat\ndog\n")
    return hands.settle(page)


def test_the_opening_page_has_few_controls_and_a_phone_shows_an_answer(new_page, site_url):
    controls = ui.visit(new_page(), site_url).locator("button, input, select, textarea, a, summary")
    assert controls.locator("visible=true").count() + 1 <= 25  # this site has no language menu
    phone = ui.visit(new_page(viewport={"width": 360, "height": 640}, is_mobile=True), site_url)
    ui.score(phone, "what a lovely day")
    card = phone.locator("[data-scored]").bounding_box()
    assert (phone.evaluate("scrollY"), card["y"] + card["height"] < 640) == (0, True)


def test_a_project_is_made_without_waiting_on_a_narrow_phone(new_page, site_url):
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    new_project(page, site_url).keyboard.type("It purrs\nIt naps\n\n")
    hands.keys(page, "It digs", ui.card_box(page, "dog"))
    page.get_by_role("region", name="dog").get_by_role("button", name="Add").tap()
    hands.keys(page, "bird\n", page.get_by_label("Name another label"))
    hands.keys(hands.settle(page), "It sings\n", ui.card_box(page, "bird"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Remove “It naps”").tap()
    assert focused(page) == "textarea"
    given = {"It purrs": "cat", "It digs": "dog", "It sings": "bird"}
    assert labelled(ui.as_text(page)) == given


def test_a_half_typed_sentence_outlasts_a_reload_and_an_added_one_does_not(page, site_url):
    box = ui.card_box(new_project(page, site_url), "dog")
    box.evaluate("box => box.addEventListener('invalid', () => { window.wasAsked = true; })")
    hands.keys(page, "It digs", box)
    page.get_by_role("region", name="dog").get_by_role("button", name="Add").dblclick()
    assert not hands.settle(page).evaluate("window.wasAsked")
    assert box.input_value() == ""
    hands.reload(hands.keys(page, "It ba", box))
    assert (box.input_value(), ui.card_box(page, "cat").input_value()) == ("It ba", "")
    assert labelled(hands.click(page, "Show as text")) == {"It digs": "dog"}


def test_rows_are_corrected_by_key_and_the_focus_is_never_lost(page, site_url):
    ui.paste(ui.visit(page, site_url), PETS + "\ndgo: It digs\nIt meows\nIt howls\nIt growls")
    page.get_by_role("button", name="Change it to").press("Enter")
    assert focused(page) != "body"
    hands.click(page, "Label next").keyboard.press("Escape")
    assert focused(page) != "body"
    hands.click(page, "Sort the rest").get_by_role("button", name="Choose").first.focus()
    for key in ("1", "2", "Enter"):
        page.keyboard.press(key)
    hands.settle(page).keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert focused(page) == "button"
    given = labelled(hands.click(page, "Back to the model"))
    assert [given[f"It {verb}"] for verb in ("meows", "howls", "growls")] == ["cat", "dog", "dog"]


def test_keys_label_from_nothing_and_never_an_unseen_sentence(page, site_url):
    ui.sentences_box(ui.visit(page, site_url)).fill("\n".join(PLAIN))
    hands.click(hands.settle(page), "Label next")
    given = {}
    for label in ("sulky", "upbeat"):
        given[offered(page)] = label
        page.keyboard.type(label + "\n")
    given[offered(page)] = "upbeat"
    # A key for the next sentence, in the very moment that it appears.
    page.evaluate(
        """() => new MutationObserver((_, watcher) => {
            watcher.disconnect();
            const press = new KeyboardEvent("keydown", {key: "1", bubbles: true});
            document.activeElement.dispatchEvent(press);
        }).observe(document.querySelector("[data-shows]"), {attributes: true})"""
    )
    page.keyboard.down("2")
    fourth = offered(page)
    page.keyboard.down("2")  # still held
    page.keyboard.up("2")
    assert (offered(page), labelled(page)) == (fourth, given)
    page.keyboard.press("ArrowRight")
    assert offered(page) not in (fourth, *given)
    page.keyboard.press("ArrowLeft")
    assert offered(page) == fourth
    page.keyboard.press("1")
    assert labelled(hands.reload(hands.settle(page))) == given | {fourth: "sulky"}
