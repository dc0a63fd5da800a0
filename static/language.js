// Chooses the language, and translates the text of index.html. Python translates all the rest.
// It imports nothing and keeps to old syntax, so that a browser that is too old is told so in its
// own language.

/**
 * Each language's own name by its code, filled in by the build.
 * @type {Record<string, string>}
 */
const NAMES = { en: "English" };

const ATTRIBUTES = ["alt", "aria-label", "placeholder", "title"]; // as in page_text.py
const KEY = `logitlab ${new URL(".", location.href).pathname} language`;

const picker = /** @type {HTMLSelectElement} */ (document.getElementById("language"));
const english = textsIn(document.documentElement).map((node) => ({ node, text: node.nodeValue }));
let chosen = remembered() || preferred() || "en";
let shown = "en";
let translating = Promise.resolve();

for (const code of Object.keys(NAMES)) {
  picker.add(Object.assign(new Option(NAMES[code], code), { lang: code }));
}
picker.hidden = picker.length < 2;
picker.addEventListener("change", () => {
  chosen = picker.value;
  showLanguage(chosen);
  try {
    localStorage.setItem(KEY, chosen);
  } catch (error) {
    console.info("This browser cannot remember the language.", error);
  }
});
showLanguage(linked() || chosen, Boolean(linked()));

/** The action that tells Python of the reader's choice. */
export function languageChoice() {
  return { do: "choose_language", value: chosen, offered: NAMES, linked: linked() };
}

/**
 * @param {string} code
 * @param {boolean} isFixed by an assignment
 * @param {Record<string, string>} [texts] from Python. Until it is up, they are fetched.
 */
export function showLanguage(code, isFixed = false, texts = undefined) {
  picker.value = code;
  picker.disabled = isFixed;
  if (code === shown && (!texts || code === document.documentElement.lang)) return;
  shown = code;
  translating = translate(code, texts).catch(console.info);
}

/** Resolves once the page's own text is in the newest language. */
export function translated() {
  return translating;
}

/**
 * @param {string} code
 * @param {Record<string, string>} [given]
 */
async function translate(code, given) {
  const address = new URL(`../locales/${code}.page.json`, import.meta.url);
  const texts = given || (code === "en" ? {} : await (await fetch(address)).json());
  if (code !== shown) return;
  for (const { node, text } of english) {
    const spaced = String(text);
    const id = node instanceof Attr ? spaced : spaced.trim().replace(/\s+/g, " ");
    node.nodeValue = texts[id] ? spaced.replace(spaced.trim(), () => texts[id]) : spaced;
  }
  document.documentElement.lang = code;
}

/**
 * @param {Node} node
 * @returns {Node[]} the runs of text and the worded attributes in it
 */
function textsIn(node) {
  if (node instanceof Text) return [node];
  if (!(node instanceof Element)) return [];
  const inside = node instanceof HTMLTemplateElement ? node.content : node;
  /** @type {Node[]} */
  const own = [...node.attributes].filter(({ name }) => ATTRIBUTES.includes(name));
  return node.matches("textarea") ? own : own.concat(...[...inside.childNodes].map(textsIn));
}

/** The one that an assignment's link names; see experiment/link.py. */
function linked() {
  const [, code] = location.hash.match(/&lang=([A-Za-z]{2,8}(?:-[A-Za-z0-9]{1,8}){0,3})/) || [];
  return Object.keys(NAMES).includes(code) ? code : "";
}

function remembered() {
  try {
    return Object.keys(NAMES).find((code) => code === localStorage.getItem(KEY));
  } catch (_) {
    return undefined;
  }
}

/** The first of the browser's languages that we have, for its region or for any. */
function preferred() {
  const codes = Object.keys(NAMES);
  return navigator.languages
    .map((tag) => (codes.includes(tag) ? tag : codes.find((code) => kind(code) === kind(tag))))
    .find(Boolean);
}

/**
 * A language and its script, which keeps Traditional Chinese apart from Simplified.
 * @param {string} tag
 */
function kind(tag) {
  try {
    const { language, script } = new Intl.Locale(tag).maximize();
    return `${language}-${script}`;
  } catch (_) {
    return tag.split("-")[0];
  }
}
