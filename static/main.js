// Joins the page to the lab: numbers each action, and says when the newest has been drawn.

import {
  leaveAddress,
  readAddress,
  recall,
  remember,
  tieDraftToAddress,
  writeAddress,
} from "./address.js";
import { followAppearance } from "./appearance.js";
import { startWorker } from "./bridge.js";
import { unanswered } from "./dom.js";
import { boxFor, drawUpdate } from "./drawing.js";
import { listenToControls } from "./events.js";
import { showTypedCard } from "./following.js";
import { workOffline } from "./offline.js";
import { makePlayer } from "./player.js";
import { listenToPointer } from "./pointer.js";
import { download } from "./saving.js";

/** @typedef {import("./types.js").Action} Action */

const state = document.documentElement.dataset;
const failurePlace = /** @type {HTMLElement} */ (document.getElementById("failure"));
const loadingBar = /** @type {HTMLProgressElement} */ (document.getElementById("loading"));

/** @type {ReturnType<typeof startWorker>} */
let send;
let count = 0;
let isUp = false;
/** What Python has not yet drawn and saved. @type {{number: number, action: Action, control?: Element, files?: File[]}[]} */
let pending = [];
/** The address as it last stood with nothing pending. */
let settledAddress = readAddress();
/** Python's last word on how things stand. @type {{seen: number, state: string} | null} */
let outcome = null;

const player = makePlayer((seconds) => {
  send(++count, { do: "tick", seconds });
  return count;
}, receive);

/**
 * @param {Action} action
 * @param {Element} [control]
 * @param {File[]} [files]
 */
function act(action, control, files) {
  pending.push({ number: ++count, action, control, files });
  if (control) unanswered.add(control);
  if (isUp) state.state = "working";
  else if (control) writeAddress(""); // the link no longer matches what is in the box
  send(count, action, files);
}

/** @param {import("./types.js").Update} update */
function receive(update) {
  isUp = true;
  const unseen = pending.filter(({ number }) => number > update.seen);
  unanswered.clear();
  for (const { control } of unseen) if (control) unanswered.add(control);
  const hasLeft = unseen.some(({ action }) => action.do === "open_address");
  if (update.address !== undefined && !hasLeft) writeAddress(update.address);
  if (update.address !== undefined && update.draft !== undefined) settledAddress = update.address;
  if (update.draft !== undefined) remember("draft", update.draft);
  if (update.draft !== undefined && !hasLeft) tieDraftToAddress(update.draft);
  if (update.state) outcome = { seen: update.seen, state: update.state };
  drawUpdate(update, settle);
}

function settle() {
  if (!outcome) return;
  const { seen, state: reached } = outcome;
  outcome = null;
  pending = pending.filter(({ number }) => number > seen);
  if (state.state === "loading") workOffline();
  if (!pending.length) showTypedCard();
  state.state = pending.length ? "working" : reached;
}

/**
 * @param {string} kind the id of its message's template
 * @param {string} detail
 */
function showFailure(kind, detail) {
  player.stop();
  // Whatever the lab was doing when it crashed is not tried again, but typing is never lost.
  if (isUp) pending = typing();
  isUp = false;
  outcome = null;
  state.state = "error";
  document.querySelector("dialog")?.close();
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById(kind));
  failurePlace.replaceChildren(template.content.cloneNode(true));
  failurePlace.querySelector("small")?.append(detail);
  failurePlace.querySelector("button")?.addEventListener("click", () => start(true));
  failurePlace.scrollIntoView({ block: "nearest" });
}

/** The newest pending text of each box. */
function typing() {
  const typed = pending.filter(({ action }) => action.do.startsWith("type_"));
  return [...new Map(typed.map((entry) => [entry.action.do, entry])).values()];
}

/** @param {boolean} reloaded */
function start(reloaded) {
  const again = pending.filter(({ action }) => action.do !== "start");
  pending = [];
  state.state = "loading";
  failurePlace.replaceChildren();
  send = startWorker({
    update: player.take,
    loading: (fraction) => loadingBar.setAttribute("value", String(fraction)),
    download,
    failure: showFailure,
  });
  act({ do: "start", fragment: settledAddress, draft: recall("draft") ?? "", reloaded });
  for (const { action, control, files } of again) act(action, control, files);
}

/** The example and the lessons were drawn when the site was built, so they need not wait. */
async function showFirstPicture() {
  const fragment = settledAddress;
  const name = fragment ? fragment.match(/^lesson=([\w-]+)$/)?.[1] : "example";
  if (!name || (!fragment && recall("draft"))) return;
  const response = await fetch(new URL(`../lessons/${name}.view.json`, import.meta.url));
  const update = await response.json();
  if (!isUp && fragment === settledAddress) drawUpdate(update, settle);
}

/** Text typed just before a reload, which had not reached a draft. */
function resumeTyping() {
  const left = recall("typing");
  remember("typing", null);
  if (!left?.actions.length || !["", left.address].includes(settledAddress)) return;
  settledAddress = left.address;
  for (const action of left.actions) {
    const control = Object.assign(boxFor(action.do), { value: action.value });
    pending.push({ number: 0, action, control });
  }
}

addEventListener("pagehide", () => {
  remember("typing", { address: settledAddress, actions: typing().map(({ action }) => action) });
});
addEventListener("hashchange", ({ newURL }) => {
  leaveAddress();
  for (const scroller of document.querySelectorAll("html, .column")) scroller.scrollTop = 0;
  settledAddress = new URL(newURL).hash.slice(1);
  act({ do: "open_address", fragment: settledAddress, draft: history.state ?? "" });
  if (!isUp && !typing().length) showFirstPicture().catch(console.info);
});

const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
resumeTyping();
start(navigation?.type === "reload");
showFirstPicture().catch(console.info);
followAppearance();
listenToControls(act);
listenToPointer(act, (action) => isUp && send(0, action));
