import io
import json
import re
from base64 import b64decode

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from support import ciphers, wait_ready
from support.chromium import CLASSROOM_HOST
from support.hands import keys, settle, text
from support.page import (
    as_text,
    card_box,
    give_password,
    main_canvas,
    press,
    sentences_box,
    share,
    sign_in,
    visit,
)
from support.sentences import sentences

TEST = "happy: lovely quokka\nsad: awful quokka\nno label yet"


def fill(page, label, words):
    page.get_by_role("textbox", name=label).fill(words)
    wait_ready(page)


def download(page, name, folder):
    with page.expect_download() as saving:
        press(page, name)
    path = folder / saving.value.suggested_filename
    saving.value.save_as(path)
    return path


def scanned(page):
    return [code.text for code in zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))]


def test_work_is_set_handed_in_collected_and_pooled(new_page, site_url, tmp_path):
    teacher = visit(new_page(), site_url)
    press(teacher, "Teach")
    press(teacher, "Start with no sentences")
    give_password(teacher)
    teacher.keyboard.type("Moods <b>")
    fill(teacher, "Question to answer", "Which word matters?")
    press(teacher, "Next")
    labels = teacher.get_by_role("textbox", name="Labels to use")
    labels.press_sequentially("happy,  sad,", delay=20)
    wait_ready(teacher)
    expect(labels).to_have_value("happy,  sad,")
    press(teacher, "Next")
    box = teacher.get_by_role("textbox", name="Private test sentences")
    box.press_sequentially(TEST, delay=5)
    settle(teacher).reload()
    give_password(settle(teacher))
    press(teacher, "Teach")
    press(teacher, "Change: For you only")
    expect(box).to_have_value(TEST)
    press(teacher, "Done")
    own_copy = download(teacher, "Save my teacher's copy", tmp_path)
    press(teacher, "Get the students' link")
    address = teacher.get_by_label("Link to this experiment").input_value()

    student = visit(new_page(), address)
    expect(student.get_by_role("heading", name="Moods <b>")).to_be_visible()
    expect(sentences_box(student)).to_be_hidden()
    sign_in(student, "Ana")
    fill(as_text(student), "Labelled sentences", "happy: a lovely day\nsad: an awful day")
    press(student, "Hand in")
    fill(student, "Your answer", "<i>lovely</i>")
    press(student, "Get my link or file")
    anas_link = student.get_by_label("Link to your work").input_value()
    press(student, "Copy")
    press(student, "Back")
    press(student, "Not you? Start afresh")
    student.get_by_role("textbox", name="Your name").press("ControlOrMeta+v")
    expect(student.get_by_role("textbox", name="Your name")).to_have_value(" ")
    sign_in(student, "Ben")
    fill(as_text(student), "Labelled sentences", "happy: a lovely day\nsad: an awful day")
    press(student, "Hand in")
    fill(student, "Your answer", "<i>lovely</i>")
    press(student, "Get my link or file")
    bens_file = download(student, "Save as a file", tmp_path)
    assert "quokka" not in bens_file.read_text()

    later = visit(new_page(), site_url)
    press(later, "Teach")
    press(later, "Collect work")
    cells = f'<tr><td>Ana<td><a href="{anas_link}">my work</a><tr><td>Cy<td>{anas_link[:-9]}'
    later.get_by_role("textbox", name="The class's links").evaluate(
        """(box, html) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/html", html);
            box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
        }""",
        f"<table>{cells}</table>",
    )
    press(later, "Add to the table")
    give_password(later, "another password")
    dropped = later.evaluate_handle(
        """text => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "ben.json"));
            return transfer;
        }""",
        bens_file.read_text(),
    )
    later.locator("dialog").dispatch_event("drop", {"dataTransfer": dropped})
    wait_ready(later)
    later.get_by_label("Open my teacher's copy").set_input_files(own_copy)
    give_password(later)
    ana, cy, ben = later.locator("dialog tbody tr").all()
    expect(ana.locator("td")).to_contain_text(["<i>lovely</i>", "2", "2 of 2", "Identical"])
    expect(cy).to_contain_text("cut short")
    expect(ben).to_contain_text("Ben")
    assert "Ana" in download(later, "Download the table", tmp_path).read_text("utf-8-sig")
    assert download(later, "Download as a workbook", tmp_path).read_bytes().startswith(b"PK")
    press(later, "Pool their sentences")
    press(later, "Pool 2 sentences")
    expect(later.locator("[data-rows='2']")).to_be_visible()


def test_closing_the_tab_asks_until_the_teacher_has_saved(page, site_url, tmp_path):
    asked = []
    page.on("dialog", lambda question: (asked.append(question.type), question.dismiss()))
    press(visit(page, site_url), "Teach")
    press(page, "Start with no sentences")
    give_password(page)
    press(page, "Next")
    press(page, "Next")
    fill(page, "Private test sentences", TEST)
    press(page, "Close")
    with page.expect_event("dialog"):
        page.close(run_before_unload=True)
    download(page, "Save my teacher's copy", tmp_path)
    with page.expect_event("close"):
        page.close(run_before_unload=True)
    assert asked == ["beforeunload"]


def test_the_browsers_lock_is_openssls_and_no_key_reaches_the_disk(page, site_url, tmp_path):
    """On plain HTTP, where the browser has no cryptography of its own."""
    page.on("dialog", lambda question: question.accept())
    press(visit(page, site_url.replace("127.0.0.1", CLASSROOM_HOST)), "Teach")
    assert page.evaluate("crypto.subtle") is None
    press(page, "Start with no sentences")
    phrase = give_password(page, "Blå kettle")
    press(page, "Next")
    press(page, "Next")
    fill(page, "Private test sentences", TEST)
    press(page, "Done")
    saved = json.loads(download(page, "Save my teacher's copy", tmp_path).read_text())
    for way, secret in zip(
        saved["lock"]["ways"], ("Blå kettle", phrase.replace(" ", "")), strict=True
    ):
        wrapping = ciphers.real_scrypt(secret.encode(), b64decode(way["salt"]), 2**16, 8, 2, 64)
        key = json.loads(ciphers.decrypt(wrapping, b64decode(way["wrapped"])))["key"]
        assert b"quokka" in ciphers.decrypt(b64decode(key), b64decode(saved["locked"]))

    press(page, "Change: For you only")
    page.get_by_role("textbox", name="Notes").press_sequentially("a wombat")
    page.goto(page.url.partition("#")[0] + "notices.txt")
    assert page.evaluate("JSON.stringify([{...sessionStorage}, {...localStorage}])").count(key) == 0
    assert "wombat" not in page.evaluate("JSON.stringify({...sessionStorage})")


def test_the_browser_is_asked_to_keep_drafts_once_there_is_one(page, site_url):
    page.add_init_script("window.asked = 0; navigator.storage.persist = async () => ++asked")
    assert visit(page, site_url).evaluate("asked") == 0
    expect(page.locator("footer")).to_contain_text("A browser can lose drafts")
    assert settle(keys(page, "happy: a kite")).evaluate("asked") == 1


def test_a_phone_shows_each_students_count_notes_and_open(new_page, site_url, open_lab):
    page = visit(new_page(viewport={"width": 360, "height": 640}), site_url)
    press(page, "Teach")
    page.get_by_role("button", name="Start from my").click()
    give_password(page)
    press(page, "Next")
    press(page, "Next")
    fill(page, "Private test sentences", TEST)
    press(page, "Close")
    student = open_lab(share(page).partition("#")[2]).sign_in("Ana").do("finish_hand_in")
    press(page, "Collect work")
    fill(page, "The class's links", student.find("input", "dialog")[0][1]["value"])
    press(page, "Add to the table")
    for words in ("of 2", "Unchanged", "Open"):
        box = page.locator("dialog tbody").get_by_text(words).bounding_box()
        assert 0 < box["x"] < box["x"] + box["width"] < 360


def test_a_double_click_adds_the_links_once(page, site_url, open_lab):
    link = open_lab(site=site_url).set_assignment().link()
    student = open_lab(link.partition("#")[2], site=site_url).sign_in("Ana")
    student.do("finish_hand_in")
    press(visit(page, site_url), "Teach")
    press(page, "Start with no sentences")
    give_password(page)
    press(page, "Close")
    press(page, "Collect work")
    fill(page, "The class's links", student.find("input", "dialog")[0][1]["value"])
    page.get_by_role("button", name="Add to the table").dblclick()
    wait_ready(page)
    expect(page.locator("dialog .outcome")).to_contain_text("Added 1 row.")


def test_the_next_student_gets_nothing_by_ctrl_z_or_back(page, site_url, open_lab):
    link = open_lab(site=site_url).set_assignment().link()
    sign_in(visit(page, link), "Ana")
    settle(keys(as_text(page), "happy: aardvark"))
    press(page, "Show as cards")
    card_box(page, "sad").fill("a half-typed numbat")
    press(page, "Not you? Start afresh")
    for _ in range(12):
        page.keyboard.press("ControlOrMeta+z")
    sign_in(page, "Ben")
    card_box(page, "sad").press("ControlOrMeta+z")
    expect(card_box(page, "sad")).to_have_value("")
    sentences_box(as_text(page)).press("ControlOrMeta+z")
    assert "aardvark" not in text(settle(page))
    settle(keys(settle(page), "happy: bandicoot"))
    expect(page).to_have_url(re.compile("&own$"))  # it is empty until the keys pause
    page.goto(site_url + "notices.txt")
    page.go_back()
    expect(settle(page).get_by_role("textbox", name="Your name")).to_have_value("")
    assert "bandicoot" not in page.locator(".sentences > textarea").input_value()


@pytest.mark.parametrize(("lesson", "control"), [("aliens", "Play"), ("threshold", "Threshold")])
def test_a_phone_shows_a_lessons_task_picture_and_buttons_together(
    new_page, site_url, lesson, control
):
    page = visit(new_page(viewport={"width": 360, "height": 640}), f"{site_url}#lesson={lesson}")
    moving = page.get_by_role("button" if control == "Play" else "slider", name=control).first
    task = page.get_by_role("heading", name="Try this")
    top, picture, foot = (part.bounding_box() for part in (task, main_canvas(page), moving))
    assert top["y"] < picture["y"] < foot["y"] < top["y"] + 640 - foot["height"]


def test_each_part_of_a_long_assignment_scans(page, site_url):
    fill(
        visit(page, site_url),
        "Labelled sentences",
        "".join(f"{a}: {b}\n" for a, b in sentences(200, 1)),
    )
    press(page, "Teach")
    press(page, "Start from my 200 sentences")
    give_password(page)
    press(page, "Close")
    press(page, "Share")
    parts = [box.input_value() for box in page.get_by_role("textbox", name="Part").all()]
    assert len(parts) > 1
    press(page, "Show it large")
    for part in parts:
        assert scanned(page) == [part]
        press(page, "Next code")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_screenshot_of_the_qr_code_scans(new_page, site_url, scheme):
    page = visit(new_page(color_scheme=scheme), site_url)
    fill(page, "Sentences to score", " ".join(f"{n**5:x}" for n in range(150)))
    press(page, "Share")
    address = page.get_by_label("Link to this experiment").input_value()
    assert len(address) > 1000
    assert scanned(page) == [address]
    press(page, "Show it large")
    assert page.get_by_role("img", name="QR code").bounding_box()["height"] == 768
    assert scanned(page) == [address]


def test_share_does_not_wait_for_the_qr_code(new_page, site_url):
    page = new_page(service_workers="block")
    held = []

    def hold(route):
        held.append(route)

    page.context.route("**/packages/qr.zip", hold)
    visit(page, site_url).get_by_role("button", name="Share").click()
    expect(page.get_by_label("Link to this experiment")).to_be_visible()
    for _ in range(200):
        if held:
            break
        page.wait_for_timeout(50)
    held[0].abort()
    expect(page.get_by_text("The QR code could not be loaded")).to_be_visible()
