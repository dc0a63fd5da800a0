"""Opened files are held in memory until they pass 50 MB together, and as blobs after that."""

from support import page as ui
from support.hands import settle
from support.samples import as_lines, made_up_rows


def test_a_file_reads_the_same_once_memory_is_used_up(page, site_url, tmp_path):
    (rows := tmp_path / "rows.txt").write_text(as_lines(made_up_rows(40, 2)), "utf-8")
    (filler := tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n".ljust(49_999_990, b"\0"))
    ui.open_file(ui.visit(page, site_url), filler)
    assert "photo.png" in settle(page).get_by_role("alert").first.inner_text()
    ui.open_file(page, rows)
    assert ui.rows_read(page) == 40
    mounts = page.workers[0].evaluate("python.FS.root.mount.mounts.map((m) => m.mountpoint)")
    assert sum("/opened/" in mount for mount in mounts) == 1
