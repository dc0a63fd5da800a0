"""Browser profiles that are emptied and lent again, so that Python is compiled once for each.

A process compiles a WebAssembly module once for as long as anything in it holds that module. So
each profile keeps one tab open, which holds Python's. Every page still downloads and starts it.
"""

from contextlib import contextmanager

MOST_IDLE = 6  # each is a process
HOLD = "async (url) => { window.held = await WebAssembly.compileStreaming(fetch(url)); }"


class Contexts:
    def __init__(self, browser, site_url, wasm_path):
        self.browser, self.site_url, self.wasm_path = browser, site_url, wasm_path
        self.idle = []

    @contextmanager
    def lend(self, options, origins):
        """An empty context. By the end, `origins` must hold all that it has been to."""
        if options["service_workers"] == "allow":  # those outlive their tabs
            with self.browser.new_context(**options) as context:
                yield context
            return
        holder = self._take(options)
        yield holder.context
        self._empty(holder, origins)
        self.idle.append((options, holder))
        if len(self.idle) > MOST_IDLE:
            self.idle.pop(0)[1].context.close()

    def _take(self, options):
        for place, (its_options, _) in reversed(list(enumerate(self.idle))):
            if its_options == options:
                return self.idle.pop(place)[1]
        holder = self.browser.new_context(**options).new_page()
        holder.goto(f"{self.site_url}notices.txt")
        holder.evaluate("document.body.remove()")
        holder.evaluate(HOLD, self.wasm_path)
        return holder

    def _empty(self, holder, origins):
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
