"""A browser's stack is small, and overflowing it stops Python for good."""

import base64
import zlib

from playwright.sync_api import expect

from support import wait_state
from support.page import open_file, paste, rows_read

DEEP = b'{"start":' * 5_000 + b"{}" + b"}" * 5_000
FILES = {
    "saved.logitlab.json": b'{"logitlab": 2, "experiment": %s}' % DEEP,
    "rows.json": b'[{"text": "a", "label": %s}]' % DEEP,
    "rows.jsonl": b'{"text": "a", "label": %s}\n' % DEEP * 2,
}


def test_deep_links_and_files_are_refused_and_python_lives(page, site_url, tmp_path):
    data = base64.urlsafe_b64encode(zlib.compress(DEEP)).decode().rstrip("=")
    refusal = page.get_by_role("alert").filter(has_text="nested more than 64 deep")
    for version in (1, 2):
        page.goto(f"{site_url}#v{version}={data}")
        wait_state(page, "error")
        expect(refusal).to_be_visible()
    for name, content in FILES.items():
        paste(page, f"up: we go to {name}\ndown: we come\ndown: we fall")
        assert rows_read(page) == 3
        (tmp_path / name).write_bytes(content)
        open_file(page, tmp_path / name)
        expect(refusal).to_be_visible()
    paste(page, "up: we go\ndown: we come")
    assert rows_read(page) == 2
