// Keeps the card of the sentence being typed in view, without moving the page.

import { boxFor } from "./drawing.js";

const STUCK_MARGIN = 12; // the box sticks to the top of its column
const box = boxFor("type_to_score");
let isTyping = false;

box.addEventListener("input", (event) => {
  isTyping = event instanceof InputEvent && !event.data?.includes("\n") && !isPaste(event);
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
