// Keeps one whole version of the site for offline use. The build moves this file to the site's
// root and fills in the two constants, so each deployment is a new service worker.

/** The name of this version's folder. */
const VERSION = "";

/**
 * The digest of each file in that folder.
 * @type {Record<string, string>}
 */
const DIGESTS = {};

const PATIENCE_SECONDS = 3;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL("./", worker.location.href).href;

// A cache is named by its folder's full address, which keeps two copies on one origin apart.
const FOLDER = `${ROOT}${VERSION}/`;

worker.addEventListener("install", (event) => event.waitUntil(keepThisVersion()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const address = request.url.replace(/[?#].*/s, "");
  const folder = versionFolderOf(address);
  if (folder) event.respondWith(keptOrFetched(request, address, folder));
  else if ([ROOT, `${ROOT}index.html`].includes(address)) event.respondWith(newest(request, ROOT));
  else if (address === `${ROOT}notices.txt`) event.respondWith(newest(request, address));
});

/**
 * The version folder of this copy of the site that holds the address, if any does.
 * @param {string} address
 */
function versionFolderOf(address) {
  const name = address.startsWith(ROOT) && address.slice(ROOT.length).match(/^app-[0-9a-f]{12}\//);
  return name ? ROOT + name[0] : undefined;
}

/** If any file is missing or altered this fails, and the version kept earlier stays in use. */
async function keepThisVersion() {
  const page = await (await fetchWhole(ROOT, { cache: "no-cache" })).text();
  if (!page.includes(VERSION)) throw new Error("The page belongs to another version.");
  const files = await Promise.all([
    ...Object.entries(DIGESTS).map(async ([name, integrity]) => {
      const address = new URL(name.split("/").map(encodeURIComponent).join("/"), FOLDER).href;
      return { address, response: await fetchWhole(address, { integrity }) };
    }),
    fetchWhole(`${ROOT}notices.txt`).then((response) => ({
      address: `${ROOT}notices.txt`,
      response,
    })),
  ]);
  const cache = await caches.open(FOLDER);
  await Promise.all(files.map(({ address, response }) => cache.put(address, response)));
  await cache.put(
    ROOT,
    new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }),
  );
  await worker.skipWaiting();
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
  const answer = await Promise.race([
    fresh.catch(() => undefined),
    /** @type {Promise<undefined>} */ (
      new Promise((resolve) => setTimeout(resolve, PATIENCE_SECONDS * 1000))
    ),
  ]);
  if (answer?.ok || answer?.type === "opaqueredirect") return answer;
  return (await caches.match(address, { cacheName: FOLDER, ignoreVary: true })) ?? fresh;
}
