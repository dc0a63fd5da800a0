// Turns clicks, typing and dropped files into the actions that their elements carry.

import { halfTyped, props } from "../dom.js";
import { copy, download, savePicture, uncopy } from "../picture/saving.js";
import { pasteHyperlinks } from "./hyperlinks.js";
import { isTooSoon, pressByKey, takeBoxes } from "./labelling.js";
import { workRowsByKey } from "./rows.js";

/** @typedef {import("../types.js").Action} Action */

/** @type {WeakMap<Element, string>} */
const textBefore = new WeakMap();
/** @type {string | null} */
let firstClick = null;

/** @param {(action: Action, control?: Element, files?: File[]) => void} act */
export function listenToControls(act) {
  document.addEventListener("click", (event) => {
    const { target } = event;
    if (!(target instanceof Element)) return;
    if (isStrayClick(event, target)) return event.preventDefault();
    const link = target.closest("a");
    if (link && props(link)["site-file"]) {
      event.preventDefault();
      saveFromSite(link);
    }
    const button = target.closest("button");
    if (!button || button.getAttribute("aria-disabled") === "true") return;
    const taken = !isTooSoon(event, button) && takeBoxes(button);
    if (!taken) return;
    const wanted = props(button);
    const canvas = button.parentElement?.querySelector("canvas");
    const box = /** @type {HTMLInputElement?} */ (document.getElementById(wanted.copy));
    const sent = /** @type {HTMLInputElement?} */ (document.getElementById(wanted["data-sends"]));
    if (wanted.uncopy) uncopy();
    if (wanted.png && canvas) savePicture(canvas, wanted.png);
    else if (wanted.print) window.print();
    else if (box) act({ ...wanted.action, value: copy(box) });
    else if (sent) act({ ...wanted.action, value: sent.value });
    else if (wanted.action) act({ ...wanted.action, ...taken });
    else if (button.dataset.dialog) act({ do: "open_dialog", name: button.dataset.dialog });
  });

  document.addEventListener("beforeinput", ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    textBefore.set(control, control.value);
  });
  for (const type of ["input", "change"]) {
    document.addEventListener(type, (event) => {
      const control = /** @type {HTMLInputElement} */ (event.target);
      const action = actionOf(control);
      const fields = action && fieldsOf(control, event);
      if (!action || !fields) return;
      if (!control.files) return act({ ...action, ...fields }, control);
      if (control.files.length) act(action, undefined, [...control.files]);
      control.value = ""; // so that the same file can be opened again
    });
  }
  document.addEventListener("keydown", pressByKey);
  document.addEventListener("keydown", (event) => workRowsByKey(event, act));
  document.addEventListener("keydown", (event) => {
    const control = /** @type {HTMLInputElement} */ (event.target);
    const value = props(control).arrows?.[["ArrowDown", "ArrowUp"].indexOf(event.key)];
    const isTextual = control.matches("textarea, [type=text], [type=search], [contenteditable]");
    const key = (event.ctrlKey || event.metaKey) && !isTextual && event.key.toLowerCase();
    if (value !== undefined) {
      halfTyped.delete(control);
      act({ ...props(control).action, value });
    } else if (key === "z" || key === "y")
      act({ do: key === "z" && !event.shiftKey ? "undo" : "redo" });
    else return;
    event.preventDefault();
  });

  // A dialog closed with Escape. The event does not bubble.
  document.addEventListener(
    "close",
    ({ target }) => {
      const action = actionOf(/** @type {HTMLElement} */ (target));
      if (action) act(action);
    },
    true,
  );

  document.addEventListener("paste", pasteHyperlinks);
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    const under = /** @type {Element} */ (event.target).closest?.(".scoring");
    const scope = document.querySelector("dialog[open]") ?? under ?? document;
    const input = /** @type {HTMLElement?} */ (scope.querySelector("input[type=file]"));
    const action = input && actionOf(input);
    if (action) act(action, undefined, files);
  });
}

/**
 * A browser's own download goes past the offline copy, so the file is fetched here.
 * @param {HTMLAnchorElement} link
 */
async function saveFromSite(link) {
  const response = await fetch(link.href).catch(console.info);
  if (response?.ok) download(await response.blob(), link.download);
  else window.open(link.href); // where the browser says what went wrong
}

/**
 * The second click of a double click means nothing if something else has come under the pointer,
 * or on a button that is not for pressing again and again.
 * @param {MouseEvent} event
 * @param {Element} target
 */
function isStrayClick({ detail }, target) {
  const pressed = target.closest("button, a");
  const meaning = pressed && JSON.stringify([props(pressed).action, pressed.getAttribute("href")]);
  if (detail <= 1) firstClick = meaning;
  else if (pressed?.matches("[data-once], [data-takes]")) return true;
  return pressed !== null && meaning !== firstClick;
}

/**
 * What a control's event adds to its action, or null if this is not the event to send.
 * @param {HTMLInputElement} control
 * @param {Event} event
 */
function fieldsOf(control, event) {
  const [{ value }, isLeft] = [control, event.type === "change"];
  if (control.type === "radio") return isLeft ? {} : null;
  if (["file", "checkbox", "select-one"].includes(control.type)) {
    return isLeft ? { value: control.type === "checkbox" ? control.checked : value } : null;
  }
  if (control.matches(".number")) halfTyped[isLeft ? "delete" : "add"](control);
  if (control.matches(".number, [type=range]")) return { value, is_final: isLeft };
  if (isLeft) return null;
  const before = textBefore.get(control) ?? null;
  textBefore.delete(control);
  return { value, before, is_final: !isKey(event) };
}

/** As against a paste or a drop. @param {Event} event */
function isKey(event) {
  if (!(event instanceof InputEvent)) return false;
  const { inputType, data, isComposing } = event;
  if (inputType === "insertText") return [...(data ?? "")].length <= 1;
  return (
    isComposing || /^delete|^insert(LineBreak|Paragraph|Composition|Replacement)/.test(inputType)
  );
}

/**
 * @param {HTMLElement} element
 * @returns {Action | undefined}
 */
function actionOf(element) {
  return element.dataset.action ? { do: element.dataset.action } : props(element).action;
}
