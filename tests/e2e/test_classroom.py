import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from support import wait_ready
from support.hands import keys, settle, text
from support.page import main_canvas, press, sentences_box, visit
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


def choose_password(page):
    settle(keys(page, "blue kettle\n", page.get_by_label("Password", exact=True)))


def scanned(page):
    return [code.text for code in zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))]


def test_work_is_set_handed_in_collected_and_pooled(new_page, site_url, tmp_path):
    teacher = visit(new_page(), site_url)
    press(teacher, "Teach")
    press(teacher, "Start with no sentences")
    teacher.keyboard.type("Moods <b>")
    fill(teacher, "Question to answer", "Which word matters?")
    press(teacher, "Next")
    labels = teacher.get_by_role("textbox", name="Labels to use")
    labels.press_sequentially("happy,  sad,", delay=20)
    wait_ready(teacher)
    expect(labels).to_have_value("happy,  sad,")
    press(teacher, "Next")
    choose_password(teacher)
    box = teacher.get_by_role("textbox", name="Private test sentences")
    box.press_sequentially(TEST, delay=5)
    teacher.reload()
    press(settle(teacher), "Teach")
    press(teacher, "Change: For you only")
    expect(box).to_have_value(TEST)
    press(teacher, "Done")
    own_copy = download(teacher, "Save my teacher's copy", tmp_path)
    press(teacher, "Get the students' link")
    address = teacher.get_by_label("Link to this experiment").input_value()

    student = visit(new_page(), address)
    expect(student.get_by_role("heading", name="Moods <b>")).to_be_visible()
    fill(student, "Labelled sentences", "happy: a lovely day\nsad: an awful day")
    press(student, "Hand in")
    fill(student, "Your answer", "<i>lovely</i>")
    keys(student, "Ana\n", student.get_by_role("textbox", name="Your name"))
    anas_link = student.get_by_label("Link to your work").input_value()
    press(student, "Back")
    press(student, "Correct the name")
    fill(student, "Your name", "Ben")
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
    wait_ready(later)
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
    for name in ("Start with no sentences", "Next", "Next"):
        press(page, name)
    choose_password(page)
    fill(page, "Private test sentences", TEST)
    press(page, "Close")
    with page.expect_event("dialog"):
        page.close(run_before_unload=True)
    assert "quokka" in download(page, "Save my teacher's copy", tmp_path).read_text()
    with page.expect_event("close"):
        page.close(run_before_unload=True)
    assert asked == ["beforeunload"]


def test_a_teacher_who_cancelled_the_download_gets_back_in(page, site_url):
    page.on("download", lambda saving: saving.cancel())
    press(visit(page, site_url), "Teach")
    for name in ("Start with no sentences", "Next", "Next"):
        press(page, name)
    choose_password(page)
    fill(page, "Private test sentences", TEST)
    later = visit(page.context.new_page(), site_url)
    page.close()
    press(later, "Teach")
    assert "quokka" not in later.content()
    choose_password(later)
    press(later, "Teach")
    press(later, "Change: For you only")
    expect(later.get_by_role("textbox", name="Private test sentences")).to_have_value(TEST)


def test_a_double_click_adds_the_links_once(page, site_url, open_lab):
    link = open_lab(site=site_url).do("set_assignment", with_sentences=True).link()
    student = open_lab(link.partition("#")[2], site=site_url).change("Your name", "Ana")
    student.do("finish_hand_in")
    press(visit(page, site_url), "Teach")
    press(page, "Collect work")
    fill(page, "The class's links", student.find("input", "dialog")[0][1]["value"])
    page.get_by_role("button", name="Add to the table").dblclick()
    wait_ready(page)
    expect(page.locator("dialog .outcome")).to_contain_text("Added 1 row.")


def test_the_next_student_gets_nothing_by_ctrl_z_or_back(page, site_url, open_lab):
    link = open_lab(site=site_url).do("set_assignment", with_sentences=True).link()
    keys(visit(page, link), "Ana\n", page.get_by_role("textbox", name="Your name"))
    settle(keys(settle(page), "happy: aardvark"))
    press(page, "Not you? Start afresh")
    for _ in range(12):
        sentences_box(page).press("ControlOrMeta+z")
    assert "aardvark" not in text(settle(page))
    keys(page, "Ben\n", page.get_by_role("textbox", name="Your name"))
    settle(keys(settle(page), "happy: bandicoot"))
    expect(page).to_have_url(re.compile("&own$"))  # it is empty until the keys pause
    page.goto(site_url + "notices.txt")
    page.go_back()
    expect(settle(page).get_by_role("textbox", name="Your name")).to_have_value("")
    assert "bandicoot" not in text(page)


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
    for name in ("Teach", "Start from my 200 sentences", "Close", "Share"):
        press(page, name)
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
