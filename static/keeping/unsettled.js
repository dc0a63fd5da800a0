// What the user has done that is not yet in a draft, so that a reload or a crash does not lose it.

import { readAddress, recall, remember, tiedDraft } from "./address.js";

/** @typedef {import("../types.js").Action} Action */
/** @typedef {{number: number, action: Action, control?: Element, files?: File[]}} Sent */

/** It ends the address of a teacher's or a student's work; see experiment/link.py. */
const AT_WORK = "&own";
const RELOAD_MS = 10_000;

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
/** As against Back or a reopened tab, which may be somebody else's doing. */
let isReload = arrival?.type === "reload";

/** @type {Sent[]} */
let unsettled = [];
/** What to open before doing those again. @type {Omit<import("../types.js").Kept, "seen">} */
let kept = { address: readAddress(), draft: tiedDraft(), is_refused: false };

/** @param {Sent} sent */
export function note(sent) {
  unsettled.push(sent);
}

/** @param {import("../types.js").Kept} now */
export function settleUpTo(now) {
  [kept, isReload] = [now, true];
  unsettled = unsettled.filter(({ number }) => number > now.seen);
}

export function isTeachers() {
  return kept.is_teachers;
}

/** @param {number} seen */
export function sentAfter(seen) {
  return unsettled.filter(({ number }) => number > seen);
}

/** Whatever Python was doing when it crashed is not tried again, but typing is never lost. */
export function keepOnlyTyping() {
  unsettled = unsettled.filter(({ action }) => "before" in action);
}

/** Where a new Python starts from, and the actions that it must be given again. */
export function takeForRestart() {
  const again = unsettled.splice(0).filter(({ action }) => action.do !== "start");
  for (const sent of again) sent.action = { resent: sent.number, ...sent.action };
  return {
    fragment: kept.address,
    draft: kept.draft,
    owner: kept.owner,
    is_return: !isReload,
    again,
  };
}

/** @param {typeof kept} work */
function isPersonal({ owner, address }) {
  return Boolean(owner) || address.endsWith(AT_WORK);
}

/** @returns {HTMLTextAreaElement[]} */
function boxes() {
  return [...document.querySelectorAll("textarea")].filter((box) => box.dataset.action);
}

/**
 * What was in the cards' boxes before a reload, by id, until Python has drawn them again.
 * @type {Record<string, string>}
 */
let unadded = {};

/** @returns {HTMLTextAreaElement[]} */
function addingBoxes() {
  return [...document.querySelectorAll("textarea")].filter((box) => "unadded" in box.dataset);
}

/** Call after drawing. */
export function restoreUnadded() {
  for (const box of Object.keys(unadded).length ? addingBoxes() : []) {
    box.value ||= unadded[box.id] ?? "";
    delete unadded[box.id];
  }
}

// Browsers write this to disk, so it takes no password, no PIN and nothing of a teacher's.
addEventListener("pagehide", () => {
  if (kept.is_teachers) return;
  const left = unsettled
    .filter(({ files, action }) => !files && !("password" in action || "pin" in action))
    .map(({ number, action }) => ({ number, action }));
  // With no draft, the address holds the rows, and this the text as it was typed.
  const typed = (kept.is_refused ? boxes() : []).filter((box) => box.value);
  const texts = typed.map((box) => ({
    number: 0,
    action: { do: box.dataset.action, value: box.value },
  }));
  remember("unsettled", {
    at: readAddress(),
    time: Date.now(),
    kept,
    actions: [...left, ...texts],
    unadded: {
      ...unadded,
      ...Object.fromEntries(addingBoxes().map(({ id, value }) => [id, value])),
    },
  });
});

// Back can bring the whole page out of memory, with somebody's work still on it.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || kept.is_refused || !isPersonal(kept)) return;
  document.documentElement.hidden = true;
  [kept, unsettled] = [
    { ...kept, draft: "", owner: "", is_teachers: false, asks_first: false },
    [],
  ];
  location.reload();
});

addEventListener("beforeunload", (event) => {
  if (kept.asks_first) event.preventDefault();
});

const left = recall("unsettled");
remember("unsettled", null);
const wasPersonal = left && isPersonal(left.kept);
// Some browsers call it a reload when they restore a tab that was closed long ago.
if (wasPersonal && performance.timeOrigin - left.time > RELOAD_MS) isReload = false;
// A reload takes the address as it was at the key press, and the page may have moved on since.
if (left && (isReload || (!wasPersonal && left.actions.length && left.at === readAddress()))) {
  kept = left.kept;
  unadded = { ...left.unadded };
  unsettled = left.actions.map((/** @type {Sent} */ { number, action }) => {
    const control = boxes().find((box) => box.dataset.action === action.do);
    return { number, action, control: control && Object.assign(control, { value: action.value }) };
  });
}
