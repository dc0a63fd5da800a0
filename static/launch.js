// Makes the worker. The page runs this file first of all, so that Python is on its way while the
// styles and the other scripts are still arriving.

// All are asked for at once, instead of each after the one that imports it.
const WORKERS_MODULES = [
  ...["worker.js", "runtime.js", "keeping/draft-store.js"],
  ...["meaning/network.js", "meaning/files.js"],
];

// framing.js decides whether a frame waits, and importing it here would delay every start.
const mayWait = document.documentElement.matches(".too-old") || location.hash.includes("&show=");
let first = mayWait ? undefined : launch();

/** The worker that is already starting, and after that a new one each time. */
export function takeWorker() {
  const taken = first ?? launch();
  first = undefined;
  return taken;
}

function launch() {
  /** @param {string} name */
  const load = (name) => `import(${JSON.stringify(new URL(name, import.meta.url).href)})`;
  // The page's Content-Security-Policy binds a worker only if it starts from a blob.
  // In Firefox an `import` statement there goes past the service worker, and so fails offline.
  const source = `
    const early = [];
    onmessage = (event) => early.push(event);
    Promise.all([${WORKERS_MODULES.map(load)}])
      .then(() => early.forEach((event) => onmessage(event)), reportError);`;
  const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(script, { type: "module" });
  /** @type {Promise<string>} */
  const broken = new Promise((resolve) => {
    worker.onerror = (event) => {
      event.preventDefault();
      resolve(event.message ?? "");
    };
  });
  return { worker, broken };
}
