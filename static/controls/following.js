// Keeps the line being typed in view, and its card, without moving the page.

import { boxFor } from "../drawing.js";

const STUCK_MARGIN = 12; // the box sticks to the top of its column
const box = boxFor("type_to_score");
let isTyping = false;

box.addEventListener("input", (event) => {
  isTyping = event instanceof InputEvent && !event.data?.includes("\n") && !isPaste(event);
  if (isTyping) box.classList.add("typed-in");
});

/** A pasted list is read from its top. @param {InputEvent} event */
function isPaste(event) {
  return event.inputType.startsWith("insertFrom");
}

export function showTypedCard() {
  if (!isTyping) return;
  isTyping = false;
  const lines = box.value.slice(0, box.selectionEnd).split("\n");
  const number = lines.filter((line) => line.trim()).length;
  const card = document.querySelector(`[data-scored="${number}"]`);
  if (!card) return;
  // The list scrolls on a narrow screen, and its column on a wide one.
  for (const scroller of [card.closest(".cards"), card.closest(".beside")]) {
    if (!scroller) continue;
    const [own, around] = [card.getBoundingClientRect(), scroller.getBoundingClientRect()];
    const top = around.top + (scroller.contains(box) ? box.offsetHeight + STUCK_MARGIN : 0);
    scroller.scrollTop += Math.min(own.top - top, Math.max(own.bottom - around.bottom, 0));
  }
}

// The sentences' box gives up room to the messages under it, which come and go as one types.
const sentences = boxFor("type_sentences");
let lastTyped = "";
sentences.addEventListener("input", (event) => {
  lastTyped = event instanceof InputEvent && !isPaste(event) ? sentences.value : "";
});
new ResizeObserver(() => {
  if (!lastTyped || sentences.value !== lastTyped || !sentences.matches(":focus")) return;
  sentences.scrollTop = Math.max(
    sentences.scrollTop,
    caretFoot(sentences) - sentences.clientHeight,
  );
}).observe(sentences);

/**
 * How far down its text the caret's line ends: the height of a copy that stops at the caret.
 * @param {HTMLTextAreaElement} original
 */
function caretFoot(original) {
  const copy = document.createElement("textarea");
  const width = original.clientWidth + 2 * original.clientLeft;
  copy.style.cssText = `position: absolute; width: ${width}px; height: 0; min-height: 0; overflow: hidden`;
  copy.value = original.value.slice(0, original.selectionEnd);
  original.after(copy);
  const foot = copy.scrollHeight;
  copy.remove();
  return foot;
}
