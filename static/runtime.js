// Starts Python inside the worker. Pyodide's own loader reports no progress and waits for ever
// when a file fails, so the files are fetched and checked here and then handed to it.
// code/sandbox.js also runs this file, as a plain script: it can import nothing.

/** @typedef {import("pyodide").PyodideAPI} Python */

/**
 * Each runtime file's size in bytes, filled in by the build.
 * @type {Record<string, number>}
 */
const SIZES = {};

const STALL_SECONDS = 15;
const FIRST_SAFE_SAFARI = 27;
const ABI = "2026_0";
const WASM = "runtime/pyodide.asm.wasm";
const PACKS = ["runtime/library.pack", "runtime/logitlab.pack"];
export const RUNTIME_FILES = [WASM, ...PACKS];
const STANDARD_LIBRARY = "runtime/python_stdlib.zip";

/**
 * @param {(fraction: number) => void} onProgress the share of the bytes that has arrived
 * @param {(url: string) => Promise<any>} [load] stands in for `import`
 * @returns {Promise<Python>} with logitlab and the packages it needs ready to import
 */
export async function startPython(onProgress, load = (url) => import(url)) {
  if (mayBreakOnWasmGc(navigator.userAgent)) refuseWasmGc();
  const { wasm, files, loader, interpreter } = await downloadAll(onProgress, load);
  return lendToPyodide(wasm, () =>
    loader.loadPyodide({
      indexURL: address("runtime/"),
      stdLibURL: address(STANDARD_LIBRARY),
      createPyodideModule: interpreter.default,
      lockFileContents: JSON.stringify({ info: { abi_version: ABI }, packages: {} }),
      env: { PYTHONPATH: "/library" },
      fsInit: async (/** @type {Python["FS"]} */ disk) => {
        const folders = new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))));
        for (const folder of folders) disk.mkdirTree(folder);
        for (const [path, content] of files) disk.writeFile(path, content, { canOwn: true });
      },
    }),
  );
}

/**
 * One of the site's files, such as "packages/qr.zip". The offline copy is asked first, because in
 * Firefox the service worker never answers for a worker that started before it.
 * @param {string} name
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function fetchFromSite(name, signal) {
  const kept = await globalThis.caches?.match(address(name), { ignoreVary: true }).catch(() => {});
  return kept ?? fetch(address(name), { signal });
}

/**
 * WebKit bug 293113 crashes Python on iOS 18. A worker cannot tell an iPad from the Mac that it
 * claims to be, so this takes in all of WebKit but the releases long after the fix.
 * @param {string} agent
 */
function mayBreakOnWasmGc(agent) {
  const isWebKit = agent.includes("AppleWebKit/") && !agent.includes("Chrome/");
  return isWebKit && Number(agent.match(/Version\/(\d+)/)?.[1] ?? 0) < FIRST_SAFE_SAFARI;
}

/** Pyodide uses JavaScript in place of its two small wasm-gc modules if they do not compile. */
function refuseWasmGc() {
  /** @param {any} bytes */
  function allowed(bytes) {
    const text = bytes.byteLength < 2000 ? new TextDecoder().decode(bytes) : "";
    if (/trampoline_call|JsvError_Check/.test(text)) throw new WebAssembly.CompileError();
    return bytes;
  }
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(allowed(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(allowed(bytes)) });
}

/** @param {string} name */
function address(name) {
  return new URL(`../${name}`, import.meta.url).href;
}

/**
 * @param {(fraction: number) => void} onProgress
 * @param {(url: string) => Promise<any>} load
 */
async function downloadAll(onProgress, load) {
  const total = RUNTIME_FILES.reduce((sum, name) => sum + SIZES[name], 0);
  const stop = new AbortController();
  let arrived = 0;
  let told = -1;
  let timer = 0;

  /** @param {number} bytes */
  function onBytes(bytes) {
    arrived += bytes;
    const share = Math.min(Math.floor((100 * arrived) / total) / 100, 1);
    if (share > told) onProgress(share);
    told = share;
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(new Error("The download stopped.")), STALL_SECONDS * 1000);
  }

  /** @param {string} name */
  const get = async (name) => download(name, await ask(name, stop.signal), onBytes);

  /** Browsers keep the machine code for next time only if they compile the response itself. */
  async function getWasm() {
    const response = await ask(WASM, stop.signal);
    const content = download(WASM, response.clone(), onBytes);
    const isLabelled = response.headers.get("Content-Type") === "application/wasm";
    const module = isLabelled
      ? WebAssembly.compileStreaming(response)
      : content.then((bytes) => WebAssembly.compile(bytes));
    module.catch(() => {}); // a failed download is the better explanation
    await content;
    return module;
  }

  try {
    onBytes(0);
    const [wasm, loader, interpreter, ...packs] = await Promise.race([
      Promise.all([
        getWasm(),
        load(address("runtime/pyodide.mjs")),
        load(address("runtime/pyodide.asm.mjs")),
        ...PACKS.map((name) => get(name).then(unpack)),
      ]),
      /** @type {Promise<never>} */ (
        new Promise((_, reject) => {
          stop.signal.onabort = () => reject(stop.signal.reason);
        })
      ),
    ]);
    return { wasm, files: packs.flat(), loader, interpreter };
  } finally {
    clearTimeout(timer);
    stop.abort();
  }
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 */
async function ask(name, signal) {
  const response = await fetch(address(name), { signal });
  if (!response.ok || !response.body) {
    throw new Error(`The site answered ${response.status} when asked for ${name}.`);
  }
  return response;
}

/**
 * @param {string} name
 * @param {Response} response
 * @param {(bytes: number) => void} onBytes
 */
async function download(name, response, onBytes) {
  const content = new Uint8Array(SIZES[name]);
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  let length = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    length += part.value.length;
    if (length > content.length) break;
    content.set(part.value, length - part.value.length);
    onBytes(part.value.length);
  }
  if (length !== content.length) throw new Error(`${name} arrived cut short or altered.`);
  return content;
}

/**
 * The files in a gzipped tar archive: each is a 512-byte header, then its bytes, padded.
 * @param {Uint8Array<ArrayBuffer>} pack
 */
async function unpack(pack) {
  const inflated = new Response(pack).body?.pipeThrough(new DecompressionStream("gzip"));
  const tar = new Uint8Array(await new Response(inflated).arrayBuffer());
  const decoder = new TextDecoder();
  /** @type {(start: number, length: number) => string} */
  const field = (start, length) =>
    decoder.decode(tar.subarray(start, start + length)).split("\0")[0];

  /** @type {[path: string, content: Uint8Array][]} */
  const files = [];
  for (let at = 0; tar[at]; ) {
    const size = Number.parseInt(field(at + 124, 12), 8);
    const path = `/${field(at + 345, 155)}/${field(at, 100)}`.replace("//", "/");
    files.push([path, tar.subarray(at + 512, at + 512 + size)]);
    at += 512 + Math.ceil(size / 512) * 512;
  }
  return files;
}

/**
 * Pyodide takes addresses, not contents, and only logs a failure to set up its WebAssembly. So
 * while it starts, the two browser functions that it uses for this are replaced.
 * @param {WebAssembly.Module} module
 * @param {() => Promise<Python>} start
 * @returns {Promise<Python>}
 */
async function lendToPyodide(module, start) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      // An empty answer will do for the standard library too, which is among the unpacked files.
      globalThis.fetch = async (url, options) =>
        [WASM, STANDARD_LIBRARY].map(address).includes(String(url))
          ? new Response()
          : fetch(url, options);
      WebAssembly.instantiateStreaming = async (_, imports) => {
        const instance = WebAssembly.instantiate(module, imports);
        instance.catch(reject);
        return { module, instance: await instance };
      };
      // When Python itself fails to start, Pyodide throws something that is not an Error.
      start().then(resolve, (cause) => reject(new Error(cause.message, { cause })));
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
