// Starts the worker, passes messages both ways, and notices when it has died.

import { takeWorker } from "./launch.js";

const SILENCE_MS = 120_000;

/**
 * @typedef {object} Listeners
 * @property {(update: import("./types.js").Update) => void} update
 * @property {(fraction: number) => void} loading
 * @property {(content: Blob, name: string) => void} download
 * @property {() => void} missing a file of the site could not be had
 * @property {(kind: string, detail: string) => void} failure
 */

/**
 * @param {Listeners} on
 * @returns {(number: number, action: import("./types.js").Action, files?: File[]) => void} send
 */
export function startWorker(on) {
  const { worker, broken } = takeWorker();
  const token = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  let hasStarted = false;
  let hasFailed = false;
  let silence = 0;

  /** @param {string} detail */
  function fail(detail, kind = hasStarted ? "crashed" : "failed-to-load") {
    if (hasFailed) return;
    hasFailed = true;
    worker.terminate();
    on.failure(kind, detail);
  }

  broken.then(fail);
  worker.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = 0;
    if (data.update) {
      hasStarted = true;
      on.update(JSON.parse(data.update));
    } else if (data.download) on.download(data.download, data.name);
    else if (data.failure) fail(data.detail, data.failure);
    else if (data.missing) on.missing();
    else if (data.locked) navigator.locks.request(token, () => fail(""));
    else on.loading(data.loaded);
  };
  worker.postMessage({ site: location.href.split("#")[0], token });

  return (number, action, files) => {
    silence ||= window.setTimeout(() => fail(""), SILENCE_MS);
    worker.postMessage({ number, action, files });
  };
}
