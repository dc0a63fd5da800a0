"""Browser profiles that are emptied and lent again, so that Python is compiled once for each.

A process compiles a WebAssembly module once for as long as anything in it holds that module. So
each profile keeps one tab open, which holds Python's. Every page still downloads and starts it.
"""

import json
import tarfile

from support.chromium import VIEWPORT, launch_whole

MOST_IDLE = 6  # each is a process
USUAL = {"viewport": VIEWPORT, "service_workers": "block"}
SET_ON_A_PAGE = {"viewport", "color_scheme", "reduced_motion"}
HOLD = """async () => {
  const names = await (await fetch("modules.json")).json();
  const compile = async (name) => WebAssembly.compile(await (await fetch(name)).arrayBuffer());
  window.held = await Promise.all(names.map(compile));
}"""


def write_holder(site_folder, folder):
    """An empty page, beside the WebAssembly that the site starts: Python, NumPy and so on."""
    (runtime,) = site_folder.glob("*/runtime")
    modules = [(runtime / "pyodide.asm.wasm").read_bytes()]
    with tarfile.open(runtime / "library.pack") as pack:
        modules += [pack.extractfile(item).read() for item in pack if item.name.endswith(".so")]
    names = [f"{number}.wasm" for number in range(len(modules))]
    for name, module in zip(names, modules, strict=True):
        (folder / name).write_bytes(module)
    (folder / "modules.json").write_text(json.dumps(names))
    (folder / "index.html").touch()


class Contexts:
    def __init__(self, browser, holder_url):
        self.browser, self.holder_url, self.idle = browser, holder_url, []

    def open_page(self, cleanup, origins, *, whole_browser=False, **given):
        """A page in an empty context. By the `cleanup`, `origins` must hold all that it went to."""
        options = USUAL | given
        if whole_browser or options["service_workers"] == "allow":  # those outlive their tabs
            browser = self.browser
            if whole_browser:
                browser = cleanup.enter_context(launch_whole(browser))
            return cleanup.enter_context(browser.new_context(**options)).new_page()
        on_page = given if given.keys() <= SET_ON_A_PAGE else {}
        options = USUAL if on_page else options
        holder = self._take(options)
        cleanup.callback(self._take_back, options, holder, origins)
        page = holder.context.new_page()
        if "viewport" in on_page:
            page.set_viewport_size(on_page.pop("viewport"))
        if on_page:
            page.emulate_media(**on_page)
        return page

    def _take(self, options):
        for place in reversed(range(len(self.idle))):
            if self.idle[place][0] == options:
                return self.idle.pop(place)[1]
        holder = self.browser.new_context(**options).new_page()
        holder.goto(self.holder_url)
        holder.evaluate(HOLD)
        return holder

    def _take_back(self, options, holder, origins):
        context = holder.context
        for page in context.pages:
            if page is not holder:
                page.close()
        context.unroute_all(behavior="ignoreErrors")
        session = context.new_cdp_session(holder)
        for origin in origins:
            session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        session.send("Network.clearBrowserCache")
        session.detach()
        self.idle.append((options, holder))
        if len(self.idle) > MOST_IDLE:
            self.idle.pop(0)[1].context.close()
