// The worker inside the sandbox. sandbox.js joins it to the runtime's modules, and calls `serve`.

/** @param {Record<string, () => any>} modules each gives the exports of the file that it is named for */
// biome-ignore lint/correctness/noUnusedVariables: called by the script that this becomes part of
function serve(modules) {
  /** @param {unknown} url */
  const nameOf = (url) => new URL(String(url)).pathname.slice(1);

  /** @param {Map<string, ArrayBuffer>} files */
  async function start(files) {
    const { fetch } = globalThis;
    globalThis.fetch = async (url) => new Response(files.get(nameOf(url)));
    const python = await modules["static/runtime.js"]().startPython(
      () => {},
      async (/** @type {string} */ url) => modules[nameOf(url)](),
    );
    globalThis.fetch = fetch;
    return python.pyimport("logitlab.analysis.coding.sandboxed");
  }

  self.onmessage = ({ ports: [port] }) => {
    /** @type {{run: (job: string) => string} | undefined} */
    let runner;
    port.onmessage = async ({ data }) => {
      try {
        if (runner) return port.postMessage(runner.run(data));
        runner = await start(data);
        port.postMessage(true);
      } catch (error) {
        console.info(error);
        port.postMessage(false);
      }
    };
  };
}
