"""In another site's page: a picture on a slide, and a model that answers."""

import pytest
from playwright.sync_api import expect

from support import page as ui
from support import serve_folder, wait_ready
from support.samples import PETS

ASK_FROM_A_SIBLING = """() => new Promise((resolve) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => resolve("answered");
  parent.frames[0].postMessage({ sentences: ["It barks"] }, "*", [port2]);
  parent.postMessage("asked", "*");
  addEventListener("message", () => resolve("unanswered"));
})"""


@pytest.fixture
def host(new_page, tmp_path):
    """Open a page of another origin that holds this markup."""
    with serve_folder(tmp_path) as url:

        def open_with(markup):
            (tmp_path / "index.html").write_text(f"<!doctype html>{markup}", encoding="utf-8")
            page = new_page()
            page.goto(url)
            return page

        yield open_with


def test_five_frames_are_drawn_and_start_no_python_until_used(host, site_url):
    names = ("aliens", "example", "penguins", "ring", "descent")
    frame = '<iframe src="{}#lesson={}&show=picture" width="800" height="450"></iframe>'
    page = host("".join(frame.format(site_url, name) for name in names))
    frames = page.frames[1:]
    for one in frames:
        boxes = [
            part.bounding_box()
            for part in (
                ui.main_canvas(one),
                *(one.get_by_role("button", name=name, exact=True) for name in ("Step", "Play")),
            )
        ]
        top = one.frame_element().bounding_box()["y"]
        assert boxes[0]["height"] > 300
        assert all(top <= box["y"] and box["y"] + box["height"] <= top + 454 for box in boxes)
    assert not page.workers
    assert not any(one.locator(".alert, .warning").count() for one in frames)
    frames[0].get_by_role("button", name="Step", exact=True).click()
    wait_ready(frames[0])
    expect(frames[0].get_by_label("Timeline")).to_have_value("1")
    assert [one.locator("html[data-asleep]").count() for one in frames] == [0, 1, 1, 1, 1]


def test_alone_the_picture_fills_a_projector_with_its_loss_curve_in_view(new_page, site_url):
    page = ui.visit(new_page(viewport={"width": 1280, "height": 720}), site_url + "#lesson=aliens")
    ui.press(page, "Export")
    ui.press(page, "Show the main picture alone")
    ui.press(page, "Step")
    picture, curve = (page.locator("canvas:visible").nth(n).bounding_box() for n in range(2))
    assert picture["width"] * picture["height"] > 0.45 * 1280 * 720
    assert curve["y"] + curve["height"] < 720
    page.keyboard.press("Escape")
    expect(ui.sentences_box(page)).to_be_visible()


def test_exports_own_code_gets_the_pages_numbers_and_a_sibling_gets_nothing(page, host, site_url):
    ui.paste(ui.visit(page, site_url), PETS)
    expected = ui.score(page, "It barks")
    ui.press(page, "Export")
    ui.press(page, "Use the model somewhere else")
    other = host(page.locator("#in-a-page").input_value() + "<iframe srcdoc=other></iframe>")
    answer = other.evaluate("ask(['It barks'])")
    assert answer == {"labels": ["dog"], "probabilities": expected}
    # Questions are answered in turn, so the parent's next answer shows that the sibling's is past.
    other.evaluate(
        """addEventListener("message", async ({ source }) => {
            await ask(["It purrs"]);
            source.postMessage("done", "*");
        })"""
    )
    assert other.frames[2].evaluate(ASK_FROM_A_SIBLING) == "unanswered"


def test_the_chat_box_warns_once_before_an_unkind_message(page, site_url):
    page.goto(site_url + "chat.html")
    box = page.get_by_label("Message")
    box.press_sequentially("thanks, you are great\n")
    expect(page.get_by_role("listitem")).to_have_count(1, timeout=90_000)
    box.press_sequentially("shut up loser\n")
    expect(page.get_by_role("status")).to_contain_text("may be unkind")
    box.press("Enter")
    expect(page.get_by_role("listitem")).to_have_text(["thanks, you are great", "shut up loser"])
