// Checks the page's JavaScript, CSS and HTML against the oldest browsers that it supports, by MDN's
// compatibility data. Anything newer must be optional: used with `?.` or `??`, or inside `@supports`.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import * as acorn from "acorn";
import * as csstree from "css-tree";

const FLOOR = { chrome: 112, firefox: 115, safari: 16.4, safari_ios: 16.4 };
/** Polish: where these are ignored, everything still works. */
const HARMLESS = new Set(
  `@page autocapitalize break-after contain-intrinsic-size content-visibility cursor
  forced-color-adjust overscroll-behavior print-color-adjust resize scrollbar-color scrollbar-gutter
  scrollbar-width text-size-adjust text-wrap`.split(/\s+/),
);
/** Members of CodeMirror, which share their names with new parts of the web. */
const LIBRARY_NAMES = new Set(["dispatch", "lines", "range"]);
const FILES = readdirSync("static", { recursive: true }).map((name) => `static/${name}`);
/** The members that our own objects and types declare. */
const OUR_NAMES = new Set(
  FILES.filter((path) => path.endsWith(".js")).flatMap(
    (path) =>
      readFileSync(path, "utf8").match(
        /(?<=[{,*]\s*)\w+(?=\??:|,| \}|\(.*\) \{)|(?<=@property .*\} \[?|dataset\.)\w+/g,
      ) ?? [],
  ),
);

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const interfaces = { ...data.api, ...data.javascript.builtins, ...data.javascript.builtins.Intl };
/** @type {Record<string, any>} */
const OWNERS = { navigator: data.api.Navigator, document: data.api.Document, ...interfaces };

/**
 * The floor's browsers that lack a feature. What MDN does not list is taken to be our own.
 * @param {any} feature
 */
function lacking(feature) {
  if (!feature?.__compat) return [];
  return Object.entries(FLOOR)
    .filter(([browser, oldest]) =>
      [feature.__compat.support[browser]].flat().every((support) => {
        const isPlain = !(support.prefix || support.flags || support.alternative_name);
        const since = Number.parseFloat(String(support.version_added).replace("≤", ""));
        return !(isPlain && since <= oldest && !(Number(support.version_removed) <= oldest));
      }),
    )
    .map(([browser, oldest]) => `${browser} ${oldest}`);
}

/**
 * Types are not known here, so a member is too new if it is in every interface that has it.
 * @param {string} name
 */
function asMember(name) {
  if (OUR_NAMES.has(name) || LIBRARY_NAMES.has(name)) return;
  const all = Object.values(interfaces).flatMap((owner) => owner[name] ?? []);
  return all.find((feature) => !lacking(feature).length) ?? all[0];
}

/**
 * @param {any} node
 * @returns {any[]} it and all the nodes inside it
 */
function within(node) {
  if (!node || typeof node !== "object") return [];
  return [node, ...Object.values(node).flatMap(within)];
}

/** @typedef {Generator<[name: string, feature: unknown]>} Uses */

/**
 * @param {string} text
 * @returns {Uses}
 */
function* usedInScript(text) {
  // The floor's browsers have all the syntax of this edition, and none of the next.
  const nodes = within(acorn.parse(text, { ecmaVersion: 2023, sourceType: "module" }));
  const optional = new Set([
    ...nodes.flatMap((node) => (node.optional ? [node, node.callee ?? node.object] : [])),
    ...nodes.filter((node) => node.operator === "??").map((node) => node.left),
  ]);
  for (const node of nodes.filter((node) => !optional.has(node))) {
    if (node.type === "MemberExpression" && !node.computed) {
      const [owner, name] = [OWNERS[node.object.name], node.property.name];
      yield [name, owner?.[`${name}_static`] ?? owner?.[name] ?? asMember(name)];
    } else if (node.type === "Identifier") {
      yield [node.name, interfaces[node.name]];
    } else if (node.type === "CallExpression") {
      yield [node.callee.name, data.api.Window[node.callee.name]];
    }
  }
}

/**
 * @param {string} text
 * @returns {Uses}
 */
function* usedInStyles(text) {
  const { properties, selectors, types, "at-rules": rules } = data.css;
  /** @type {[string, unknown][]} */
  const uses = [];
  /** @param {string} name */
  const type = (name) => types[name] ?? types.color[name];
  csstree.walk(csstree.parse(text, { parseCustomProperty: true }), function (node) {
    const property = properties[this.declaration?.property ?? ""];
    if (node.type === "Atrule" && node.name === "supports") return csstree.walk.skip;
    if (node.type === "Atrule") uses.push([`@${node.name}`, rules[node.name]]);
    if (node.type === "Declaration") {
      const isPrefixedToo = text.includes(`-webkit-${node.property}:`);
      if (isPrefixedToo || HARMLESS.has(node.property)) return csstree.walk.skip;
      uses.push([node.property, property]);
    }
    if (node.type === "Identifier") uses.push([node.name, property?.[node.name]]);
    if (node.type === "Function") uses.push([`${node.name}()`, type(node.name)]);
    if (node.type === "Dimension") uses.push([node.unit, types.length[node.unit]]);
    if (node.type === "PseudoClassSelector" || node.type === "PseudoElementSelector") {
      uses.push([`:${node.name}`, selectors[node.name]]);
    }
    const isInRule = this.rule && this.rule !== node && ["Rule", "Raw"].includes(node.type);
    if (isInRule || (this.rule && node.type === "Atrule")) uses.push(["&", selectors.nesting]);
  });
  yield* uses;
}

/**
 * @param {string} text
 * @returns {Uses}
 */
function* usedInPage(text) {
  for (const [, tag, rest] of text.replace(/"[^"]*"/g, "").matchAll(/<(\w+)([^>]*)>/g)) {
    const element = data.html.elements[tag];
    yield [`<${tag}>`, element];
    for (const name of rest.match(/[\w-]+/g) ?? []) {
      yield [name, element?.[name] ?? data.html.global_attributes[name]];
    }
  }
}

/** @type {Record<string, (text: string) => Uses>} */
const READERS = { js: usedInScript, css: usedInStyles, html: usedInPage };
acorn.parse(readFileSync("static/too-old.js", "utf8"), { ecmaVersion: 5 });
const faults = new Set();
for (const path of process.argv.length > 2 ? process.argv.slice(2) : ["index.html", ...FILES]) {
  const read = READERS[path.split(".").at(-1) ?? ""];
  for (const [name, feature] of read?.(readFileSync(path, "utf8")) ?? []) {
    const browsers = HARMLESS.has(name) ? [] : lacking(feature);
    if (browsers.length) faults.add(`${path}: ${name} is not in ${browsers.join(", ")}`);
  }
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.size ? 1 : 0;
