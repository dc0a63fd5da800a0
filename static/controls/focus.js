// Keeps the keyboard's place when the control that had it is taken off the page.

/** The last control outside a dialog to have the focus, and all that holds it. @type {Element[]} */
let trail = [];
let hasBeenInDialog = false;
/** @type {HTMLElement?} */
let wanted = null;

/** It gets it as soon as no dialog is in the way. @param {HTMLElement} element */
export function wantFocus(element) {
  wanted = element;
}

document.addEventListener("focusin", (event) => {
  const path = event.composedPath().filter((node) => node instanceof HTMLElement);
  hasBeenInDialog = path.some((element) => element.matches("dialog"));
  if (!hasBeenInDialog) trail = path;
});

/** @param {Element} element */
function isShown(element) {
  return element.isConnected && element.getClientRects().length > 0;
}

/** Call after drawing. The nearest part of the page that is left takes it, or that part's own box. */
export function keepFocus() {
  const dialog = document.querySelector("dialog[open]");
  if (!dialog) {
    wanted?.focus();
    wanted = null;
  }
  if (document.activeElement !== document.body) return;
  if (!hasBeenInDialog && (!trail.length || isShown(trail[0]))) return; // the user clicked away
  const place = dialog ?? trail.find(isShown) ?? document.querySelector("main");
  const own = place?.closest("tbody, .label-card")?.querySelector("[data-focus]");
  const target = /** @type {HTMLElement} */ (own ?? place);
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}
