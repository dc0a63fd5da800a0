// Being in another page's frame: starting only when wanted, and answering that page.

const openedWith = location.hash.slice(1);
const isFramed = window.parent !== window;

/** What the address asks to be shown alone; see experiment/link.py. */
export const shownAlone = openedWith.match(/&show=([a-z-]{1,40})/)?.[1] ?? "";

/** A course page may have many of these, so each waits to be used before it starts Python. */
export const startsAsleep = isFramed && shownAlone !== "";

/** @type {Map<number, MessagePort>} */
const askers = new Map();
let asked = 0;

/** @param {(action: import("./types.js").Action) => void} send */
export function listenToParent(send) {
  addEventListener("message", ({ source, data, ports: [port] }) => {
    if (!isFramed || startsAsleep || source !== window.parent || !port) return;
    askers.set(++asked, port);
    const rows = JSON.stringify(data?.sentences ?? null);
    send({ do: "ask", number: asked, fragment: openedWith, rows });
  });
}

/** @param {Record<string, unknown>} answers by question */
export function answerParent(answers) {
  for (const [number, answer] of Object.entries(answers)) {
    askers.get(Number(number))?.postMessage(answer);
    askers.delete(Number(number));
  }
}
