// Meaning's files: fetched from the site once, and then kept in IndexedDB. They never change, so
// the copy outlives updates of the site, and a download that was stopped goes on at its next file.

import { result } from "../keeping/draft-store.js";

/** @typedef {(news: import("../types.js").News) => void} Tell */

const ROOT = new URL("../../../", import.meta.url);
const STALL_MS = 30_000;
const ASK_AGAIN_MS = 500;

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/**
 * A part's files, unpacked and joined. A failure's `cause` is the kind of news that it makes.
 * @param {string[]} paths
 * @param {AbortSignal} signal
 * @param {Tell} tell
 */
export async function readPart(paths, signal, tell) {
  const contents = [];
  for (const path of paths) {
    const kept = await stored("readonly", (files) => files.get(path));
    const content = kept && (await unpacked(kept).catch(console.info));
    if (content) tell({ kind: "arriving", name: path, number: kept.byteLength });
    contents.push(content || (await download(path, signal, tell)));
  }
  return new Blob(contents).arrayBuffer();
}

/**
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {Tell} tell
 */
async function download(path, signal, tell) {
  signal.throwIfAborted();
  const stop = new AbortController();
  const abort = () => stop.abort();
  let timer = 0;
  function beAlive() {
    clearTimeout(timer);
    timer = setTimeout(abort, STALL_MS);
  }
  signal.addEventListener("abort", abort);
  try {
    let response;
    for (;;) {
      beAlive();
      // The browser's cache would only hold a second copy, or a damaged one for good.
      response = await fetch(new URL(path, ROOT), { signal: stop.signal, cache: "no-store" });
      if (response.status !== 202) break;
      tell({ kind: "preparing", amount: (await response.json()).prepared });
      await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
    }
    if (!response.ok || !response.body) {
      const cause = { 404: "absent", 502: "unprepared" }[response.status];
      throw new Error(`The site answered ${response.status} for ${path}.`, { cause });
    }
    const reader = response.body.getReader();
    const chunks = [];
    let number = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      beAlive();
      chunks.push(chunk.value);
      number += chunk.value.length;
      tell({ kind: "arriving", name: path, number, is_download: true });
    }
    const packed = await new Blob(chunks).arrayBuffer();
    const content = await unpacked(packed); // first, since gzip's checksum finds any damage
    await stored("readwrite", (files) => files.put(packed, path));
    return content;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}

/** @param {ArrayBuffer} packed */
function unpacked(packed) {
  const inflated = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(inflated).arrayBuffer();
}

/**
 * Where the browser stores nothing, this finds nothing, and Meaning works all the same.
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => IDBRequest} ask
 */
async function stored(mode, ask) {
  try {
    connection ??= connect();
    return await result(ask((await connection).transaction("files", mode).objectStore("files")));
  } catch (error) {
    console.info("The browser would not keep a copy of Meaning.", error);
    connection = undefined;
  }
}

async function connect() {
  const opening = indexedDB.open(`logitlab meaning ${ROOT.pathname}`, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await result(opening);
  database.onversionchange = () => database.close();
  return database;
}
