// Runs in_pyodide.py under Node: only the browser's own Python can write bytecode for it.
// Arguments: Pyodide's folder, a standard library, the folder to work in, modules to try importing.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, standardLibrary, workFolder, ...modules] = process.argv.slice(2);

try {
  const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")).href);
  const python = await loadPyodide({
    indexURL: pyodideFolder,
    stdLibURL: standardLibrary,
    // Without column numbers for tracebacks, bytecode is a fifth smaller.
    env: { PYTHONNODEBUGRANGES: "1", PYTHONHASHSEED: "0", TRIAL_IMPORTS: modules.join(" ") },
  });
  python.mountNodeFS("/job", workFolder);
  python.runPython(readFileSync(new URL("in_pyodide.py", import.meta.url), "utf8"));
} catch (error) {
  // Left to Node, the report would begin with a whole line of minified Pyodide.
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
