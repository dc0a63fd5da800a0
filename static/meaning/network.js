// Follows the orders of app/meaning/network.py: loads parts, and runs batches in workers of their
// own, which give all their memory back when they are ended.

import { fetchFromSite } from "../runtime.js";
import { readPart } from "./files.js";

const WORKERS_PARTS = ["runtime-js", "runtime-wasm", "network"];

/**
 * @param {import("../runtime.js").Python["FS"]} disk
 * @param {string} folder
 * @param {import("./files.js").Tell} tellPython
 * @returns {(orders: import("../types.js").EncoderOrders) => void}
 */
export function openNetwork(disk, folder, tellPython) {
  let stopping = new AbortController();
  let loading = Promise.resolve();
  /** @type {Record<string, string[]>} */
  const paths = {};
  /** Held only until the first worker takes them. @type {Map<string, ArrayBuffer>} */
  const held = new Map();
  /** @type {Promise<Worker | undefined>[]} */
  const workers = [];

  /**
   * @param {string} name
   * @param {AbortSignal} signal
   */
  async function load(name, signal) {
    /** @type {typeof tellPython} */
    const tell = (news) => signal.aborted || tellPython(news);
    try {
      const content = await readPart(paths[name], signal, tell);
      signal.throwIfAborted();
      if (WORKERS_PARTS.includes(name)) held.set(name, content);
      else disk.writeFile(`${folder}/${name}`, new Uint8Array(content), { canOwn: true });
      tell({ kind: "loaded", name });
    } catch (/** @type {any} */ error) {
      console.info(error);
      const kind = error instanceof RangeError ? "crashed" : error.cause;
      tell({ kind: typeof kind === "string" ? kind : "unreachable", name });
    }
  }

  /** @param {number} place */
  function startWorker(place) {
    /** @type {typeof tellPython} */
    const tell = (news) => workers[place] === started && tellPython(news);
    /** @param {unknown} error */
    function fail(error) {
      console.info(error);
      tell({ kind: "crashed", number: place });
      return undefined;
    }
    async function start() {
      const { signal } = stopping;
      const [script, ...parts] = await Promise.all([
        fetchFromSite("static/meaning/worker.js").then((response) => response.arrayBuffer()),
        ...WORKERS_PARTS.map((name) => held.get(name) ?? readPart(paths[name], signal, () => {})),
      ]);
      held.clear();
      // From a blob, so that the page's Content-Security-Policy binds it.
      const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
      const worker = new Worker(address, { type: "module" });
      worker.onerror = (event) => {
        event.preventDefault();
        fail(event.message);
      };
      worker.onmessage = ({ data: { number, means, error } }) => {
        if (error) return fail(error);
        if (workers[place] !== started) return;
        disk.writeFile(`${folder}/batch-${number}`, new Uint8Array(means), { canOwn: true });
        tell({ kind: "encoded", number });
      };
      worker.postMessage({ parts }, parts);
      return worker;
    }
    /** @type {Promise<Worker | undefined>} */
    const started = start().catch(fail);
    return started;
  }

  /** @param {number} count */
  function keepWorkers(count) {
    for (const ended of workers.splice(count)) ended.then((worker) => worker?.terminate());
    while (workers.length < count) workers.push(startWorker(workers.length));
  }

  disk.mkdirTree(folder);
  const { hardwareConcurrency, deviceMemory } = /** @type {any} */ (navigator);
  tellPython({ kind: "device", number: hardwareConcurrency, amount: deviceMemory });

  return ({ stop, load: wanted = {}, workers: count, batches = [] }) => {
    if (stop) {
      stopping.abort();
      stopping = new AbortController();
      held.clear();
      keepWorkers(0);
    }
    const { signal } = stopping;
    Object.assign(paths, wanted);
    for (const name in wanted) loading = loading.then(() => load(name, signal));
    if (count) keepWorkers(count);
    for (const { number, worker, shape } of batches) {
      const { buffer } = disk.readFile(`${folder}/batch-${number}`);
      workers[worker]?.then((ready) => ready?.postMessage({ number, shape, buffer }, [buffer]));
    }
  };
}
