import csv
import json

import pytest
from PIL import Image

from support import wait_ready
from support.page import open_file, press, visit


def open_export(page, address):
    page.goto(address)
    wait_ready(page)
    page.get_by_role("button", name="Export").click()
    wait_ready(page)


def download(page, name, role="button"):
    with page.expect_download() as waiting:
        page.get_by_role(role, name=name).click()
    return waiting.value.path()


def test_the_tables_the_notebook_and_the_handout_download(page, site_url):
    open_export(page, f"{site_url}#lesson=sigmoid")
    with download(page, "Scores (CSV)").open(encoding="utf-8-sig", newline="") as file:
        first = next(csv.DictReader(file))
    bar = page.locator("[data-scored] [data-probability]").first
    column = f"probability of {bar.get_attribute('data-label')}"
    assert float(first[column]) == pytest.approx(float(bar.get_attribute("data-probability")))
    assert b"(bias)" in download(page, "Word weights (CSV)").read_bytes()
    notebook = json.loads(download(page, "Jupyter notebook").read_bytes())
    assert any(repr(first["sentence"]) in cell["source"] for cell in notebook["cells"])
    assert download(page, "Lesson handout", "link").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(("scheme", "paper"), [("light", (255, 255, 255)), ("dark", (27, 31, 38))])
def test_the_png_has_its_legend_and_the_themes_paper(new_page, site_url, scheme, paper):
    page = new_page(color_scheme=scheme)
    open_export(page, site_url)
    image = Image.open(download(page, "Main picture (PNG)")).convert("RGB")
    assert image.getpixel((0, 0)) == paper
    legend = image.crop((0, image.height - 70, image.width, image.height))
    assert {(217, 124, 0), (47, 126, 216)} <= {colour for _, colour in legend.getcolors(10**6)}


def test_a_slow_export_shows_its_progress_in_the_dialog_and_can_be_cancelled(
    page, site_url, tmp_path
):
    path = tmp_path / "many.csv"
    rows = (f"word{row % 997} other{row % 101},kind{row % 30}\n" for row in range(30_000))
    path.write_text("text,label\n" + "".join(rows))
    downloads = []
    page.on("download", downloads.append)
    open_file(visit(page, site_url), path)
    press(page, "Export")
    page.get_by_role("button", name="Scores (CSV)").click()
    page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
    wait_ready(page)
    assert not downloads
    assert not page.get_by_role("progressbar").count()


def test_the_printed_page_is_light_whole_and_without_controls(new_page, site_url):
    page = new_page(color_scheme="dark")
    page.goto(site_url)
    page.get_by_label("Sentences to score").fill("\n".join(f"great day {i}" for i in range(20)))
    wait_ready(page)
    page.get_by_role("button", name="Words", exact=True).click()
    page.get_by_role("button", name="Export").click()
    page.evaluate("() => { window.print = () => dispatchEvent(new Event('beforeprint')); }")
    page.get_by_role("button", name="Print this page").click()
    page.emulate_media(media="print")

    controls = ":is(dialog, button:not(.word, .teach), textarea, input):visible"
    assert page.locator(controls).count() == 0
    label = page.locator(".bar > .teach").first  # a bar's label prints as plain words
    look = "b => [getComputedStyle(b).backgroundColor, getComputedStyle(b, '::after').display]"
    assert label.is_visible()
    assert label.evaluate(look) == ["rgba(0, 0, 0, 0)", "none"]
    sentences = page.locator(".sentences > textarea").input_value()
    assert page.locator("div.for-print:visible").text_content() == sentences
    assert page.locator("[data-scored]:visible").count() == 20
    corner = "canvas => [...canvas.getContext('2d').getImageData(0, 0, 1, 1).data]"
    assert page.locator("canvas:visible").evaluate(corner) == [255, 255, 255, 255]
    end = "element => element.getBoundingClientRect().bottom"
    last_card = page.locator("[data-scored]").last
    assert last_card.evaluate(end) <= page.locator(".beside").evaluate(end) + 1

    assert page.locator(".word-list .word:visible").count() == 20
    parts = (".model", ".beside", ".tab-panels", ".sentences > .for-print")
    tops = [page.locator(part).bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)

    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator(".for-print").count() == 0
