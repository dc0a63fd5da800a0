// Runs lab.py, and does for it what Python cannot: fetch, store drafts and hand over files.

import { forgetDrafts, readDraftFile, readDraftIndex, storeDraft } from "./draft-store.js";
import { fetchFromSite, startPython } from "./runtime.js";

const FOLDER = "/lab";
// One channel for good, so that no port can be collected while its message is on the way.
const turns = new MessageChannel();

/** @type {import("./runtime.js").Python} */
let python;
/** @type {{send: (number: number, json: string) => void, advance: () => string,
 *   idle: () => boolean}} */
let lab;
/** @type {{number: number, action: import("./types.js").Action, files?: File[]}[]} */
const inbox = [];
let isRunning = true;
let newest = 0;
const starting = startPython((loaded) => self.postMessage({ loaded }));
starting.catch(() => {}); // `start` reports it, and may not be waiting yet

self.onmessage = ({ data }) => {
  if (data.site) {
    start(data.site, data.token).catch((error) => fail("failed-to-load", error));
  } else {
    inbox.push(data);
    if (!isRunning) run();
  }
};

/**
 * @param {string} site
 * @param {string} token
 */
async function start(site, token) {
  // The page waits for this lock, and gets it only if the worker dies.
  navigator.locks
    ?.request(token, () => new Promise(() => self.postMessage({ locked: true })))
    .catch(console.info);
  const drafts = readDraftIndex(site).catch(() => []);
  python = await starting;
  Object.assign(self, { python }); // for the browser's console and the memory benchmarks
  lab = python.pyimport("logitlab.app.lab").Lab(FOLDER, site, token, JSON.stringify(await drafts));
  run();
}

async function run() {
  isRunning = true;
  try {
    for (let isBusy = true; isBusy || inbox.length; ) {
      for (const { number, action, files } of inbox.splice(0)) {
        newest = Math.max(newest, number);
        lab.send(number, JSON.stringify(files ? { ...action, files: mount(files) } : action));
      }
      const [orders, update] = lab.advance().split("\n");
      self.postMessage({ update });
      isBusy = await obey(JSON.parse(orders));
      if (isBusy) await nextTask();
      while (!isBusy && !inbox.length && lab.idle()) await nextTask();
    }
    isRunning = false;
  } catch (error) {
    fail("crashed", error);
  }
}

/**
 * @param {{busy?: boolean, fetch?: string, store?: import("./types.js").DraftEntry,
 *   forget?: string[], downloads?: {path: string, name: string, media_type: string}[]}} orders
 */
async function obey(orders) {
  for (const { path, name, media_type } of orders.downloads ?? []) {
    self.postMessage({ name, download: new Blob([readFile(path)], { type: media_type }) });
    python.FS.unlink(path);
  }
  const reportFailure = () => inbox.push({ number: newest, action: { do: "draft_failed" } });
  if (orders.forget) await forgetDrafts(orders.forget).catch(console.info);
  if (orders.store) {
    await storeDraft(orders.store, (name) => readFile(`${FOLDER}/drafts/${name}`)).catch(
      reportFailure,
    );
  }
  // Python finds the file missing after a failure, and says so in its own words.
  if (orders.fetch) await copyIn(orders.fetch).catch(console.info);
  return orders.busy ?? false;
}

/** @param {string} path a draft's file, or one of the site's */
async function copyIn(path) {
  const [kind, name] = path.split("/");
  const content = await (kind === "drafts" ? readDraftFile(name) : download(path));
  python.FS.mkdirTree(`${FOLDER}/${kind}`);
  python.FS.writeFile(`${FOLDER}/${path}`, content, { canOwn: true });
}

/** @param {string} path */
async function download(path) {
  const response = await fetchFromSite(path, AbortSignal.timeout(120_000));
  if (!response.ok) throw new Error(`The site answered ${response.status} for ${path}.`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {string} path */
function readFile(path) {
  return /** @type {Uint8Array<ArrayBuffer>} */ (python.FS.readFile(path));
}

/**
 * Lets Python read the files a piece at a time, without a copy.
 * @param {File[]} files
 */
function mount(files) {
  const folder = `${FOLDER}/opened/${newest}`;
  const blobs = files.map((data, place) => ({ name: `${place}${suffix(data.name)}`, data }));
  python.FS.mkdirTree(folder);
  python.FS.mount(/** @type {any} */ (python.FS).filesystems.WORKERFS, { blobs }, folder);
  return files.map((file, place) => ({ name: file.name, path: `${folder}/${blobs[place].name}` }));
}

/** @param {string} name */
function suffix(name) {
  return name.match(/\.\w+$/)?.[0] ?? "";
}

/** Gives newer messages their turn. Unlike a timer, it is not slowed in a hidden tab. */
function nextTask() {
  return new Promise((resolve) => {
    turns.port1.onmessage = resolve;
    turns.port2.postMessage(null);
  });
}

/**
 * @param {string} failure
 * @param {unknown} error
 */
function fail(failure, error) {
  console.error(error);
  self.postMessage({ failure, detail: String(error).trim().split("\n").at(-1) });
}
