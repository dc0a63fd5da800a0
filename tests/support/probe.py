"""A bare page on the real runtime, to test the runtime and offline use apart from the interface."""

from logitlab.site.build import assemble
from logitlab.site.files import read_folder
from logitlab.site.sources import PAGE as SOURCES

ONLY_FOR = {f"locales/{code}.txt": code for code in ("de", "fr")}

PAGE = b"""<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none';
  script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; connect-src 'self'">
<script type="module" src="static/probe.js"></script>
"""

SCRIPT = b"""
import { workOffline } from "./offline.js";
const source = `await import("${new URL("probe-worker.js", import.meta.url)}"); postMessage("")`;
const blob = new Blob([source], { type: "text/javascript" });
const worker = new Worker(URL.createObjectURL(blob), { type: "module" });
const listening = new Promise((resolve, reject) => {
  worker.onmessage = resolve;
  worker.onerror = reject;
});
const ask = (message) => listening.then(() => new Promise((resolve, reject) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => data.error ? reject(new Error(data.error)) : resolve(data.value);
  worker.postMessage(message, [port2]);
}));
globalThis.probe = {
  folder: new URL("../", import.meta.url).href,
  workOffline,
  start: () => ask(["start"]),
  python: (code) => ask(["python", code]),
  addPackage: (name) => ask(["addPackage", name]),
  read: (name) => ask(["read", name]),
};
"""

WORKER = b"""
import { fetchFromSite as get, startPython } from "./runtime.js";
let python;
const jobs = {
  async start() {
    const progress = [];
    python = await startPython((fraction) => progress.push(fraction));
    Object.assign(self, { python });
    return progress;
  },
  python: (code) => python.runPython(code),
  async addPackage(name) {
    const zip = await (await get(`packages/${name}.zip`)).arrayBuffer();
    python.FS.mkdirTree("/packages");
    python.FS.writeFile(`/packages/${name}.zip`, new Uint8Array(zip));
    python.runPython(`from logitlab.base.packages import Path, load_package
list(load_package(Path("/"), "not_there_yet", "${name}"))`);
  },
  read: async (name) => (await get(name)).text(),
};
onmessage = async ({ data: [job, argument], ports: [port] }) => {
  try {
    port.postMessage({ value: await jobs[job](argument) });
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
};
"""


def probe_site(site_folder, edition="1", prefixes=("static/", "runtime/", "packages/")):
    """The files of a site whose page is the probe. Each edition is a different version."""
    (version,) = site_folder.glob("app-*")
    parts = {name: file for name, file in read_folder(version).items() if name.startswith(prefixes)}
    parts |= {
        "static/probe.js": SCRIPT,
        "static/probe-worker.js": WORKER,
        "lessons/edition.txt": edition.encode(),
        "packages/nested/module.js": b"",
        **{name: edition.encode() for name in ONLY_FOR},
    }
    for name in ("static/runtime.js", "static/service-worker.js"):
        parts[name] = (SOURCES / name).read_bytes()
    return assemble(PAGE, parts, ONLY_FOR) | {
        "notices.txt": (site_folder / "notices.txt").read_bytes()
    }
