// Turns on offline use. The work is done by service-worker.js.

const VERSION_FOLDER = new URL("../", import.meta.url);

// While this tab is open it holds a lock named after its version, and that version's files are
// kept for it even after a newer one is deployed.
navigator.locks
  ?.request(VERSION_FOLDER.href, { mode: "shared" }, () => new Promise(() => {}))
  .catch(leaveOnline);

/** Keep a copy of the whole site in the browser, where the browser allows it. */
export function workOffline() {
  // `in`, because in a sandboxed frame even reading the property throws.
  if (!("serviceWorker" in navigator) || globalThis.origin === "null") return;
  navigator.serviceWorker
    .register(new URL("../service-worker.js", VERSION_FOLDER), { updateViaCache: "none" })
    .then((registration) => registration?.update())
    .catch(leaveOnline);
}

/**
 * Private windows and blocked storage refuse these calls, and the page works without them.
 * @param {unknown} reason
 */
function leaveOnline(reason) {
  console.info("Logit Lab could not update its offline copy.", reason);
}
