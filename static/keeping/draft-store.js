// Keeps drafts in IndexedDB: an index of entries, and the files that they name.

/** @typedef {import("../types.js").DraftEntry} DraftEntry */

// A large file is stored four times as fast as a blob, but Safari's private windows refuse those.
const BLOB_BYTES = 4_000_000;
// Finding the files that no draft names means reading the whole index, so it is not done each time.
const SWEEP_BYTES = 2_000_000;
// Writing so little again is quicker than asking whether it is there.
const SMALL_BYTES = 100_000;
const STORES = ["index", "files"];

let name = "";
/** @type {Promise<IDBDatabase> | null} */
let connection = null;
let unswept = 0;
/** @type {DraftEntry["parts"]} */
let lastParts = {};

/**
 * Each copy of Logit Lab on an origin has a database of its own.
 * @param {string} site
 */
export function useDraftsOf(site) {
  name = `logitlab ${new URL(".", site).pathname}`;
  connect().catch(() => {}); // whoever needs it tries again
}

/**
 * @param {string} file its name, or "index" for the entries as JSON
 * @returns {Promise<Uint8Array>}
 */
export async function readDraftFile(file) {
  const stored = await transact("readonly", async (index, files) =>
    file === "index" ? JSON.stringify(await result(index.getAll())) : result(files.get(file)),
  );
  if (!stored) throw new Error(`The draft's file ${file} is gone.`);
  return new Uint8Array(await new Blob([stored]).arrayBuffer());
}

/**
 * All or nothing.
 * @param {import("../types.js").StoreOrders} orders
 * @param {(name: string) => Uint8Array<ArrayBuffer> | null} read
 */
export function changeDrafts({ forget = [], store = [] }, read) {
  return transact("readwrite", async (index, files) => {
    /** @param {string} file */
    function put(file) {
      const content = read(file);
      if (content) files.put(content.length > BLOB_BYTES ? new Blob([content]) : content, file);
      unswept += content?.length ?? 0;
    }

    for (const draft of forget) index.delete(draft);
    for (const entry of store) {
      const asking = index.get(entry.name);
      const parts = Object.keys(entry.parts);
      const likelyNew = parts.filter((part) => !lastParts[part] && entry.parts[part] < SMALL_BYTES);
      [entry.name, ...likelyNew].forEach(put);
      index.put(entry);
      lastParts = entry.parts;
      /** @type {DraftEntry | undefined} */
      const earlier = await result(asking);
      const others = parts.filter((part) => !earlier?.parts[part] && !likelyNew.includes(part));
      const found = await Promise.all(others.map((part) => result(files.getKey(part))));
      others.filter((_, place) => !found[place]).forEach(put);
    }
    if (forget.length || unswept > SWEEP_BYTES) await sweep(index, files);
  });
}

/**
 * @param {IDBObjectStore} index
 * @param {IDBObjectStore} files
 */
async function sweep(index, files) {
  const [entries, stored] = await Promise.all([result(index.getAll()), result(files.getAllKeys())]);
  const named = new Set(entries.flatMap((entry) => [entry.name, ...Object.keys(entry.parts)]));
  for (const file of stored) if (!named.has(file)) files.delete(file);
  unswept = 0;
}

/**
 * Browsers close connections as they please, iOS whenever a tab has been in the background. So
 * after a failure the work is tried once more, on a new one.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(index: IDBObjectStore, files: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T>}
 */
function transact(mode, work) {
  async function attempt() {
    const transaction = (await (connection ?? connect())).transaction(STORES, mode);
    const finished = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(transaction.objectStore("index"), transaction.objectStore("files"));
    working.catch(() => transaction.abort()).catch(() => {}); // it may have ended by itself
    return (await Promise.all([working, finished]))[0];
  }
  return attempt().catch(() => {
    connection?.then((database) => database.close()).catch(() => {});
    connection = null;
    return attempt();
  });
}

async function connect() {
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("index", { keyPath: "name" });
    opening.result.createObjectStore("files");
  };
  connection = result(opening);
  const database = await connection;
  database.onversionchange = () => database.close();
  return database;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
