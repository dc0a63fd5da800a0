// Makes the DOM match the trees that Python sends, changing only what differs.

import { wantFocus } from "./controls/focus.js";

import { showPicture } from "./picture/canvas.js";

/** @typedef {import("./types.js").Tree} Tree */
/** @typedef {import("./types.js").Props} Props */

/** @type {Record<string, string>} */
const NAMESPACES = {
  math: "http://www.w3.org/1998/Math/MathML",
  svg: "http://www.w3.org/2000/svg",
};
const NOT_ATTRIBUTES = new Set([
  "action",
  "key",
  "modal",
  "reveal",
  "copy",
  "uncopy",
  "print",
  "png",
  "arrows",
  "keys",
  "takes-focus",
]);

/** @type {WeakMap<Element, Props>} */
const propsOf = new WeakMap();
/** @type {Map<string, Tree[]>} */
const regions = new Map();
/** Controls changed since Python last looked, which must not be set back. @type {Set<Element>} */
export const unanswered = new Set();
/** Number boxes whose "1." or "-" must not be tidied away. @type {WeakSet<Element>} */
export const halfTyped = new WeakSet();
/** Work that needs its element to be on the page. @type {(() => void)[]} */
const afterwards = [];

/** @param {Element} element */
export function props(element) {
  return propsOf.get(element) ?? {};
}

/**
 * @param {string} name
 * @param {Tree[]} trees
 */
export function fillRegion(name, trees) {
  regions.set(name, trees);
  // Of two places for a region, the later is in a dialog, which covers the other.
  const places = [...document.querySelectorAll(`[data-region="${name}"]`)];
  for (const place of places) patchChildren(place, place === places.at(-1) ? trees : []);
  for (const work of afterwards.splice(0)) work();
}

/**
 * @param {Element} parent
 * @param {Tree[]} trees
 */
function patchChildren(parent, trees) {
  /** @type {ChildNode | null} */
  let next = parent.firstChild;
  for (const tree of trees) {
    // A keyed element is looked for further on, so that it keeps its focus when others go.
    const isKeyed = typeof tree !== "string" && tree[1].key !== undefined;
    let found = next;
    while (isKeyed && found && !matches(found, tree)) found = found.nextSibling;
    if (found && matches(found, tree)) {
      while (next && next !== found) next = remove(next);
      patch(found, tree);
      next = found.nextSibling;
    } else {
      parent.insertBefore(create(tree, parent), next);
      if (next && !isKeyed && !hasKey(next)) next = remove(next);
    }
  }
  while (next) next = remove(next);
}

/** @param {ChildNode} node */
function hasKey(node) {
  return node instanceof Element && props(node).key !== undefined;
}

/**
 * @param {ChildNode} node
 * @param {Tree} tree
 */
function matches(node, tree) {
  if (typeof tree === "string") return node instanceof Text;
  if (!(node instanceof Element) || node.localName !== tree[0] || !propsOf.has(node)) return false;
  const old = props(node);
  return old.key === tree[1].key && old.type === tree[1].type && old.region === tree[1].region;
}

/** @param {ChildNode} node */
function remove(node) {
  const following = node.nextSibling;
  if (node instanceof HTMLDialogElement) node.close(); // hands the focus back
  node.remove();
  return following;
}

/**
 * @param {Tree} tree
 * @param {Element} parent
 */
function create(tree, parent) {
  if (typeof tree === "string") return new Text(tree);
  const [tag, { region, modal, reveal }] = tree;
  const element = document.createElementNS(NAMESPACES[tag] ?? parent.namespaceURI, tag);
  if (tag.startsWith("code-"))
    import("./code/elements.js").catch(() => dispatchEvent(new Event("missing-file")));
  patch(element, tree);
  if (region) patchChildren(element, regions.get(region) ?? []);
  // First, because a picture in a closed dialog has no size to be drawn at.
  if (modal) afterwards.unshift(() => /** @type {HTMLDialogElement} */ (element).showModal());
  if (element instanceof HTMLTextAreaElement && element.autofocus)
    afterwards.push(() => element.setSelectionRange(element.value.length, element.value.length));
  if (tree[1]["takes-focus"]) wantFocus(/** @type {HTMLElement} */ (element));
  if (reveal && isUsersDoing()) afterwards.push(() => scrollTo(element));
  return element;
}

function isUsersDoing() {
  return navigator.userActivation?.isActive ?? document.activeElement !== document.body;
}

/** @param {Element} element */
function scrollTo(element) {
  requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
}

/**
 * @param {ChildNode} node
 * @param {Tree} tree
 */
function patch(node, tree) {
  if (typeof tree === "string") {
    if (node.nodeValue !== tree) node.nodeValue = tree;
    return;
  }
  const element = /** @type {HTMLElement} */ (node);
  const [, wanted, children] = tree;
  const old = props(element);
  propsOf.set(element, wanted);
  if (!wanted.region) patchChildren(element, children);
  for (const name in old) if (!(name in wanted)) setProp(element, name, undefined);
  for (const name in wanted) {
    if (wanted[name] !== old[name] && name !== "value") setProp(element, name, wanted[name]);
  }
  if ("value" in wanted || ["checkbox", "radio"].includes(wanted.type)) setValue(element, wanted);
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 */
function setProp(element, name, value) {
  if (NOT_ATTRIBUTES.has(name)) return;
  if (name === "picture") {
    afterwards.push(() => showPicture(/** @type {HTMLCanvasElement} */ (element), value));
  } else if (name === "site-file") {
    element.setAttribute("href", new URL(`../${value}`, import.meta.url).href);
  } else if (name === "style") {
    for (const stale of [...element.style]) {
      if (!(stale in (value ?? {}))) element.style.removeProperty(stale);
    }
    for (const variable in value) element.style.setProperty(variable, value[variable]);
  } else if (value === undefined) element.removeAttribute(name);
  else element.setAttribute(name === "region" ? "data-region" : name, value === true ? "" : value);
}

/**
 * @param {HTMLElement} element
 * @param {Props} wanted
 */
function setValue(element, wanted) {
  const control = /** @type {HTMLInputElement} */ (element);
  if (unanswered.has(control) || (halfTyped.has(control) && control.matches(":focus"))) return;
  if (["checkbox", "radio"].includes(wanted.type)) control.checked = Boolean(wanted.checked);
  else if (control.value !== String(wanted.value) || control.localName === "option") {
    control.value = wanted.value;
  }
}

/**
 * Text that arrives above the caret leaves the caret where it is in the user's own line.
 * @param {HTMLTextAreaElement} box
 * @param {string} text
 */
export function setText(box, text) {
  if (box.value === text) return;
  const [fromEnd, top] = [box.value.length - box.selectionEnd, box.scrollTop];
  const isTyping = box.matches(":focus") && box.value !== "" && text.endsWith(box.value);
  const startsAlike = text.split("\n", 1)[0] === box.value.split("\n", 1)[0];
  box.value = text;
  const caret = isTyping ? text.length - fromEnd : text.length;
  if (box.matches(":focus")) box.setSelectionRange(caret, caret);
  if (isTyping) box.scrollTop = box.scrollHeight;
  else box.scrollTop = startsAlike ? top : 0;
}
