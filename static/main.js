// Joins the page to the lab: numbers each action, and says when the newest has been drawn.

import { startWorker } from "./bridge.js";
import { followAppearance } from "./controls/appearance.js";
import { listenToControls } from "./controls/events.js";
import { showTypedCard } from "./controls/following.js";
import { listenToMenu } from "./controls/menu.js";
import { unanswered } from "./dom.js";
import { drawUpdate } from "./drawing.js";
import { answerParent, listenToParent, shownAlone, startsAsleep } from "./framing.js";
import { leaveAddress, tieDraftToAddress, tiedDraft, writeAddress } from "./keeping/address.js";
import {
  isTeachers,
  keepOnlyTyping,
  note,
  sentAfter,
  settleUpTo,
  takeForRestart,
} from "./keeping/unsettled.js";
import { languageChoice, showLanguage, translated } from "./language.js";
import { workOffline } from "./offline.js";
import { repaintAll } from "./picture/canvas.js";
import { listenToPointer } from "./picture/pointer.js";
import { download } from "./picture/saving.js";
import { makePlayer } from "./player.js";

/** @typedef {import("./types.js").Action} Action */

const state = document.documentElement.dataset;
const failurePlace = /** @type {HTMLElement} */ (document.getElementById("failure"));
const loadingBar = /** @type {HTMLProgressElement} */ (document.getElementById("loading"));
/** Each message itself is shown, and not a copy, so that it follows the language. */
const failures = Object.fromEntries(
  [...document.querySelectorAll("template")].map(({ id, content }) => [id, [...content.children]]),
);

/** @type {ReturnType<typeof startWorker>} */
let send;
// Numbers go on rising across reloads, so a draft can say which actions it has taken in.
let count = Date.now();
let newest = 0;
let isUp = false;
let isMidway = false;
let crashes = 0;
/** Firefox asks the user, so it waits until there is a draft to keep. */
let hasAskedToPersist = false;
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
  wake();
  newest = ++count;
  isMidway = action.is_final === false;
  note({ number: newest, action, control, files });
  if (control) unanswered.add(control);
  if (isUp) state.state = "working";
  send(newest, action, files);
}

/** @param {import("./types.js").Update} update */
function receive(update) {
  isUp = true;
  answerParent(update.answers ?? {});
  const unseen = sentAfter(update.seen);
  unanswered.clear();
  for (const { control } of unseen) if (control) unanswered.add(control);
  const since = update.kept ? sentAfter(update.kept.seen) : unseen;
  const hasLeft = since.some(({ action }) => action.do === "open_address");
  if (update.address !== undefined && !hasLeft) writeAddress(update.address, isMidway);
  if (update.kept) state.opening = "";
  if (update.kept) settleUpTo(update.kept);
  if (update.kept && !hasLeft) tieDraftToAddress(update.kept.draft);
  if (update.kept?.draft && !hasAskedToPersist) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(console.info);
  }
  if (update.state) outcome = { seen: update.seen, state: update.state };
  draw(update);
}

/** @param {import("./types.js").Update} update */
function draw(update) {
  const { language } = update;
  if (language) showLanguage(language.code, language.is_fixed, language.page);
  if (update.layout !== undefined) state.layout = update.layout;
  if (update.editor !== undefined) state.editor = update.editor;
  if (update.alone !== undefined) showAlone(update.alone);
  drawUpdate(update, () => translated().then(settle));
}

/** @param {string} arrangement */
function showAlone(arrangement) {
  if ((state.alone ?? "") === arrangement) return;
  if (arrangement) state.alone = arrangement;
  else delete state.alone;
  scrollTo(0, 0);
  repaintAll();
}

function wake() {
  if (state.asleep === undefined) return;
  delete state.asleep;
  const { opening } = state;
  start();
  state.opening = opening; // a picture that is there already stays in view
}

function settle() {
  if (!outcome) return;
  const isNewest = outcome.seen >= newest;
  if (state.state === "loading") workOffline();
  if (isNewest) showTypedCard();
  state.state = isNewest ? outcome.state : "working";
  [outcome, crashes] = [null, 0];
}

/**
 * @param {string} kind the id of its message's template
 * @param {string} detail
 */
function showFailure(kind, detail) {
  player.stop();
  if (isUp) {
    keepOnlyTyping();
    crashes++;
  }
  isUp = false;
  outcome = null;
  state.state = "error";
  document.querySelector("dialog")?.close();
  failurePlace.replaceChildren(...failures[kind]);
  failurePlace.querySelector("small")?.replaceChildren(detail);
  failurePlace.querySelector("button")?.addEventListener("click", start);
  failurePlace.scrollIntoView({ block: "nearest" });
  offerReloadIfOutdated();
}

/** An update of the site removes the files that this tab would ask for. */
async function offerReloadIfOutdated() {
  const answer = await fetch(import.meta.url, { cache: "no-store" }).catch(() => {});
  if (answer?.status !== 404) return;
  document.querySelector("dialog")?.close();
  failurePlace.replaceChildren(...failures.outdated);
  failurePlace.querySelector("button")?.addEventListener("click", () => location.reload());
  failurePlace.scrollIntoView({ block: "nearest" });
}

function start() {
  const { again, ...opening } = takeForRestart();
  state.state = "loading";
  failurePlace.replaceChildren();
  sayWhatOpens(opening.fragment, opening.draft);
  showLoaded(0);
  send = startWorker({
    update: player.take,
    loading: showLoaded,
    download,
    failure: showFailure,
    missing: offerReloadIfOutdated,
  });
  act(languageChoice());
  act({ do: "start", ...opening, is_stopped: crashes > 1, may_forget: isInSafarisFrame() });
  for (const { action, control, files } of again) act(action, control, files);
  if (!opening.draft && !again.length) showFirstPicture(opening.fragment).catch(console.info);
}

/**
 * @param {string} fragment
 * @param {string} draft
 */
function sayWhatOpens(fragment, draft) {
  state.opening = draft ? "draft" : fragment ? "link" : "";
}

/** @param {number} fraction */
function showLoaded(fraction) {
  loadingBar.value = fraction;
  const percent = fraction.toLocaleString(document.documentElement.lang, { style: "percent" });
  document.getElementById("loaded")?.replaceChildren(percent);
}

/** There, a frame from another site has storage only until the browser is closed. */
function isInSafarisFrame() {
  const [parent] = location.ancestorOrigins ?? [];
  return navigator.vendor.startsWith("Apple") && Boolean(parent) && parent !== location.origin;
}

/**
 * The example and the lessons were drawn when the site was built, so they need not wait.
 * @param {string} fragment
 */
async function showFirstPicture(fragment) {
  const name = fragment
    ? fragment.match(/^lesson=([\w%-]+)(&show=(picture|try))?$/)?.[1]
    : "example";
  if (!name) return;
  const language = languageChoice().value;
  const file = language === "en" ? name : `${name}.${language}`;
  const response = await fetch(new URL(`../lessons/${file}.view.json`, import.meta.url));
  const update = await response.json();
  if (!isUp && fragment === location.hash.slice(1) && language === languageChoice().value) {
    state.opening = "";
    draw(update);
  }
}

function openAddress() {
  leaveAddress();
  for (const scroller of document.querySelectorAll("html, .column")) scroller.scrollTop = 0;
  const [fragment, draft] = [location.hash.slice(1), tiedDraft()];
  act({ do: "open_address", fragment, draft });
  if (!isUp) sayWhatOpens(fragment, draft);
  if (!isUp && !draft) showFirstPicture(fragment).catch(console.info);
}

if (!document.documentElement.matches(".too-old")) {
  if (shownAlone) showAlone(["picture", "try"].includes(shownAlone) ? shownAlone : "panel");
  if (startsAsleep) {
    Object.assign(state, { asleep: "", opening: "link" });
    showFirstPicture(location.hash.slice(1)).catch(console.info);
    for (const type of ["pointerup", "keydown"]) addEventListener(type, wake);
  } else start();
  listenToParent((action) => send(++count, action));
  addEventListener("popstate", openAddress); // two pieces of work may have the same, empty, address
  addEventListener("missing-file", offerReloadIfOutdated);
  document.getElementById("language")?.addEventListener("change", () => act(languageChoice()));
  addEventListener("focus", () => isTeachers() && act({ do: "refresh" }));
  followAppearance();
  listenToMenu();
  listenToControls(act);
  listenToPointer(act, (action) => isUp && send(0, action));
}
