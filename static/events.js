// Turns clicks, typing and dropped files into the actions that their elements carry.

import { halfTyped, props } from "./dom.js";
import { copy, savePicture } from "./saving.js";

/** @typedef {import("./types.js").Action} Action */

/** @param {(action: Action, control?: Element, files?: File[]) => void} act */
export function listenToControls(act) {
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    if (target.closest("a"))
      /** @type {HTMLElement?} */ (target.closest("[popover]"))?.hidePopover();
    const button = target.closest("button");
    if (!button || button.ariaDisabled === "true") return;
    const wanted = props(button);
    const canvas = button.parentElement?.querySelector("canvas");
    const box = /** @type {HTMLInputElement?} */ (document.getElementById(wanted.copy));
    if (wanted.png && canvas) savePicture(canvas, wanted.png);
    else if (wanted.print) window.print();
    else if (box) act({ ...wanted.action, value: copy(box) });
    else if (wanted.action) act(wanted.action);
    else if (button.dataset.dialog) act({ do: "open_dialog", name: button.dataset.dialog });
  });

  for (const type of ["input", "change"]) {
    document.addEventListener(type, ({ target }) => {
      const control = /** @type {HTMLInputElement} */ (target);
      const action = actionOf(control);
      if (!action || !isReady(control, type === "change")) return;
      if (control.files) {
        if (control.files.length) act(action, undefined, [...control.files]);
        control.value = ""; // so that the same file can be opened again
      } else {
        act(
          { ...action, value: control.type === "checkbox" ? control.checked : control.value },
          control,
        );
      }
    });
  }

  // A dialog closed with Escape. The event does not bubble.
  document.addEventListener(
    "close",
    ({ target }) => {
      const action = actionOf(/** @type {HTMLElement} */ (target));
      if (action) act(action);
    },
    true,
  );

  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    const scope = document.querySelector("dialog[open]") ?? document;
    const input = /** @type {HTMLElement?} */ (scope.querySelector("input[type=file]"));
    const action = input && actionOf(input);
    if (action) act(action, undefined, files);
  });
}

/**
 * A number is sent at each key that leaves a usable one, and whatever it is once the box is left.
 * @param {HTMLInputElement} control
 * @param {boolean} isFinal
 */
function isReady(control, isFinal) {
  if (control.type !== "number") {
    return isFinal === ["file", "checkbox", "select-one"].includes(control.type);
  }
  halfTyped[isFinal ? "delete" : "add"](control);
  return isFinal || (control.value !== "" && !control.validity.rangeUnderflow);
}

/**
 * @param {HTMLElement} element
 * @returns {Action | undefined}
 */
function actionOf(element) {
  return element.dataset.action ? { do: element.dataset.action } : props(element).action;
}
