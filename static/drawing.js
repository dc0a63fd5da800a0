// Puts Python's updates on the page, a slice at a time, so that the page never stalls.

import { keepFocus } from "./controls/focus.js";
import { timeToRead } from "./controls/labelling.js";
import { fillRegion, setText, unanswered } from "./dom.js";
import { restoreUnadded } from "./keeping/unsettled.js";

const SLICE_MS = 12;

/** @type {Map<string, import("./types.js").Tree[]>} */
const waiting = new Map();
let timer = 0;

/** @param {string} action the one that typing in the box sends */
export function boxFor(action) {
  return /** @type {HTMLTextAreaElement} */ (document.querySelector(`[data-action="${action}"]`));
}

/**
 * @param {import("./types.js").Update} update
 * @param {() => void} whenDrawn replaces the last one, if that is still waiting
 */
export function drawUpdate({ regions = {}, boxes = {} }, whenDrawn) {
  for (const [action, text] of Object.entries(boxes)) {
    if (!unanswered.has(boxFor(action))) setText(boxFor(action), text);
  }
  for (const [name, trees] of Object.entries(regions)) waiting.set(name, trees);
  drawSlice(whenDrawn);
}

/** @param {() => void} whenDrawn */
function drawSlice(whenDrawn) {
  clearTimeout(timer);
  const deadline = performance.now() + SLICE_MS;
  for (const [name, trees] of waiting) {
    if (performance.now() > deadline) {
      timer = window.setTimeout(drawSlice, 0, whenDrawn);
      return;
    }
    waiting.delete(name);
    fillRegion(name, trees);
    restoreUnadded();
    timeToRead();
  }
  keepFocus();
  const left = timeToRead();
  if (left > 0) timer = window.setTimeout(drawSlice, left, whenDrawn);
  else whenDrawn();
}
