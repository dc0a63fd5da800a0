// A Python for one run of a student's code, in a worker inside a sandboxed frame.
//
// The frame's origin is opaque, so it shares no storage and no channel with the page. Its policy,
// which the worker inherits, allows no request at all; so the page hands it all that it needs.

import { fetchFromSite, RUNTIME_FILES } from "../runtime.js";

const MAX_REPORT = 2_000_000; // as in analysis/coding/exchange.py
const START_MS = 120_000;

// The frame inherits the page's policy too, so index.html lists this script's SHA-256.
const STARTER =
  "onmessage=e=>{if(e.source===parent)self.worker=new Worker(URL.createObjectURL(new Blob([e.data]))),worker.postMessage(0,e.ports)}";
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";
const MODULES = ["static/runtime.js", "runtime/pyodide.mjs", "runtime/pyodide.asm.mjs"];

/** `run` gives the report as untrusted text, or "" if there is none. */
export function openSandbox() {
  const frame = document.createElement("iframe");
  frame.hidden = true;
  frame.setAttribute("sandbox", "allow-scripts");
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${STARTER}</script>`;
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
  document.body.append(frame);
  const { port1: port, port2: theirs } = new MessageChannel();

  /**
   * @param {unknown} message
   * @param {Transferable[]} [given]
   * @returns {Promise<unknown>}
   */
  const ask = (message, given = []) =>
    new Promise((resolve) => {
      port.onmessage = port.onmessageerror = ({ data }) => resolve(data);
      port.postMessage(message, given);
    });

  async function start() {
    const [script, contents] = await Promise.all([
      workerScript(),
      Promise.all(RUNTIME_FILES.map(async (name) => (await get(name)).arrayBuffer())),
      loaded,
    ]);
    frame.contentWindow?.postMessage(script, "*", [theirs]);
    return ask(new Map(RUNTIME_FILES.map((name, place) => [name, contents[place]])), contents);
  }
  const started = Promise.race([
    start().catch(console.info),
    new Promise((resolve) => setTimeout(resolve, START_MS)),
  ]);

  return {
    /** @param {string} job */
    async run(job) {
      const report = (await started) === true && (await ask(job));
      return typeof report === "string" && report.length <= MAX_REPORT ? report : "";
    },
    close() {
      port.close();
      frame.remove();
    },
  };
}

/** Nothing can be imported in there, so the modules become parts of one plain script. */
async function workerScript() {
  const names = ["static/code/sandboxed.js", ...MODULES];
  const [own, ...modules] = await Promise.all(names.map(async (name) => (await get(name)).text()));
  const parts = MODULES.map((name, place) => `"${name}": ${asExpression(modules[place], name)}`);
  return `"use strict";${own}\nserve({${parts.join(",")}});`;
}

/**
 * A function that gives the module's exports.
 * @param {string} module
 * @param {string} name
 */
function asExpression(module, name) {
  /** @type {string[]} */
  const exported = [];
  const body = module
    .replaceAll("import.meta.url", `"https://sandbox.invalid/${name}"`)
    .replace(/export default (\w+);|export\{(\w+) as (\w+).*?\};/, (_, main, local, called) => {
      exported.push(main ? `default: ${main}` : `${called}: ${local}`);
      return "";
    })
    .replace(/^export ((?:async )?(?:function|const) (\w+))/gm, (_, declaration, called) => {
      exported.push(called);
      return declaration;
    });
  return `() => {${body}\nreturn {${exported}};}`;
}

/** @param {string} name */
async function get(name) {
  const response = await fetchFromSite(name);
  if (!response.ok) throw new Error(`The site answered ${response.status} for ${name}.`);
  return response;
}
