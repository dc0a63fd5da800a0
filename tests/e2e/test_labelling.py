"""Labelling by touch and by key, with hands that do not wait."""

from support import hands, wait_ready
from support import page as ui
from support.samples import PETS

PLAIN = [line.partition(": ")[2] for line in PETS.split("\n")]


def labelled(page):
    pairs = (line.split(": ") for line in hands.text(page).split("\n") if ": " in line)
    return {text: label.strip("[]") for label, text in pairs}


def offered(page):
    return hands.settle(page).locator("dialog .offered").inner_text()


def test_sentences_are_added_by_touch_on_a_narrow_phone(new_page, site_url):
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    ui.paste(ui.visit(page, site_url), PETS)
    ui.press(page, "Add a sentence")
    box = page.get_by_role("textbox", name="Add a sentence")
    choices = page.get_by_role("group", name="Add it with this label")
    choices.get_by_role("button", name="cat").tap()  # with nothing typed
    hands.keys(page, "It digs\n", box)  # Enter chooses no label
    assert hands.text(hands.settle(page)) == PETS
    choices.get_by_role("button", name="dog").tap()
    hands.keys(page, "It sings", box)
    choices.get_by_text("New label").tap()
    hands.keys(page, "bird\n", choices.get_by_label("Type a label"))
    assert hands.text(hands.settle(page)) == PETS + "\ndog: It digs\nbird: It sings"
    assert box.input_value() == ""
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_half_typed_sentence_outlasts_a_reload_and_an_added_one_does_not(page, site_url):
    ui.press(ui.visit(page, site_url), "Add a sentence")
    box = page.get_by_role("textbox", name="Add a sentence")
    hands.keys(page, "It di", box)
    page.reload()
    wait_ready(page)
    assert box.input_value() == "It di"
    page.get_by_role("group", name="Add it with this label").get_by_text("sad").click()
    hands.settle(page).reload()
    wait_ready(page)
    assert box.input_value() == ""
    assert hands.text(page).rstrip().endswith("sad: It di")


def test_a_double_click_on_a_label_adds_the_sentence_and_asks_for_no_other(page, site_url):
    ui.press(ui.visit(page, site_url), "Add a sentence")
    box = page.get_by_role("textbox", name="Add a sentence")
    box.evaluate("box => box.addEventListener('invalid', () => { window.wasAsked = true; })")
    hands.keys(page, "It digs", box)
    page.get_by_role("group", name="Add it with this label").get_by_text("sad").dblclick()
    assert hands.text(hands.settle(page)).count("sad: It digs") == 1
    assert not page.evaluate("window.wasAsked")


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
