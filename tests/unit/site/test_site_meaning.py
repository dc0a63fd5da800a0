"""Fetching, converting, building and serving the encoder's files."""

import gzip
import hashlib
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

from logitlab import cli
from logitlab.features.meaning import encoders
from logitlab.features.meaning.encoders import FIRST_PARTS, PARTS, files_of
from logitlab.site import SiteError, build_site, server
from logitlab.site.errors import HubError
from logitlab.site.files import fingerprint, read_folder
from logitlab.site.meaning import converting, encoder_folder, hub, meaning_files, pins, serving
from logitlab.site.runtime.downloads import package_file
from support.hosting import running

PACK = files_of("common")[0].path


def sha256(content):
    return hashlib.sha256(content).hexdigest()


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LOGITLAB_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def small_model(empty_cache, monkeypatch):
    """A model of one part. The list holds the names that have been fetched."""
    fetched = []
    monkeypatch.setattr(converting, "fetch", lambda name, _: fetched.append(name))
    monkeypatch.setattr(converting, "converted_parts", lambda *_: [("network", b"layers")])
    monkeypatch.setitem(pins.CONVERTED, "network", sha256(b"layers"))
    return fetched


def test_a_fresh_conversion_gives_the_pinned_bytes(published_tokenizer, encoder, tmp_path):
    progress = []
    converting.convert(tmp_path, progress.append)
    assert {part: sha256(made) for part, made in read_folder(tmp_path).items()} == pins.CONVERTED
    assert progress == sorted(progress)
    assert progress[-1] == pytest.approx(1)


def test_a_named_encoder_never_changes():
    hashes = {part: digest.encode() for part, digest in pins.CONVERTED.items()}
    assert (encoders.ENCODER, fingerprint(hashes)) == ("minilm-1", "e719b052b3ce")


def test_the_manifest_lists_the_files_and_they_join_into_the_parts(encoder):
    files = meaning_files()
    assert {path: len(content) for path, content in files.items()} == {
        file.path: file.size for part in PARTS for file in files_of(part)
    }
    whole = read_folder(encoder)
    whole |= {part: package_file(pins.RUNTIME, name) for part, name in pins.RUNTIME_FILES.items()}
    assert set(PARTS) == set(whole)
    for part in PARTS:
        joined = b"".join(gzip.decompress(files[file.path]) for file in files_of(part))
        assert sha256(joined) == sha256(whole[part])
    assert fingerprint(files) == "ab69f434e3b3"
    assert encoders.RUNTIME.endswith(f"-{pins.RUNTIME.version}")


def test_a_first_use_is_small_and_so_is_each_file():
    assert sum(file.size for part in FIRST_PARTS for file in files_of(part)) < 31e6
    assert max(file.size for part in PARTS for file in files_of(part)) <= 2.1e6


def test_callers_side_by_side_convert_once(small_model):
    with ThreadPoolExecutor(4) as pool:
        (folder,) = set(pool.map(lambda _: encoder_folder(), range(4)))
    assert read_folder(folder) == {"network": b"layers"}
    assert small_model == ["tokenizer.json", "model.safetensors"]


def test_a_conversion_that_differs_is_never_used(small_model, monkeypatch):
    monkeypatch.setattr(converting, "converted_parts", lambda *_: [("network", b"other")])
    for _ in range(2):
        with pytest.raises(SiteError, match="a different 'network'"):
            encoder_folder()


def test_a_download_that_differs_is_never_used(empty_cache, tmp_path, monkeypatch):
    (altered := tmp_path / "altered").write_text("{}")
    monkeypatch.setattr(hub, "hf_hub_download", lambda *_, **__: altered)
    with pytest.raises(SiteError, match=r"not the file that Logit Lab expects.*Delete .*altered"):
        encoder_folder()


def test_a_failed_download_is_explained(empty_cache, monkeypatch):
    def unplugged(*_, **__):
        raise ConnectionError("no route")

    monkeypatch.setattr(hub, "hf_hub_download", unplugged)
    with pytest.raises(HubError, match=r"check the connection.*--without-meaning'\.\n  no route"):
        encoder_folder()


def test_one_folder_is_built_with_and_without_meaning(encoder, site_folder, tmp_path):
    without, meaning = read_folder(site_folder), meaning_files()
    assert b"meaning/minilm" not in without["service-worker.js"]
    for wanted in (True, False, True):
        build_site(tmp_path, languages=[], meaning=wanted)
        expected = without | meaning if wanted else without
        assert fingerprint(read_folder(tmp_path)) == fingerprint(expected)
        assert (tmp_path / "meaning").exists() == wanted


@pytest.mark.parametrize(("options", "wanted"), [([], True), (["--without-meaning"], False)])
def test_the_command_builds_meaning_unless_told_not_to(monkeypatch, options, wanted):
    asked = []
    monkeypatch.setattr("logitlab.site.build_site", lambda *_, meaning: asked.append(meaning))
    assert cli.main(["build", "site", *options]) == 0
    assert asked == [wanted]


@pytest.fixture
def get():
    """Ask a server of this test's own for a path."""

    def ask(path):
        with closing(HTTPConnection("127.0.0.1", room.port, timeout=60)) as connection:
            connection.request("GET", f"/{path}")
            response = connection.getresponse()
            return response.status, response.headers, response.read()

    with running(server.listen("127.0.0.1", 0)) as room:
        room.publish({"index.html": b"page"})
        yield ask


def settled(get):
    deadline = time.monotonic() + 300
    while (answer := get(PACK))[0] == 202 and time.monotonic() < deadline:
        time.sleep(0.02)
    return answer


def test_the_server_prepares_once_when_first_asked_and_says_how_far_it_is(get, monkeypatch):
    calls, reported, go_on = [], threading.Event(), threading.Event()

    def slowly(report):
        calls.append(report(0.42))
        reported.set()
        go_on.wait(60)
        return {PACK: b"pieces"}

    monkeypatch.setattr(serving, "meaning_files", slowly)
    assert [get(path)[0] for path in ("", "meaning/", "meaning/other.pack")] == [200, 404, 404]
    assert not calls

    assert get(PACK)[0] == 202
    assert reported.wait(60)
    status, headers, body = get(files_of("network")[0].path)
    assert (status, headers["Cache-Control"]) == (202, "no-store")
    assert json.loads(body) == {"prepared": 0.42}
    assert get("")[2] == b"page"

    go_on.set()
    assert settled(get)[::2] == (200, b"pieces")
    assert len(calls) == 1


def test_the_server_reports_a_failure_and_then_tries_again(get, monkeypatch, capsys):
    def failing(_):
        raise HubError("Check the connection.")

    monkeypatch.setattr(serving, "meaning_files", failing)
    status, headers, _ = settled(get)
    assert (status, headers["Cache-Control"]) == (502, "no-store")
    assert "Check the connection." in capsys.readouterr().err

    monkeypatch.setattr(serving, "meaning_files", lambda _: {PACK: b"pieces"})
    assert settled(get)[::2] == (200, b"pieces")


def test_the_server_sends_the_real_files_as_they_are(get, encoder):
    status, headers, body = settled(get)
    assert (status, headers["Content-Encoding"]) == (200, None)
    assert "immutable" in headers["Cache-Control"]
    assert gzip.decompress(body) == (encoder / "common").read_bytes()
