"""The library that recognises old encodings is fetched only for a file that needs it."""

from support import page as ui
from support.hands import settle, text

TABLE = "text;label\nAkşam yemeği çok güzeldi;iyi\nOtobüsü yine kaçırdım;kötü\n"


def test_an_old_file_reads_like_a_new_one(page, site_url, tmp_path):
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    ui.visit(page, site_url)
    for codec in ("utf_8", "cp1254"):
        (path := tmp_path / f"{codec}.csv").write_bytes(TABLE.encode(codec))
        page.get_by_label("Open a file").first.set_input_files(path)
        assert text(settle(page)) == "iyi: Akşam yemeği çok güzeldi\nkötü: Otobüsü yine kaçırdım\n"
        assert any("encodings" in url for url in fetched) == (codec == "cp1254")
