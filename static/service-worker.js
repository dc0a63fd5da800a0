// Keeps one whole version of the site for offline use. The build moves this file to the site's
// root and fills in the three constants, so each deployment is a new service worker.

/** The name of this version's folder. */
const VERSION = "";

/**
 * The digest of each file in that folder.
 * @type {Record<string, string>}
 */
const DIGESTS = {};

/**
 * The language of each of those files that only one language needs.
 * @type {Record<string, string>}
 */
const ONLY_FOR = {};

const PATIENCE_SECONDS = 3;
// Few, so that on a slow line some files are whole by the time the browser ends the install.
const FILES_AT_ONCE = 4;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL("./", worker.location.href).href;

// A cache is named by its folder's full address, which keeps two copies on one origin apart.
const FOLDER = `${ROOT}${VERSION}/`;

// offline.js names them in this script's address, so one more language is one more install. The
// first releases named none, and their copies had all.
const LANGUAGES = new URL(worker.location.href).searchParams.get("languages")?.split(" ");

if (worker.registration.scope === ROOT) {
  worker.addEventListener("install", (event) => event.waitUntil(keepThisVersion()));
  worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
  worker.addEventListener("fetch", answer);
} else worker.addEventListener("fetch", addSlash);

/** @param {FetchEvent} event */
function answer(event) {
  const { request } = event;
  if (request.method !== "GET") return;
  const address = request.url.replace(/[?#].*/s, "");
  const folder = versionFolderOf(address);
  if (folder) event.respondWith(keptOrFetched(request, address, folder));
  else if ([ROOT, `${ROOT}index.html`].includes(address)) event.respondWith(newest(request, ROOT));
  else if (address === `${ROOT}notices.txt`) event.respondWith(newest(request, address));
}

/**
 * The only job of a second registration, whose scope is the site's address without its slash.
 * @param {FetchEvent} event
 */
function addSlash(event) {
  const { origin, pathname, search } = new URL(event.request.url);
  if (`${origin}${pathname}/` === ROOT) event.respondWith(Response.redirect(ROOT + search));
}

/**
 * The version folder of this copy of the site that holds the address, if any does.
 * @param {string} address
 */
function versionFolderOf(address) {
  const name = address.startsWith(ROOT) && address.slice(ROOT.length).match(/^app-[0-9a-f]{12}\//);
  return name ? ROOT + name[0] : undefined;
}

/**
 * Each file is stored as it arrives, and the next install goes on from there. If any is missing or
 * altered this one fails, and the version kept earlier stays in use.
 */
async function keepThisVersion() {
  const page = await (await fetchWhole(ROOT, { cache: "no-cache" })).text();
  if (!page.includes(VERSION)) throw new Error("The page belongs to another version.");
  const cache = await caches.open(FOLDER);
  const queue = await lacking();
  const keepInTurn = async () => {
    for (let file = queue.shift(); file; file = queue.shift()) {
      const { address, integrity } = file;
      await fetchWhole(address, { integrity })
        .then((response) => cache.put(address, response))
        .catch(console.info);
    }
  };
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, keepInTurn));
  const [absent] = await lacking();
  if (absent) throw new Error(`${absent.address} could not be kept.`);
  await cache.put(
    ROOT,
    new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }),
  );
  await worker.skipWaiting();
}

/** The files that our languages need, and that are not yet kept. */
async function lacking() {
  const kept = new Set((await (await caches.open(FOLDER)).keys()).map(({ url }) => url));
  const files = Object.entries(DIGESTS)
    .filter(([name]) => !ONLY_FOR[name] || !LANGUAGES || LANGUAGES.includes(ONLY_FOR[name]))
    .map(([name, integrity]) => ({
      address: new URL(name.split("/").map(encodeURIComponent).join("/"), FOLDER).href,
      integrity,
    }));
  files.push({ address: `${ROOT}notices.txt`, integrity: "" });
  return files.filter(({ address }) => !kept.has(address));
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
async function fetchWhole(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`The site answered ${response.status} for ${address}.`);
  return response;
}

/** Serve the open tabs, and drop the earlier versions that none of them uses. */
async function takeOver() {
  await worker.clients.claim();
  const { held = [] } = await navigator.locks.query();

  for (const name of await caches.keys()) {
    const unused = name !== FOLDER && !held.some((lock) => lock.name === name);
    if (unused && versionFolderOf(name) === name) await caches.delete(name);
  }
}

/**
 * A version's files never change, so a kept copy is always right.
 * @param {Request} request
 * @param {string} address
 * @param {string} folder
 */
async function keptOrFetched(request, address, folder) {
  return (await caches.match(address, { cacheName: folder, ignoreVary: true })) ?? fetch(request);
}

/**
 * The network's copy if it comes in good time, so that a new lesson shows at once; else ours.
 * @param {Request} request
 * @param {string} address
 */
async function newest(request, address) {
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const response = await Promise.race([
    fresh.catch(() => undefined),
    /** @type {Promise<undefined>} */ (
      new Promise((resolve) => setTimeout(resolve, PATIENCE_SECONDS * 1000))
    ),
  ]);
  if (response?.ok || response?.type === "opaqueredirect") return response;
  return (await caches.match(address, { cacheName: FOLDER, ignoreVary: true })) ?? fresh;
}
