import pytest
from playwright.sync_api import expect

from support import page as ui
from support import wait_ready, wait_state
from support.chromium import CLASSROOM_HOST
from support.hands import settle
from support.samples import PETS, as_lines, made_up_rows, reference_probabilities
from support.workbooks import write_xlsx

COPY = """text => {
  addEventListener("copy", event => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  }, {once: true});
  document.execCommand("copy");
}"""


def test_it_opens_on_a_trained_example_that_fits_the_screen(page, site_url):
    ui.visit(page, site_url)
    assert ui.main_canvas(page).is_visible()
    assert ui.rows_read(page) == 24
    assert len(ui.probabilities(page)) == 3
    assert page.evaluate("document.documentElement.scrollHeight") <= 768
    hidden = "columns => columns.map(column => column.scrollHeight - column.clientHeight)"
    assert page.locator(".columns > *").evaluate_all(hidden) == [0, 0, 0]


@pytest.mark.parametrize("n_classes", [2, 3, 12])
def test_paste_score_share_and_reopen(page, new_page, site_url, n_classes):
    rows, sentences = made_up_rows(48, n_classes), ["w1x w2x w2x", "w7x unheard"]
    ui.paste(ui.visit(page, site_url), as_lines(rows))
    scored = ui.score(page, "\n".join(sentences))
    assert scored == [pytest.approx(p, abs=1e-6) for p in reference_probabilities(rows, sentences)]
    link = ui.share(page)
    assert page.url == link
    assert ui.probabilities(ui.visit(new_page(), link)) == scored


@pytest.mark.parametrize(
    ("name", "rows", "sentence", "label"),
    [
        ("sentiment/yelp_labelled.txt", 1000, "Great food and friendly staff", "1"),
        ("snips/validate.csv", 700, "Will it rain in Oslo tomorrow", "GetWeather"),
    ],
)
def test_public_data_from_file_to_link(
    page, new_page, site_url, data_folder, name, rows, sentence, label
):
    ui.open_file(ui.visit(page, site_url), data_folder / name)
    (scored,) = ui.score(page, sentence)
    assert max(scored, key=scored.get) == label
    other = ui.visit(new_page(), ui.share(page))
    assert ui.rows_read(page) == ui.rows_read(other) == rows
    assert ui.probabilities(other) == [scored]


def test_a_thousand_sentences_are_all_scored(page, site_url):
    ui.visit(page, site_url).evaluate(COPY, "I love it\nI lost it\n" * 500)
    ui.score_box(page).select_text()
    page.keyboard.press("ControlOrMeta+v")  # as `fill` lays the box out again after each line
    scored = ui.probabilities(settle(page))
    assert scored == (scored[:2] * 13)[:25]
    counts = page.get_by_role("group", name="Show only").get_by_role("button").all_inner_texts()
    assert {" ".join(count.split()) for count in counts[:2]} == {"happy 500", "sad 500"}


def test_a_saved_file_opens_in_another_browser(page, new_page, site_url, tmp_path):
    ui.paste(ui.visit(page, site_url), PETS)
    scored = ui.score(page, "It barks")
    ui.press(page, "Share")
    with page.expect_download() as download:
        ui.press(page, "Save as a file")
    download.value.save_as(tmp_path / download.value.suggested_filename)
    other = ui.visit(new_page(), site_url)
    ui.open_file(other, tmp_path / download.value.suggested_filename)
    assert ui.probabilities(other) == scored


def test_a_dropped_file_is_opened_and_can_be_undone(page, site_url):
    ui.visit(page, site_url).evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "pets.txt"));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        PETS,
    )
    wait_ready(page)
    assert ui.rows_read(page) == 6
    ui.press(page, "Undo")
    assert ui.rows_read(page) == 24


def test_markup_is_shown_as_text(page, site_url):
    ui.paste(ui.visit(page, site_url), "<img src=x> hello\t<b>one</b>\n<script>a()</script>\t<i>2")
    (scored,) = ui.score(page, "<img src=x onerror=a()>")
    assert set(scored) == {"<b>one</b>", "<i>2"}
    assert "<img src=x onerror=a()>" in page.locator("[data-scored]").inner_text()
    assert page.locator("main img, main script").count() == 0


def test_bad_text_clears_the_result_and_stays_in_the_box(page, site_url):
    ui.sentences_box(ui.visit(page, site_url)).fill("glad: one\nglad: two")
    wait_state(page, "error")
    assert "glad" in page.get_by_role("alert").inner_text()
    assert (ui.main_canvas(page).count(), ui.probabilities(page)) == (0, [])
    assert ui.sentences_box(page).input_value() == "glad: one\nglad: two"


def test_the_link_is_copied_on_a_plain_http_address(page, site_url):
    ui.visit(page, site_url.replace("127.0.0.1", CLASSROOM_HOST))
    assert not page.evaluate("isSecureContext")
    link = ui.share(page)
    ui.press(page, "Share")
    ui.press(page, "Copy")
    page.keyboard.press("Escape")
    ui.score_box(page).fill("")
    ui.score_box(page).press("ControlOrMeta+v")
    assert ui.score_box(page).input_value() == link


def test_a_workbook_opens(page, site_url, tmp_path):
    rows = [line.split(": ") for line in PETS.splitlines()]
    write_xlsx(tmp_path / "pets.xlsx", Pets=[["label", "sentence"], *rows])
    ui.open_file(ui.visit(page, site_url), tmp_path / "pets.xlsx")
    assert ui.sentences_box(page).input_value().strip() == PETS


def test_the_card_of_the_sentence_being_typed_is_in_view(page, site_url):
    ui.score(ui.visit(page, site_url), "I love it\n" * 9)
    ui.score_box(page).press_sequentially("I lost it")
    wait_ready(page)
    expect(page.locator("[data-scored]").last).to_be_in_viewport(ratio=0.95)
    expect(ui.score_box(page)).to_be_in_viewport(ratio=1)
