// The keyboard in a table of rows: up and down its columns, and the keys that a label's cell offers.

import { props } from "../dom.js";

/**
 * @param {KeyboardEvent} event
 * @param {(action: import("../types.js").Action) => void} act
 */
export function workRowsByKey(event, act) {
  const { key, target, repeat, ctrlKey, metaKey, altKey } = event;
  if (!(target instanceof HTMLElement) || !target.dataset.column) return;
  const action = props(target).keys?.[key];
  const step = action ? 1 : { ArrowUp: -1, ArrowDown: 1 }[key];
  if (!step || ctrlKey || metaKey || altKey) return;
  event.preventDefault();
  if (action && repeat) return;
  if (action) act(action);
  const column = [...document.querySelectorAll(`[data-column="${target.dataset.column}"]`)];
  /** @type {HTMLElement?} */ (column[column.indexOf(target) + step])?.focus();
}
