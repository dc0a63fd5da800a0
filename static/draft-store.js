// Keeps drafts in IndexedDB: an index of entries, and the files that they name.

/** @typedef {import("./types.js").DraftEntry} DraftEntry */

// A large file is stored four times as fast as a blob, but Safari's private windows refuse those.
const BLOB_BYTES = 4_000_000;

/** @type {Promise<IDBDatabase>} */
let database;

/**
 * Opens this site's own database, apart from other copies of Logit Lab on the same origin.
 * @param {string} site
 * @returns {Promise<DraftEntry[]>}
 */
export async function readDraftIndex(site) {
  const opening = indexedDB.open(`logitlab ${new URL(".", site).pathname}`, 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("index", { keyPath: "name" });
    opening.result.createObjectStore("files");
  };
  database = result(opening);
  return result((await database).transaction("index").objectStore("index").getAll());
}

/**
 * @param {string} name
 * @returns {Promise<Uint8Array>}
 */
export async function readDraftFile(name) {
  const stored = await result((await database).transaction("files").objectStore("files").get(name));
  if (!stored) throw new Error(`The draft's file ${name} is gone.`);
  return new Uint8Array(await new Blob([stored]).arrayBuffer());
}

/**
 * Parts that are already stored are not written again.
 * @param {DraftEntry} entry
 * @param {(name: string) => Uint8Array<ArrayBuffer>} read
 */
export function storeDraft(entry, read) {
  return change(async (index, files) => {
    const stored = await result(files.getAllKeys());
    const newParts = Object.keys(entry.parts).filter((name) => !stored.includes(name));
    for (const name of [entry.name, ...newParts]) {
      const content = read(name);
      files.put(content.length > BLOB_BYTES ? new Blob([content]) : content, name);
    }
    index.put(entry);
  });
}

/** @param {string[]} names */
export function forgetDrafts(names) {
  return change(async (index) => {
    for (const name of names) index.delete(name);
  });
}

/**
 * Makes a change, and deletes the files that no entry names any longer, all or nothing.
 * @param {(index: IDBObjectStore, files: IDBObjectStore) => Promise<void>} make
 */
async function change(make) {
  const transaction = (await database).transaction(["index", "files"], "readwrite");
  const [index, files] = [transaction.objectStore("index"), transaction.objectStore("files")];
  const finished = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const work = async () => {
    await make(index, files);
    const [entries, stored] = await Promise.all([
      result(index.getAll()),
      result(files.getAllKeys()),
    ]);
    const named = new Set(entries.flatMap((entry) => [entry.name, ...Object.keys(entry.parts)]));
    for (const name of stored) if (!named.has(name)) files.delete(name);
  };
  await Promise.all([work(), finished]);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
