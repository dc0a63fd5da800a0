// The address bar, and what this tab remembers across a reload.

// Browsers ignore or refuse a page that rewrites its address too often, which would leave an old
// experiment there, and a long address costs Chrome more than training does. So while someone types
// or drags, and in any rush of changes, it is emptied instead, and filled once they pause.
const WINDOW_MS = 30_000;
const WRITES_PER_WINDOW = 40;
const PAUSE_MS = 800;

/** @type {number[]} */
let writes = [];
let postponed = 0;

export function readAddress() {
  return location.hash.slice(1);
}

/**
 * @param {string} fragment
 * @param {boolean} isMidway whether more keys, or more of a drag, may follow
 */
export function writeAddress(fragment, isMidway) {
  clearTimeout(postponed);
  writes = writes.filter((time) => performance.now() - time < WINDOW_MS);
  const isRush = (isMidway || writes.length >= WRITES_PER_WINDOW) && fragment !== readAddress();
  replace(isRush ? "" : fragment);
  if (isRush) postponed = window.setTimeout(() => replace(fragment), PAUSE_MS);
}

/**
 * A reload, or Back, then finds the work as it was typed, whatever the address could hold.
 * @param {string} draft
 */
export function tieDraftToAddress(draft) {
  if (draft !== tiedDraft()) history.replaceState(draft, "");
}

export function tiedDraft() {
  return typeof history.state === "string" ? history.state : "";
}

/** The user has gone to another address, which a postponed write must not replace. */
export function leaveAddress() {
  clearTimeout(postponed);
}

/** @param {string} fragment */
function replace(fragment) {
  if (fragment === readAddress()) return;
  writes.push(performance.now());
  history.replaceState(
    history.state,
    "",
    location.href.split("#")[0] + (fragment && `#${fragment}`),
  );
}

/**
 * @param {string} name
 * @returns {any} null where nothing was kept, or the browser blocks storage
 */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(key(name)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    sessionStorage.setItem(key(name), JSON.stringify(value));
  } catch (error) {
    console.info("This tab cannot remember anything across a reload.", error);
  }
}

/** @param {string} name */
function key(name) {
  return `logitlab ${new URL(".", location.href).pathname} ${name}`;
}
