// Buttons that take what a box holds, one-key shortcuts, and time to see a sentence.

/** Nobody reads a sentence this quickly, so a press was meant for the one before it. */
const READING_MS = 250;

/** @type {string | undefined} */
let shown;
let shownAt = Number.NEGATIVE_INFINITY;

/** Call after drawing. Returns how long presses will go on being ignored. */
export function timeToRead() {
  const now = document.querySelector("[data-shows]")?.getAttribute("data-shows") ?? undefined;
  if (now && now !== shown) shownAt = performance.now();
  shown = now;
  return shownAt + READING_MS - performance.now();
}

/**
 * @param {Event} event
 * @param {Element} button
 */
export function isTooSoon(event, button) {
  return button.closest("[data-shows]") !== null && event.timeStamp < shownAt + READING_MS;
}

/**
 * What the button's boxes hold, by name, or null if one has yet to be filled in. They are emptied
 * at once, so that the next sentence can be typed while Python is still busy.
 * @param {HTMLElement} button
 */
export function takeBoxes(button) {
  const ids = button.dataset.takes?.split(" ") ?? [];
  const boxes = ids.map((id) => /** @type {HTMLInputElement} */ (document.getElementById(id)));
  for (const box of boxes) box.value = box.value.trim();
  if (!boxes.every((box) => box.reportValidity())) return null;
  const taken = Object.fromEntries(boxes.map((box) => [box.name, box.value]));
  for (const box of boxes) box.value = "";
  return taken;
}

/** @param {KeyboardEvent} event */
export function pressByKey(event) {
  const { key, target, repeat, isComposing, ctrlKey, metaKey, altKey } = event;
  if (!(target instanceof HTMLElement) || isComposing || ctrlKey || metaKey || altKey) return;
  if (target.matches("input, textarea, select")) {
    if (key === "Enter" && target.dataset.enter !== undefined) enter(event, target);
    return;
  }
  const place = document.querySelector(
    document.querySelector("dialog[open]") ? "dialog[open] [data-shows]" : "[data-region=way-back]",
  );
  const buttons = [...(place?.querySelectorAll("button") ?? [])];
  const button = buttons.find((one) => one.getAttribute("aria-keyshortcuts") === key);
  if (button) {
    event.preventDefault();
    if (!repeat && !isTooSoon(event, button)) button.click();
  } else if (/^\p{L}$/u.test(key)) place?.querySelector("input")?.focus();
  else if (place?.matches("[data-shows]") && repeat && key === "Enter") event.preventDefault();
}

/**
 * It moves on to a button or another box, but stays where the next sentence is to be typed.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} box
 */
function enter(event, box) {
  event.preventDefault();
  const button = document.getElementById(box.dataset.enter ?? "");
  if (!box.matches("textarea")) button?.focus();
  button?.click();
}
