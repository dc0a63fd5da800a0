"""The page works on the room's server, and inside another site's frame."""

import re
from pathlib import Path

from logitlab.site import server
from logitlab.site.files import read_folder
from support import page as ui
from support import serve_folder, wait_ready
from support.chromium import CLASSROOM_HOST
from support.hosting import running

GUIDE = Path(__file__).parents[2] / "docs" / "publishing.md"


def train_and_share(page):
    wait_ready(page)
    ui.paste(page, "a fine day\thappy\na grim day\tsad")
    return ui.share(page)


def test_the_rooms_plain_http_address(new_page, site_folder):
    with running(server.listen("127.0.0.1", 0)) as room:
        room.publish(read_folder(site_folder))
        address = f"http://{CLASSROOM_HOST}:{room.port}/"
        teacher, student = new_page(), new_page()
        teacher.goto(address)
        assert teacher.evaluate("isSecureContext") is False
        link = train_and_share(teacher)
        assert link.startswith(f"{address}#")
        student.goto(link)
        wait_ready(student)
        assert student.locator("[data-rows='2']").count() > 0


def test_the_guides_iframe_works_in_a_course_page(page, site_url, tmp_path):
    (snippet,) = re.findall(r"<iframe\s.*?</iframe>", GUIDE.read_text("utf-8"), flags=re.DOTALL)
    (tmp_path / "index.html").write_text(re.sub(r"https://[^#]+", site_url, snippet, count=1))
    with serve_folder(tmp_path) as course:
        page.goto(course.replace("127.0.0.1", "localhost"))  # another site, to the browser
        frame = page.frames[1]
        wait_ready(frame)
        assert frame.locator("[data-rows='8']").count() > 0
        assert train_and_share(frame).startswith(f"{site_url}#")
        assert frame.evaluate("document.featurePolicy.allowsFeature('clipboard-write')")
        ui.press(frame, "Share")
        with page.expect_download() as saved:
            ui.press(frame, "Save as a file")
        assert "a fine day" in saved.value.path().read_text("utf-8")
