// Runs lab.py, and does for it what Python cannot: fetch, store drafts and hand over files.

import { changeDrafts, readDraftFile, useDraftsOf } from "./keeping/draft-store.js";
import { openNetwork } from "./meaning/network.js";
import { fetchFromSite, startPython } from "./runtime.js";

const FOLDER = "/lab";
const TOO_LARGE = 500_000_000; // Python refuses any such file by its size
// Opened files are held in memory up to this. Later ones are blobs, which are slower to read but
// which the browser can move to disk.
const MOST_HELD_BYTES = 50_000_000;
const DOWNLOAD_SHARE = 0.95; // of the loading bar, which must not be full while Python is starting
const REST_MS = 2000; // shorter gaps are someone typing, whose next key should find Python free
const NEWS_MS = 250; // the longest wait for the encoder before its progress is shown again
// One channel for good, so that no port can be collected while its message is on the way.
const turns = new MessageChannel();

/** @type {import("./runtime.js").Python} */
let python;
/** @type {{send: (number: number, json: string) => void, advance: () => import("pyodide/ffi").PyBuffer,
 *   stored: (isDone: boolean) => void, hear: (json: string) => void, idle: () => boolean,
 *   lend: (library: object) => void}} */
let lab;
/** @type {{number: number, action: import("./types.js").Action, files?: File[]}[]} */
const inbox = [];
let isRunning = true;
/** The timer of the present rest, or 0 while there is work. */
let resting = 0;
let heldBytes = 0;
/** Drafts are stored while Python draws. */
let storing = Promise.resolve();
/** @type {ReturnType<typeof openNetwork> | undefined} */
let network;
/** Ends the wait for the encoder. */
let wake = () => {};
const starting = startPython((share) => self.postMessage({ loaded: share * DOWNLOAD_SHARE }));
starting.catch(() => {}); // `start` reports it, and may not be waiting yet

self.onmessage = ({ data }) => {
  if (data.site) {
    start(data.site, data.token).catch((error) => fail("failed-to-load", error));
  } else {
    inbox.push(data);
    wake();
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
  useDraftsOf(site);
  python = await starting;
  Object.assign(self, { python }); // for the browser's console and the memory benchmarks
  // What imports make is never garbage, so the collector need not look at it, now or later.
  const collector = python.pyimport("gc");
  collector.disable();
  lab = python.pyimport("logitlab.app.lab").Lab(FOLDER, site, token);
  collector.freeze();
  collector.enable();
  run();
}

async function run() {
  isRunning = true;
  clearTimeout(resting);
  resting = 0;
  try {
    for (let isBusy = true; isBusy || inbox.length; ) {
      if (inbox.length) await storing;
      for (const { number, action, files } of inbox.splice(0)) {
        lab.send(
          number,
          JSON.stringify(
            files ? { ...action, files: await mount(files, number) } : action,
            wellFormed,
          ),
        );
      }
      const [orders, update] = advance().split("\n");
      self.postMessage({ update });
      isBusy = await obey(JSON.parse(orders));
      if (isBusy) await nextTask();
    }
    isRunning = false;
    resting = setTimeout(useSpareTime, REST_MS);
  } catch (error) {
    fail("crashed", error);
  }
}

async function useSpareTime() {
  const mine = resting;
  try {
    while (resting === mine && lab.idle()) await nextTask();
  } catch (error) {
    fail("crashed", error);
  }
}

function advance() {
  const lines = lab.advance();
  const text = new TextDecoder().decode(lines.toJs());
  lines.destroy();
  return text;
}

/**
 * @param {import("./types.js").WorkerOrders} orders
 */
async function obey(orders) {
  for (const { path, name, media_type } of orders.downloads ?? []) {
    self.postMessage({ name, download: new Blob([readFile(path)], { type: media_type }) });
    python.FS.unlink(path);
  }
  // Begun before anything is awaited, so that no news can come unheard.
  const news = orders.awaits_encoder && newsOrAction();
  if (orders.encoder) tellNetwork(orders.encoder);
  for (const { entry, file } of orders.vectors ?? []) {
    const content = readFile(`${FOLDER}/drafts/${file}`);
    python.FS.unlink(`${FOLDER}/drafts/${file}`);
    changeDrafts({ store: [entry] }, (name) => (name === file ? content : null)).catch(
      console.info,
    );
  }
  for (const fault of orders.faults ?? []) console.error(fault);
  if (orders.drafts) storing = store(orders.drafts);
  if (orders.awaits_drafts || orders.fetch) await storing;
  // Python finds the file missing after a failure, and says so in its own words.
  if (orders.fetch) await copyIn(orders.fetch).catch(tellMissing);
  await news;
  return orders.busy ?? false;
}

/** @param {unknown} error */
function tellMissing(error) {
  console.info(error);
  self.postMessage({ missing: true });
}

/** @returns {Promise<void>} */
function newsOrAction() {
  return new Promise((resolve) => {
    wake = resolve;
    setTimeout(resolve, inbox.length ? 0 : NEWS_MS);
  });
}

/** @param {import("./types.js").EncoderOrders} orders */
function tellNetwork(orders) {
  network ??= openNetwork(python.FS, `${FOLDER}/meaning`, (news) => {
    lab.hear(JSON.stringify(news));
    if (news.kind !== "arriving") wake();
  });
  network(orders);
}

/** @param {import("./types.js").StoreOrders} drafts */
async function store(drafts) {
  const refusal = await changeDrafts(drafts, draftFile).catch((error) => [error]);
  if (refusal) console.info("The browser would not keep a draft.", ...refusal);
  lab.stored(!refusal);
}

/** @param {string} path a draft's file, one of the site's, or "ciphers" */
async function copyIn(path) {
  if (path === "ciphers")
    return lab.lend((await import("./keeping/ciphers.js")).ciphersFor(python));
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

/** @param {string} name a part of the history may be in IndexedDB alone */
function draftFile(name) {
  const path = `${FOLDER}/drafts/${name}`;
  return python.FS.analyzePath(path, false).exists ? readFile(path) : null;
}

/**
 * Half an emoji is not Unicode, and JSON that holds one cannot be read.
 * @param {string} _
 * @param {unknown} value
 */
function wellFormed(_, value) {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

/**
 * Lets Python read the files. It gets copies, because reading a file that has since been saved
 * again throws in a way that Python does not survive.
 * @param {File[]} files
 * @param {number} number the action's
 */
async function mount(files, number) {
  const folder = `${FOLDER}/opened/${number}`;
  const names = files.map((file, place) => `${place}${suffix(file.name)}`);
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  const isHeld = heldBytes + bytes <= MOST_HELD_BYTES;
  if (isHeld) heldBytes += bytes;
  python.FS.mkdirTree(folder);
  const blobs = [];
  for (const [place, file] of files.entries()) {
    const name = names[place];
    const copy = file.size > TOO_LARGE ? file : await file.arrayBuffer().catch(console.info);
    if (copy instanceof ArrayBuffer && isHeld) {
      python.FS.writeFile(`${folder}/${name}`, new Uint8Array(copy), { canOwn: true });
    } else if (copy) blobs.push({ name, data: new Blob([copy]) });
  }
  const { WORKERFS } = /** @type {any} */ (python.FS).filesystems;
  if (!isHeld) python.FS.mount(WORKERFS, { blobs }, folder);
  return files.map((file, place) => ({ name: file.name, path: `${folder}/${names[place]}` }));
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
