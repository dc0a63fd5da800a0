"""The page works on the room's server, and inside another site's frame."""

import re
from pathlib import Path

import pytest

from logitlab.site import server
from logitlab.site.files import read_folder
from support import page as ui
from support import serve_folder, wait_ready
from support.chromium import CLASSROOM_HOST, open_profile
from support.hosting import running

GUIDE = Path(__file__).parents[2] / "docs" / "publishing.md"
HALF_TYPED = "happy: a fine day\nsad: a grim day\nhap"
AS_SAFARI = "Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' })"


def train_and_share(page):
    wait_ready(page)
    ui.paste(page, "a fine day\thappy\na grim day\tsad")
    return ui.share(page)


def shown_warning(page):
    return page.locator("[data-region=keeping]").inner_text()


def test_the_rooms_plain_http_address(new_page, site_folder):
    with running(server.listen("127.0.0.1", 0)) as room:
        room.publish(read_folder(site_folder))
        address = f"http://{CLASSROOM_HOST}:{room.port}/"
        teacher, student = new_page(service_workers="allow"), new_page()
        teacher.goto(address)
        assert teacher.evaluate("isSecureContext") is False
        link = train_and_share(teacher)
        assert link.startswith(f"{address}#")
        ui.press(teacher, "Share")
        ui.press(teacher, "Copy")
        ui.press(teacher, "Close")
        ui.score_box(teacher).fill("")
        ui.score_box(teacher).press("ControlOrMeta+v")
        assert ui.score_box(teacher).input_value() == link

        assert ui.rows_read(ui.visit(student, link)) == 2
        ui.paste(student, HALF_TYPED)
        student.reload()
        wait_ready(student)
        assert ui.sentences_box(student).input_value() == HALF_TYPED
        assert shown_warning(student) == ""


@pytest.fixture
def course(site_url, tmp_path):
    """The address of another site's page, which holds the guide's frame."""
    (snippet,) = re.findall(r"<iframe\s.*?</iframe>", GUIDE.read_text("utf-8"), flags=re.DOTALL)
    (tmp_path / "index.html").write_text(re.sub(r"https://[^#]+", site_url, snippet, count=1))
    with serve_folder(tmp_path) as url:
        yield url.replace("127.0.0.1", "localhost")


@pytest.fixture
def page(browser, tmp_path):
    with open_profile(browser, tmp_path / "profile") as profile:
        yield profile.new_page()


def frame_in(page, course):
    page.goto(course)
    wait_ready(page.frames[1])
    return page.frames[1]


def saved_file(page, frame):
    with page.expect_download() as saved:
        ui.press(frame, "Save as a file")
    return saved.value.path().read_text("utf-8")


def test_the_guides_iframe_works_in_a_course_page(page, course, site_url):
    frame = frame_in(page, course)
    assert ui.rows_read(frame) == 8
    assert train_and_share(frame).startswith(f"{site_url}#")
    assert frame.evaluate("document.featurePolicy.allowsFeature('clipboard-write')")
    assert shown_warning(frame) == ""
    ui.press(frame, "Share")
    assert "a fine day" in saved_file(page, frame)

    frame = frame_in(page.context.new_page(), course)
    ui.press(frame, "Open my draft")
    assert "a fine day" in ui.sentences_box(frame).input_value()


def check_warned(page, course, warning):
    frame = frame_in(page, course)
    assert warning in shown_warning(frame)  # before the first edit
    ui.paste(frame, HALF_TYPED)
    assert warning in shown_warning(frame)
    ui.press(frame, "Get a link or a file")
    assert "a fine day" in saved_file(page, frame)


def test_a_frame_in_safari_says_that_drafts_will_not_last(page, course):
    page.add_init_script(AS_SAFARI)
    check_warned(page, course, "forgets your work when it is closed")


def test_a_frame_with_no_storage_says_so(new_page, course):
    """As Playwright starts Chromium, a private window gives another site's frame none."""
    page = new_page(whole_browser=True, service_workers="allow")
    check_warned(page, course, "is not keeping your work")


def test_a_tab_that_outlives_its_version_offers_to_reload(new_page, site_folder):
    page, gone = new_page(service_workers="block"), []  # an offline copy would keep the files

    def intercept(request):
        if gone and "/app-" in request.path:
            request.send_error(404)
            return True
        return False

    with serve_folder(site_folder, intercept=intercept) as url:
        ui.paste(ui.visit(page, url), HALF_TYPED)
        gone.append("the version")
        page.get_by_role("button", name="Share", exact=True).click()  # its QR code is fetched now
        reload = page.get_by_role("button", name="Reload")
        reload.wait_for()
        gone.clear()
        with page.expect_navigation():
            reload.click()
        wait_ready(page)
        assert "a fine day" in ui.sentences_box(page).input_value()
