// The npm scripts, on any operating system. Each first installs what it needs into .venv and
// node_modules. Anything after `--` goes to the program that it runs.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const WINDOWS = process.platform === "win32";
const BIN = join(".venv", WINDOWS ? "Scripts" : "bin");
const PYTHON = join(BIN, "python");
const LANGUAGES = ["-m", "logitlab.site.languages"];
const PYTHON_NAMES = ["python3", "python", "py", ...[14, 13, 12, 11].map((n) => `python3.${n}`)];

/** @type {Record<string, (extra: string[]) => boolean>} */
const TASKS = {
  start(extra) {
    installPython("app", ".");
    return run(join(BIN, "logitlab"), ["serve", ...extra]);
  },
  test(extra) {
    installForDevelopment();
    return run(PYTHON, ["-m", "pytest", ...extra]);
  },
  messages(extra) {
    installPython("app", ".");
    return run(PYTHON, [...LANGUAGES, "update", ...extra]);
  },
  lint() {
    installForDevelopment();
    const tsc = (/** @type {string} */ part) =>
      run(process.execPath, [
        "node_modules/typescript/bin/tsc",
        "-p",
        `.tools/tsconfig.${part}.json`,
      ]);
    return [
      run(PYTHON, ["-m", "ruff", "check"]),
      run(PYTHON, ["-m", "ruff", "format", "--check"]),
      run(PYTHON, ["-m", "mypy"]),
      run(join(BIN, "lint-imports"), ["--no-logo"]),
      run(PYTHON, [...LANGUAGES, "check-calls"]),
      run(PYTHON, [...LANGUAGES, "check-catalogues"]),
      run(process.execPath, ["node_modules/@biomejs/biome/bin/biome", "ci", "--error-on-warnings"]),
      run(process.execPath, [".tools/floor.js"]),
      ...["page", "service-worker", "node"].map(tsc),
    ].every(Boolean);
  },
};

/**
 * @param {string} program
 * @param {string[]} args
 */
function run(program, args) {
  console.log(`> ${[program === process.execPath ? "node" : program, ...args].join(" ")}`);
  const { status, error } = spawnSync(program, args, { stdio: "inherit" });
  if (error) console.error(error.message);
  return status === 0;
}

/**
 * @param {string} message
 * @returns {never}
 */
function stop(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Install, unless that was already done for the present content of `recipe`.
 * @param {string} recipe
 * @param {string} stamp the file that remembers it
 * @param {() => boolean} install
 */
function once(recipe, stamp, install) {
  const digest = createHash("sha256")
    .update(process.cwd())
    .update(readFileSync(recipe))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  if (!install())
    stop("Installing failed. The first run needs the internet: check it and try again.");
  writeFileSync(stamp, digest);
}

/**
 * @param {string} program
 * @param {string} code
 */
function pythonRuns(program, code) {
  return spawnSync(program, ["-c", code]).status === 0;
}

function makeEnvironment() {
  const recent = "import sys; sys.exit(sys.version_info < (3, 11))";
  const python = PYTHON_NAMES.find((name) => pythonRuns(name, recent));
  if (!python)
    stop("Logit Lab needs Python 3.11 or later. Install it from python.org and try again.");
  if (!run(python, ["-m", "venv", "--clear", ".venv"])) {
    stop("Python could not make its .venv folder. On Debian or Ubuntu, install python3-venv.");
  }
}

/**
 * @param {string} name
 * @param {string} requirement
 */
function installPython(name, requirement) {
  if (!pythonRuns(PYTHON, "import pip")) makeEnvironment();
  once("pyproject.toml", join(".venv", `.installed-${name}`), () =>
    run(PYTHON, ["-m", "pip", "install", "--quiet", "--editable", requirement]),
  );
}

function installForDevelopment() {
  installPython("dev", ".[dev]");
  const npm = process.env.npm_execpath ?? stop("Run this through npm, as in: npm test");
  once("package-lock.json", join("node_modules", ".installed"), () =>
    run(process.execPath, [npm, "ci", "--include=dev"]),
  );
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
process.on("SIGINT", () => {}); // Ctrl+C is for the program being run, which then ends this one
const [task, ...extra] = process.argv.slice(2);
process.exitCode = TASKS[task](extra) ? 0 : 1;
