"""The trimmed runtime has all that our code needs, and a failed start says so."""

import ast
import encodings.aliases
import gzip
import json
import re
import threading

import numpy as np
import pytest
from playwright.sync_api import Error as PageError
from playwright.sync_api import expect

from logitlab.reading.files.decoding import ENCODINGS
from logitlab.site.files import write_folder
from logitlab.site.runtime.downloads import FIRST_USE_WHEELS
from logitlab.site.runtime.trim import module_name
from logitlab.site.sources import browser_python
from support import page as ui
from support import serve_folder, wait_ready
from support.chromium import PATIENCE_MS
from support.probe import probe_site

SOURCES = {path: code for path, code in browser_python().items() if path.endswith(".py")}


@pytest.fixture(scope="module")
def probe_folder(site_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("probe")
    write_folder(folder, probe_site(site_folder))
    return folder


@pytest.fixture(scope="module")
def probe(browser, probe_folder):
    """One started runtime for the tests that only ask it questions."""
    with serve_folder(probe_folder) as url, browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        page.evaluate("async () => { globalThis.progress = await probe.start(); }")
        yield page


def python(page, code):
    return page.evaluate("(code) => probe.python(code)", code)


def uses(source):
    """Each absolute import in the source, however deep, and each name it reads from NumPy."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (f"import {alias.name}" for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            yield f"import {node.module}"
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "np":
            yield f"import numpy; numpy.{node.attr}"


def test_progress_rises_to_one(probe):
    progress = probe.evaluate("progress")
    assert progress == sorted(progress)
    assert (progress[0], progress[-1]) == (0, 1)
    assert len(set(progress)) > 3


@pytest.mark.parametrize(
    "expression",
    [
        "np.unique([3, 1, 3, 2], return_counts=True)[1].tolist()",
        "np.unique([[1, 2], [1, 2], [0, 5]], axis=0).tolist()",
        "float(np.median([1.0, 2.0, 6.0]) + np.percentile([1.0, 2.0, 6.0], 75))",
        "np.isin([1, 5], [5, 6]).tolist()",
        "np.einsum('ij,j->i', np.eye(2), [2.0, 3.0]).tolist()",
        "np.histogram([0.5, 1.5, 1.6], bins=2)[0].tolist()",
        "repr(np.array([0.5, 1.25]))",
        "(np.array(['a']) + np.array(['b'])).tolist()",
        "str(10**4200 // 7)[-9:]",
    ],
)
def test_parts_that_are_imported_on_first_use_are_there(probe, expression):
    found = python(probe, f"import json, numpy as np; json.dumps({expression})")
    assert json.loads(found) == eval(expression, {"np": np})


def assert_encodes(probe, names):
    text = "Aé ж ก 日本"
    code = f"import json; json.dumps([{text!r}.encode(n, 'replace').hex() for n in {names}])"
    assert json.loads(python(probe, code)) == [text.encode(n, "replace").hex() for n in names]


def test_every_encoding_on_offer_is_there_from_the_start(probe):
    assert_encodes(probe, [*ENCODINGS, "utf_8_sig", "cp437"])  # the last is for zip files' names


def test_every_shipped_module_and_all_it_uses_imports(page, probe_folder):
    statements = {f"import {module_name(path)}" for path in SOURCES}
    statements |= {statement for source in SOURCES.values() for statement in uses(source)}
    statements.remove("import logitlab.loading")  # `logitlab.load` is for programs outside the page
    first_use = tuple(f"import {pin.name}" for pin in FIRST_USE_WHEELS.values())
    with serve_folder(probe_folder) as url:
        page.goto(url)
        page.evaluate("probe.start()")
        python(page, "import logitlab.app.lab")  # the page starts without the first-use packages
        python(page, "\n".join(sorted(s for s in statements if not s.startswith(first_use))))
        for package in FIRST_USE_WHEELS:
            page.evaluate("(name) => probe.addPackage(name)", package)
        python(page, "\n".join(sorted(statements)))
    assert python(page, "import segno; segno.make_qr('Logit Lab').version") == 1
    assert "<svg" in python(page, "segno.make_qr('Logit Lab').svg_inline()")
    russian = "Привет, как дела? Сегодня очень хорошая погода.".encode("cp1251")
    assert python(page, f"import chardet; chardet.detect({russian})['language']") == "ru"
    windows_only = {"mbcs", "oem"}
    names = {name for name in encodings.aliases.aliases.values() if not name.endswith("_codec")}
    assert_encodes(page, sorted(names - windows_only - {"rot_13"} | {"koi8_u"}))


REHEARSED = """() => new Promise((resolve, reject) => {
  const { unlink } = python.FS;
  python.FS.unlink = (path) => (unlink(path), path.endsWith("rehearsal.csv") && resolve());
  setTimeout(reject, 60_000, new Error("The rehearsal did not end."));
})"""

SAFARI = "Mozilla/5.0 ({}) AppleWebKit/605.1.15 (KHTML, like Gecko) {} Safari/605.1.15"
MAC, IPAD = "Macintosh; Intel Mac OS X 10_15_7", "iPad; CPU OS 18_3 like Mac OS X"


@pytest.mark.parametrize(
    ("agent", "uses_javascript"),
    [
        (SAFARI.format(MAC, "Version/18.3"), True),  # also what an iPad says by default
        (SAFARI.format(IPAD, "CriOS/133.0 Mobile/15E148"), True),
        (SAFARI.format(MAC, "Version/27.0"), False),
        (None, False),
    ],
)
def test_older_ipads_are_kept_from_wasm_gc(new_page, probe_folder, agent, uses_javascript):
    with serve_folder(probe_folder) as url:
        page = new_page(user_agent=agent)
        page.goto(url)
        page.evaluate("probe.start()")
    (worker,) = page.workers
    stack = worker.evaluate("""() => {
        Error.stackTraceLimit = 100;
        const throughC = "lambda stack: repr(type('T', (), {'__repr__': lambda _: stack()})())";
        return python.runPython(throughC)(() => Error().stack);
    }""")
    assert ("_PyEM_TrampolineCall_JS" in stack) == uses_javascript
    assert worker.evaluate("typeof python._module.error === 'symbol'") == uses_javascript


def answer(handler, body, length=None):
    handler.send_response(200)
    handler.send_header("Content-Type", handler.guess_type(handler.path))
    handler.send_header("Content-Length", str(length or len(body)))
    handler.end_headers()
    handler.wfile.write(body)


FAULTS = {
    "missing": lambda handler, _: handler.send_error(404),
    "connection lost": lambda handler, whole: answer(handler, whole[:5000], len(whole)),
    "stored cut short": lambda handler, whole: answer(handler, whole[: len(whole) // 2]),
    "error page": lambda handler, _: answer(handler, b"<!doctype html><h1>Blocked</h1>"),
    "damaged": lambda handler, whole: answer(handler, whole[:100] + bytes(900) + whole[1000:]),
}
RUNTIME_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "library.pack",
    "logitlab.pack",
]


@pytest.mark.parametrize("name", RUNTIME_FILES)
def test_a_bad_file_fails_the_start(page, probe_folder, name):
    whole = next(probe_folder.glob(f"*/runtime/{name}")).read_bytes()
    for fault, respond in FAULTS.items():

        def intercept(handler, respond=respond):
            return handler.path.endswith(f"/{name}") and not respond(handler, whole)

        with serve_folder(probe_folder, intercept=intercept) as url:
            page.goto(url)
            outcome = page.evaluate("probe.start().then(() => 'started', String)")
        assert "Error" in outcome, fault
        assert "download stopped" not in outcome, f"{fault}: only the time limit noticed"


@pytest.mark.parametrize("name", ["pyodide.asm.mjs", "library.pack"])
def test_a_stalled_file_fails_the_start(page, probe_folder, name):
    script = next(probe_folder.glob("*/static/runtime.js")).read_bytes()
    impatient = script.replace(b"STALL_SECONDS = 15", b"STALL_SECONDS = 1")
    assert impatient != script
    finished = threading.Event()

    def intercept(handler):
        if handler.path.endswith("/runtime.js"):
            answer(handler, impatient)
        elif handler.path.endswith(f"/{name}"):
            answer(handler, b" ", length=1000)
            finished.wait()
        else:
            return False
        return True

    with serve_folder(probe_folder, intercept=intercept) as url:
        page.goto(url)
        try:
            with pytest.raises(PageError, match="The download stopped"):
                page.evaluate("probe.start()")
        finally:
            finished.set()


def test_the_first_visit_stays_within_its_download_budget(new_page, site_folder):
    asked = []
    with serve_folder(site_folder, "/", lambda handler: asked.append(handler.path)) as url:
        page = new_page()
        page.goto(f"{url}index.html")
        wait_ready(page)
    files = [site_folder / path.lstrip("/") for path in asked]
    assert any(file.suffix == ".wasm" for file in files)
    assert sum(len(gzip.compress(f.read_bytes(), 6)) for f in files if f.is_file()) <= 6_750_000


def test_a_page_at_rest_rehearses_and_then_works_as_before(page, site_url):
    before = ui.score(ui.visit(page, site_url), "What a great day")
    page.workers[0].evaluate(REHEARSED)
    ui.score(page, "")
    assert ui.score(page, "What a great day") == before


def test_a_link_says_how_far_along_it_is_until_it_is_open(new_page, site_folder, site_url):
    teacher = ui.visit(new_page(), site_url)
    ui.paste(teacher, "cat: purrs softly\ndog: barks loudly")
    fragment = ui.share(teacher).partition("#")[2]
    may_finish = threading.Event()

    def intercept(handler):
        return handler.path.endswith("library.pack") and not may_finish.wait()

    with serve_folder(site_folder, intercept=intercept) as url:
        page = new_page()
        try:
            page.goto(url)
            expect(page.get_by_text("Starting Python…")).to_be_visible()
            expect(page.get_by_text("Opening the link…")).to_be_hidden()
            page = new_page()
            page.goto(f"{url}#{fragment}")
            expect(page.get_by_text("Opening the link…")).to_be_visible()
            expect(page.get_by_text("Starting Python…")).to_be_hidden()
            expect(page.get_by_text(re.compile(r"^[5-8]\d%$"))).to_be_visible(timeout=PATIENCE_MS)
        finally:
            may_finish.set()
        wait_ready(page)
    expect(page.get_by_text("Opening the link…")).to_be_hidden()
    assert ui.rows_read(page) == 2
