"""The Code panel's promises, in the browser. Every probe aims at the test's own server."""

from playwright.sync_api import expect

from support import serve_folder, wait_ready
from support.page import give_password, press, sentences_box, share, sign_in, visit

PATIENCE = 60_000

# Gives the names of the ways out that worked.
WAYS_OUT = """async site => {
    const url = name => `${site}notices.txt?probe-${name}`;
    const opened = (thing, event) => new Promise((resolve, reject) => {
        thing[event] = resolve;
        thing.onerror = reject;
    });
    const ways = {
        indexedDB: () => opened(indexedDB.open("probe"), "onsuccess"),
        caches: () => caches.keys(),
        files: () => navigator.storage.getDirectory(),
        locks: () => navigator.locks.query(),
        fetch: () => fetch(url("fetch"), { mode: "no-cors" }),
        xhr: () => {
            const request = new XMLHttpRequest();
            request.open("GET", url("xhr"), false);
            request.send();
        },
        importScripts: () => importScripts(url("importScripts")),
        import: () => import(url("import")),
        socket: () => opened(new WebSocket(url("socket").replace("http", "ws")), "onopen"),
        events: () => opened(new EventSource(url("events")), "onopen"),
        font: () => new FontFace("probe", `url(${url("font")})`).load(),
        worker: () => opened(new Worker(url("worker")), "onmessage"),
        nested: () => {
            const code = `fetch("${url("nested")}", { mode: "no-cors" })
                .then(() => postMessage(true), () => postMessage(false))`;
            const worker = new Worker(URL.createObjectURL(new Blob([code])));
            return opened(worker, "onmessage").then(({ data }) => data || Promise.reject());
        },
    };
    try { new BroadcastChannel("probe").postMessage(origin); } catch {}
    const worked = [];
    for (const [name, way] of Object.entries(ways)) {
        try { await way(); worked.push(name); } catch {}
    }
    return worked;
}"""


def editor(page):
    return page.get_by_role("textbox", name="Python code")


def code(page):
    editor(page).wait_for()
    return page.locator("code-editor").evaluate("editor => editor.value")


def write(page, text):
    editor(page).press("ControlOrMeta+a")
    page.keyboard.insert_text(text)
    wait_ready(page)


def run(page):
    press(page, "Run")
    expect(page.locator("code-runner")).to_have_count(0, timeout=PATIENCE)
    wait_ready(page)


def sandboxes(page):
    return [worker for worker in page.workers if worker.url.startswith("blob:null")]


def run_until(page, logged):
    """Run code that logs these words and then does not finish. Gives its worker."""
    with page.expect_console_message(lambda said: logged in said.text, timeout=PATIENCE):
        press(page, "Run")
    (sandbox,) = sandboxes(page)
    return sandbox


def watch_for_runs(page):
    page.add_init_script(
        """window.started = 0;
        new MutationObserver(() => { started += document.querySelectorAll("code-runner").length; })
            .observe(document, { childList: true, subtree: true });"""
    )
    return page


def test_typing_running_and_reading_the_result(page, site_url):
    asked, refused = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda said: "Content Security" in said.text and refused.append(said.text))
    visit(page, site_url)
    assert not [url for url in asked if "/editor" in url or "/code/" in url]
    press(page, "Code")
    assert "def logistic_trick(" in code(page)
    editor(page).click()
    run(page)
    expect(page.locator("[data-check=right]")).to_have_count(5)
    for name in ("Your code", "Built-in code", "Log loss by step"):
        expect(page.locator(f".own-and-built-in canvas[aria-label^='{name}']")).to_be_visible()

    editor(page).press("ControlOrMeta+a")
    page.keyboard.press("Backspace")
    wait_ready(page)
    assert code(page) == ""
    page.keyboard.type("def sigmoid(z):\nprint('<b>', z)\nreturn oops", delay=10)
    wait_ready(page)
    typed = "def sigmoid(z):\n    print('<b>', z)\n    return oops"
    assert code(page) == typed
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Run", exact=True)).to_be_focused()
    run(page)
    expect(page.locator("[data-function=sigmoid]")).to_contain_text("Line 3: NameError")
    expect(page.locator(".faulty")).to_have_text("return oops")
    expect(page.locator(".printed")).to_contain_text("<b> [0.]")

    press(page, "From scratch")
    assert "    pass" in code(page)
    press(page, "Undo")
    page.reload()
    wait_ready(page)
    assert code(page) == typed
    assert not refused


def test_stop_ends_an_endless_loop_and_keeps_the_work(page, site_url):
    press(visit(page, site_url), "Code")
    sentences = sentences_box(page).input_value()
    endless = "import js\njs.console.log('looping')\nwhile True: pass"
    write(page, endless)
    sandbox = run_until(page, "looping")
    with page.expect_worker(timeout=PATIENCE):  # a spare, for the next run
        editor(page).click()
    with sandbox.expect_event("close", timeout=1000):
        page.get_by_role("button", name="Stop", exact=True).dispatch_event("click")
    wait_ready(page)
    assert (code(page), sentences_box(page).input_value()) == (endless, sentences)
    write(page, "print(6 * 7)")
    run(page)
    expect(page.locator(".printed")).to_have_text("42")


def test_the_sandbox_reaches_no_storage_channel_or_server(page, site_folder):
    probes = []
    with serve_folder(site_folder, intercept=lambda got: probes.append(got.path)) as site:
        press(visit(page, site), "Code")
        page.evaluate(
            """() => {
                window.heard = [];
                window.channel = new BroadcastChannel("probe");
                channel.onmessage = ({ data }) => heard.push(data);
            }"""
        )
        (lab,) = page.workers
        # Keep the used worker, for JavaScript's own probes.
        page.evaluate("() => { HTMLIFrameElement.prototype.remove = () => {}; }")
        write(
            page,
            "import js\n"
            "def request():\n"
            "    sent = js.XMLHttpRequest.new()\n"
            f"    sent.open('GET', '{site}notices.txt?probe-python', False)\n"
            "    sent.send()\n"
            "database = lambda: js.indexedDB.open('probe')\n"
            "for way in (request, database, lambda: open('/lab/drafts')):\n"
            "    try: way()\n"
            "    except Exception as error: print(getattr(error, 'name', type(error).__name__))",
        )
        run(page)
        said = page.locator(".printed").inner_text().split()
        assert said == ["NetworkError", "SecurityError", "FileNotFoundError"]

        (sandbox,) = sandboxes(page)
        assert sandbox.evaluate(WAYS_OUT, site) == []
        assert not [path for path in probes if "probe-" in path]

        # The same probes do get out of the lab's own worker.
        worked = lab.evaluate(WAYS_OUT, site)
        assert {"indexedDB", "caches", "files", "locks", "fetch", "xhr", "nested"} <= set(worked)
        assert [path for path in probes if "probe-socket" in path]
        page.wait_for_function("() => heard.length")
        assert "null" not in page.evaluate("heard")


def test_nothing_outlasts_a_run_and_a_flood_is_refused(page, site_url):
    press(visit(page, site_url), "Code")
    write(page, "print(hasattr(np, 'mark'))\nnp.mark = 1")
    for _ in range(2):
        run(page)
        expect(page.locator(".printed")).to_have_text("False")
    write(page, "import msgspec\nmsgspec.json.encode = lambda _: b' ' * 9_000_000")
    run(page)
    expect(page.get_by_role("alert")).to_contain_text("no result")


def test_code_in_a_link_waits_for_run(new_page, site_url):
    author = visit(new_page(), site_url)
    press(author, "Code")
    write(author, "print('from', 'afar')")
    address = share(author)
    reader = visit(watch_for_runs(new_page()), address)
    assert code(reader) == "print('from', 'afar')"
    assert (reader.evaluate("started"), sandboxes(reader)) == (0, [])
    run(reader)
    expect(reader.locator(".printed")).to_have_text("from afar")
    assert reader.evaluate("started")
    reader.reload()
    wait_ready(reader)
    assert code(reader) == "print('from', 'afar')"
    assert reader.evaluate("started") == 0


def test_code_is_handed_in_and_collect_does_not_run_it(new_page, site_url, open_lab):
    setter = open_lab("lesson=code").do("open_dialog", name="teach")
    setter.press("Start from this lesson").lock()
    setter.press("Next").press("Next").press("Done")
    assignment = f"{site_url}#{setter.link().partition('#')[2]}"
    student = visit(new_page(), assignment)
    sign_in(student, "Ana")
    write(student, "print('handed', 'in')")
    press(student, "Hand in")
    press(student, "Get my link or file")
    work = student.get_by_label("Link to your work").input_value()

    teacher = visit(watch_for_runs(new_page()), site_url)
    press(teacher, "Teach")
    press(teacher, "Collect work")
    teacher.get_by_role("textbox", name="The class's links").fill(f"{assignment}\n{work}")
    press(teacher, "Add to the table")
    give_password(teacher)
    teacher.locator("dialog tbody tr").get_by_role("button", name="Open").click()
    wait_ready(teacher)
    expect(teacher.locator("dialog")).to_contain_text("print('handed', 'in')")
    assert (teacher.evaluate("started"), sandboxes(teacher)) == (0, [])


def test_it_works_offline_without_having_been_opened(new_page, site_folder):
    page = new_page(service_workers="allow")
    with serve_folder(site_folder) as site:
        visit(page, site).evaluate("navigator.serviceWorker.ready")
        page.wait_for_function("() => navigator.serviceWorker.controller")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    wait_ready(page)
    press(page, "Code")
    editor(page).wait_for()
    run(page)
    expect(page.locator("[data-check=right]")).to_have_count(5)


def test_the_editors_licence_is_shipped(site_folder):
    assert "@codemirror/view" in (site_folder / "notices.txt").read_text(encoding="utf-8")
