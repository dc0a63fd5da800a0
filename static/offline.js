// Turns on offline use. The work is done by service-worker.js.

const VERSION_FOLDER = new URL("../", import.meta.url);
const ROOT = new URL("../", VERSION_FOLDER).href;
const SCRIPT = `${ROOT}service-worker.js`;

/** Those that the copy is to have. @type {Set<string>} */
const languages = new Set();
const languageWatcher = new MutationObserver(keepCopy);

// While this tab is open it holds a lock named after its version, and that version's files are
// kept for it even after a newer one is deployed.
navigator.locks
  ?.request(VERSION_FOLDER.href, { mode: "shared" }, () => new Promise(() => {}))
  .catch(leaveOnline);

/** Keep a copy of the site in the browser, where it allows that, in each language that is shown. */
export function workOffline() {
  // `in`, because in a sandboxed frame even reading the property throws.
  if (!("serviceWorker" in navigator) || globalThis.origin === "null") return;
  languageWatcher.observe(document.documentElement, { attributeFilter: ["lang"] });
  addEventListener("online", keepCopy);
  keepCopy();
  keepAddressWithoutSlash().catch(leaveOnline);
}

function keepCopy() {
  install().catch(leaveOnline);
}

async function install() {
  languages.add(document.documentElement.lang || "en");
  const before = await countKept();
  const registration = await navigator.serviceWorker.register(await scriptAddress(), {
    updateViaCache: "none",
  });
  if (!registration) return;
  if (!registration.installing) await registration.update();
  const worker = registration.installing;
  if (!worker) return;
  await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  // Firefox ends an install after a minute, and Chrome after five. Go on while that gets further.
  if (worker.state === "redundant" && (await countKept()) > before) await install();
}

/** It names the languages, earlier visits' and other tabs' too, so a new version has them all. */
async function scriptAddress() {
  const earlier = await navigator.serviceWorker.getRegistration(ROOT);
  for (const worker of earlier?.scope === ROOT ? [earlier.active, earlier.installing] : []) {
    const named = worker && new URL(worker.scriptURL).searchParams.get("languages");
    for (const code of named?.split(" ") ?? []) languages.add(code);
  }
  return `${SCRIPT}?languages=${[...languages].sort().join("+")}`;
}

async function countKept() {
  return (await (await caches.open(VERSION_FOLDER.href)).keys()).length;
}

/** People type `/lab` for `/lab/`, which is outside a service worker's scope unless a host says so. */
async function keepAddressWithoutSlash() {
  if (new URL(ROOT).pathname === "/") return;
  const scope = ROOT.slice(0, -1);
  const { headers } = await fetch(SCRIPT, { method: "HEAD" });
  if (headers.has("Service-Worker-Allowed"))
    await navigator.serviceWorker.register(SCRIPT, { scope });
  else await fetch(scope); // Chrome remembers a host's permanent redirect
}

/**
 * Private windows and blocked storage refuse these calls, and the page works without them.
 * @param {unknown} reason
 */
function leaveOnline(reason) {
  console.info("Logit Lab could not update its offline copy.", reason);
}
