"""A spreadsheet in and out, in the browser's own Python."""

import csv

import openpyxl
import pytest
from playwright.sync_api import expect

from support import page as ui
from support import wait_ready
from support.samples import as_lines, made_up_rows, reference_probabilities

ROWS = made_up_rows(45, 3)
TEXTS = [text for text, _ in made_up_rows(60, 3, seed=1)]
TICKETS = [(f"{n:03}", "" if n % 10 == 9 else text) for n, text in enumerate(TEXTS)]

DROP = """(element, [name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def tickets(tmp_path):
    with (tmp_path / "tickets.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("ticket", "comment"), *TICKETS])
    return tmp_path / "tickets.csv"


def test_a_file_comes_back_as_a_workbook_and_as_a_column(new_page, site_url, tickets, tmp_path):
    page = ui.visit(new_page(permissions=["clipboard-read"]), site_url)
    ui.paste(page, as_lines(ROWS))
    page.get_by_label("File to score").set_input_files(tickets)
    wait_ready(page)
    expect(page.locator("[data-rows-to-score]")).to_have_attribute("data-rows-to-score", "60")
    ui.press(page, "Export")
    page.get_by_text("Other ways to take the rows").click()
    with page.expect_download() as waiting:
        ui.press(page, "Answers (workbook)")
    waiting.value.save_as(tmp_path / "answers.xlsx")
    _, *rows = openpyxl.load_workbook(tmp_path / "answers.xlsx").active.values

    expected = [max(shares, key=shares.get) for shares in reference_probabilities(ROWS, TEXTS)]
    expected = [answer if text else "" for answer, (_, text) in zip(expected, TICKETS, strict=True)]
    assert [(row[0], row[1] or "") for row in rows] == TICKETS
    assert [row[2] or "" for row in rows] == expected
    ui.press(page, "Copy the column of answers")
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == ["model says", *expected]
    expect(page.get_by_role("button", name="Copy the column of answers")).to_be_focused()


def test_a_dropped_file_is_scored_and_its_column_picked_after_a_reload(page, site_url, tickets):
    ui.paste(ui.visit(page, site_url), as_lines(ROWS))
    page.locator("header").evaluate(DROP, ["first.csv", tickets.read_text()])
    ui.press(page, "Score its rows")
    assert ui.rows_read(page) == len(ROWS)
    ui.score_box(page).evaluate(DROP, ["second.csv", tickets.read_text()])
    expect(page.locator("[data-rows-to-score]")).to_contain_text("second.csv")
    wait_ready(page)
    page.reload()
    wait_ready(page)
    page.locator(".scoring").get_by_role("button", name="Columns").click()
    page.get_by_label("Role of ticket").select_option("text")
    ui.press(page, "Close")
    page.get_by_role("searchbox", name="Search the rows").press_sequentially("059")
    expect(page.locator("[data-scored]")).to_have_count(1)
    expect(page.locator("[data-scored]").get_by_role("button")).to_have_text("059")
