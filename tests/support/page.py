"""What a user does on the page, by the names that they see."""

from support import wait_ready


def visit(page, address):
    page.goto(address)
    wait_ready(page)
    return page


def sentences_box(page):
    return page.get_by_role("textbox", name="Labelled sentences")


def score_box(page):
    return page.get_by_role("textbox", name="Sentences to score")


def main_canvas(page):
    return page.locator("canvas[aria-label^='Decision boundary']")


def paste(page, text):
    sentences_box(page).fill(text)
    wait_ready(page)


def score(page, text):
    score_box(page).fill(text)
    wait_ready(page)
    return probabilities(page)


def open_file(page, path):
    page.get_by_label("Open a file").set_input_files(path)
    wait_ready(page)


def press(page, name):
    dialog = page.locator("dialog[open]")
    (dialog if dialog.count() else page).get_by_role("button", name=name, exact=True).click()
    wait_ready(page)


def sign_in(page, name, pin="2468"):
    page.get_by_role("textbox", name="Your name").last.fill("")
    page.keyboard.type(f"{name}\n{pin}\n")
    wait_ready(page)


def card_box(page, label):
    return page.get_by_role("textbox", name=f"Add a sentence to “{label}”")


def as_text(page):
    """A student's page opens with cards."""
    if page.get_by_role("button", name="Show as text").count():
        press(page, "Show as text")
    return page


def give_password(page, password="blue kettle"):
    """A new one, or the one that unlocks. Returns the recovery phrase, if one is shown."""
    page.locator("#password").press_sequentially(f"{password}\n")
    wait_ready(page)
    phrase = "".join(page.locator(".phrase").all_text_contents())
    if phrase:
        press(page, "I have kept it")
    return phrase


def rows_read(page):
    return int(page.locator("[data-rows]").get_attribute("data-rows"))


def probabilities(page):
    return page.locator("[data-scored]").evaluate_all(
        """cards => cards.map(card => Object.fromEntries(
            [...card.querySelectorAll("[data-probability]")].map(
                bar => [bar.dataset.label, Number(bar.dataset.probability)])))"""
    )


def share(page):
    press(page, "Share")
    link = page.get_by_role("textbox", name="Link to this experiment").input_value()
    press(page, "Close")
    return link


def canvas_point(page, picture, x, y):
    """Where a place in the picture's units lies on the canvas, in CSS pixels."""
    left, top, width, height = main_canvas(page).evaluate(
        """canvas => ["left", "top", "width", "height"].map(side =>
            parseFloat(canvas.parentElement.style.getPropertyValue(`--plot-${side}`)))"""
    )
    across = (x - picture["x"]["low"]) / (picture["x"]["high"] - picture["x"]["low"])
    down = (picture["y"]["high"] - y) / (picture["y"]["high"] - picture["y"]["low"])
    return {"x": left + across * width, "y": top + down * height}
