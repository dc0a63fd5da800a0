import dataclasses
import json
import os
import re
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from logitlab.site import SiteError, build_site
from logitlab.site.build import assemble
from logitlab.site.cache import cached
from logitlab.site.deploy import check_destination, deploy
from logitlab.site.files import read_folder
from logitlab.site.runtime import downloads, programs

PARTS = {
    "static/main.js": b"",
    "static/runtime.js": b"const SIZES = {};",
    "static/service-worker.js": b'const VERSION = "";\nconst DIGESTS = {};\nconst ONLY_FOR = {};',
    "runtime/logitlab.pack": b"12345",
}


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LOGITLAB_CACHE", str(tmp_path / "cache"))


def version_of(site):
    (version,) = {name.split("/")[0] for name in site if "/" in name}
    return version


def test_the_page_names_only_files_that_exist(site_folder):
    (version,) = site_folder.glob("app-*")
    assert {path.name for path in site_folder.iterdir()} == {
        *("index.html", "chat.html", "notices.txt", "service-worker.js", version.name)
    }
    page = (site_folder / "index.html").read_text("utf-8")
    named = re.findall(r'(?:src|href)="(?!#|data:|https:|\./")([^"#]+)', page)
    assert any(name.startswith(version.name) for name in named)
    assert [name for name in named if not (site_folder / name).is_file()] == []


def test_only_a_languages_own_files_may_be_left_out_of_the_offline_copy(pseudo_site_folder):
    script = (pseudo_site_folder / "service-worker.js").read_text("utf-8")
    only_for = json.loads(
        re.search(r"^const ONLY_FOR = (.*?);", script, re.MULTILINE | re.DOTALL)[1]
    )
    assert {name.split("/")[0] for name in only_for} == {"lessons", "locales"}
    assert {"lessons/aliens.pdf", "locales/en-XA.json", "locales/en-XA.page.json"} < set(only_for)
    assert only_for == {name: "en-XA" if "en-XA" in name else "en" for name in only_for}


def test_only_browser_code_is_shipped(site_folder):
    with tarfile.open(next(site_folder.glob("*/runtime/logitlab.pack"))) as archive:
        names = " ".join(archive.getnames())
    assert "logitlab/model/solvers/" in names
    assert "logitlab/lessons/" in names
    assert not re.search(r"logitlab/(site/|cli\.|commands/|export/figures/)", names)


def test_the_notices_cover_what_is_shipped(site_folder):
    notices = (site_folder / "notices.txt").read_text("utf-8")
    wanted = ["Logit Lab contributors", "Mozilla Public License", "PYTHON SOFTWARE FOUNDATION"]
    wanted += ["Emscripten", "NumPy Developers", "quick-xml", "DejaVu"]
    wanted += ["MiniLM-L12-v2", "weights are quantised", "ONNX Runtime", "Microsoft Corporation"]
    wanted += [f"{pin.name} {pin.version}: LICENSE" for pin in downloads.WHEELS]
    assert [text for text in wanted if text not in notices] == []


def test_building_again_gives_the_same_site(site_folder, tmp_path):
    build_site(tmp_path, languages=[])
    assert read_folder(tmp_path) == read_folder(site_folder)


def test_any_change_makes_a_new_version():
    sites = [
        assemble(b"page", PARTS),
        assemble(b"other page", PARTS),
        assemble(b"page", PARTS | {"static/main.js": b" "}),
        assemble(b"page", PARTS | {"lessons/new.json": b""}),
    ]
    assert len({version_of(site) for site in sites}) == 4
    assert len({site["service-worker.js"] for site in sites}) == 4


def test_only_references_to_moved_files_are_rewritten():
    page = (
        '<a href="{0}lessons/a.pdf">static/x</a><img src="{0}static/a.svg"><a href="notices.txt">'
    )
    site = assemble(page.format("").encode(), PARTS)
    assert site["index.html"].decode() == page.format(f"{version_of(site)}/")


def test_a_rebuild_replaces_the_old_version_and_nothing_else(tmp_path):
    deploy(assemble(b"old", PARTS), tmp_path)
    theirs = {"CNAME": b"lab.example", "app-0123456789ab/notes.txt": b"mine"}
    (tmp_path / "app-0123456789ab").mkdir()
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    new = assemble(b"new", PARTS)
    check_destination(tmp_path)
    deploy(new, tmp_path)
    assert read_folder(tmp_path) == new | theirs


def test_somebody_elses_folder_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("my home page")
    with pytest.raises(SiteError, match=r"not a Logit Lab site, such as index\.html"):
        build_site(tmp_path)
    with pytest.raises(SiteError, match="is a file"):
        build_site(tmp_path / "index.html")
    assert read_folder(tmp_path) == {"index.html": b"my home page"}


def test_a_missing_lesson_is_named(tmp_path):
    with pytest.raises(SiteError, match=r"homework\.json"):
        build_site(tmp_path / "site", [tmp_path / "homework.json"])
    assert not (tmp_path / "site").exists()


def test_missing_node_is_explained(empty_cache, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SiteError, match=r"needs Node\.js 20 or later"):
        downloads.download(downloads.PYODIDE)


def test_an_old_node_is_explained(monkeypatch):
    monkeypatch.setattr(programs, "run", lambda *_: "v18.19.0\n")
    with pytest.raises(SiteError, match=r"this is v18\.19\.0"):
        programs.recent_node()


def test_a_failed_download_is_explained(empty_cache, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(SiteError, match=r"Could not download numpy 2\.6\.0.*needs the internet"):
        downloads.download(downloads.WHEELS[0])


def test_a_download_with_the_wrong_hash_is_never_used(empty_cache, monkeypatch):
    pin = dataclasses.replace(downloads.WHEELS[0], sha256="0" * 64)
    monkeypatch.setattr(downloads, "run", lambda _, __, folder: (folder / "numpy-2.whl").touch())
    for _ in range(2):
        with pytest.raises(SiteError, match="not the file that Logit Lab expects"):
            downloads.download(pin)


def test_builds_side_by_side_share_one_whole_result(empty_cache):
    all_are_writing = threading.Barrier(4)

    def build(number):
        def make(folder):
            (folder / "first").write_text(str(number))
            all_are_writing.wait()
            (folder / "second").write_text(str(number))

        return read_folder(cached("step", "key", make))

    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(build, range(4)))
    winner = results[0]["first"]
    assert results == [{"first": winner, "second": winner}] * 4


def test_the_cache_drops_only_what_has_not_been_used(empty_cache):
    stale, used = (cached("step", key, lambda _: None) for key in ("stale", "used"))
    for entry in (stale, used):
        os.utime(entry, (0, 0))
    cached("step", "used", pytest.fail)
    cached("step", "new", lambda _: None)
    assert (stale.exists(), used.exists()) == (False, True)
