import gzip
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import ifaddr
import pytest

from logitlab.site import SiteError, addresses, server
from logitlab.site.files import read_folder
from support.hosting import running


@pytest.fixture(scope="module")
def site(site_folder):
    return read_folder(site_folder)


@pytest.fixture(scope="module")
def port(site):
    with running(server.listen("127.0.0.1", 0)) as room:
        room.publish(site)
        yield room.port


def connect(port):
    return closing(HTTPConnection("127.0.0.1", port, timeout=60))


def ask(connection, path, method="GET", **headers):
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    return response, response.read()


@pytest.fixture
def connection(port):
    with connect(port) as opened:
        yield opened


def path_of(site, ending):
    return "/" + next(name for name in site if name.endswith(ending))


@pytest.mark.parametrize(
    ("ending", "kind"),
    [
        (".html", "text/html"),
        (".js", "text/javascript"),
        (".mjs", "text/javascript"),
        (".css", "text/css"),
        (".wasm", "application/wasm"),
    ],
)
def test_files_are_typed_and_compressed(connection, site, ending, kind):
    name = path_of(site, ending)[1:]
    path = "/" + name.removesuffix("index.html")
    response, plain = ask(connection, path)
    assert (response.headers.get_content_type(), plain) == (kind, site[name])
    response, packed = ask(connection, path, Accept_Encoding="gzip, deflate")
    assert response.headers["Content-Encoding"] == "gzip"
    assert gzip.decompress(packed) == plain


def test_versioned_files_are_cached_for_good_and_the_page_is_always_checked(connection, site):
    assert "immutable" in ask(connection, path_of(site, ".css"))[0].headers["Cache-Control"]
    page, body = ask(connection, "/?from=course")
    assert (page.headers["Cache-Control"], body) == ("max-age=0, public", site["index.html"])
    assert ask(connection, "/", If_None_Match=page.headers["ETag"])[0].status == 304
    assert ask(connection, "/", If_None_Match='W/"older"')[1] == body


def test_head_gives_the_length_alone(connection, site):
    response, _ = ask(connection, "/", "HEAD")
    assert int(response.headers["Content-Length"]) == len(site["index.html"])
    assert ask(connection, "/notices.txt")[1] == site["notices.txt"]  # no stray body came first


def test_nothing_outside_the_site_is_served(connection, site, tmp_path, monkeypatch):
    (tmp_path / "marks.txt").write_text("private")
    monkeypatch.chdir(tmp_path)
    folder = path_of(site, ".wasm").rpartition("/")[0]
    paths = ["/marks.txt", "/../marks.txt", "/%2e%2e/marks.txt", "/..%5cmarks.txt", "/%00"]
    paths += [f"{folder}/", f"{folder}/../../marks.txt", f"/{(tmp_path / 'marks.txt').as_posix()}"]
    assert {ask(connection, path)[0].status for path in paths} == {404}


def test_thirty_first_loads_at_once(port, site):
    all_connected = threading.Barrier(30, timeout=60)

    def first_load(_):
        with connect(port) as student:
            student.connect()
            all_connected.wait()
            return {n: hash(ask(student, f"/{n}", Accept_Encoding="gzip")[1]) for n in site}

    with connect(port) as alone:
        expected = {n: hash(ask(alone, f"/{n}", Accept_Encoding="gzip")[1]) for n in site}
    with ThreadPoolExecutor(30) as pool:
        assert list(pool.map(first_load, range(30))) == [expected] * 30


def test_a_taken_port_is_explained_or_passed_over(port, monkeypatch):
    with pytest.raises(SiteError, match=f"Port {port} is taken"):
        server.serve("127.0.0.1", port, open_browser=False)
    monkeypatch.setattr(server, "USUAL_PORTS", [port, 0])
    with server.listen("127.0.0.1", None) as second:
        assert second.port != port


def test_an_impossible_port_is_explained():
    with pytest.raises(SiteError, match="1024 to 65535"):
        server.listen("127.0.0.1", 70000)


def pretend_networks(monkeypatch, **networks):
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in networks.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_room_is_given_the_address_that_others_can_reach(monkeypatch):
    pretend_networks(
        monkeypatch, lo="127.0.0.1", unplugged="169.254.3.4", six=("::1", 0, 0), wifi="192.0.2.7"
    )
    for_the_room = addresses.announcement("0.0.0.0", 8314)
    assert [word for word in for_the_room.split() if word.startswith("http")] == [
        "http://localhost:8314/",
        "http://192.0.2.7:8314/",
    ]
    assert "192.0.2.7" not in addresses.announcement("127.0.0.1", 8314)


def test_a_computer_on_no_network_is_told_so(monkeypatch):
    pretend_networks(monkeypatch, lo="127.0.0.1")
    assert "on no network" in addresses.announcement("0.0.0.0", 8314)
