// While Play runs, asks Python for a frame each time the screen is about to be drawn.

/** @typedef {import("./types.js").Update} Update */

// With more frames on order, Python works while the first is being painted.
const FRAMES_ON_ORDER = 3;

/**
 * Python's frames arrive unevenly, so in Play they are handed on one for each of the screen's.
 * @param {(seconds: number) => number} askForFrame returns the number of its action
 * @param {(update: Update) => void} show
 */
export function makePlayer(askForFrame, show) {
  /** @type {number[]} */
  let onOrder = [];
  /** @type {Update[]} */
  const arrived = [];
  let frame = 0;
  let last = 0;

  /** @param {number} now */
  function tick(now) {
    frame = requestAnimationFrame(tick);
    const due = arrived.splice(0, arrived.findIndex(({ state }) => state) + 1 || arrived.length);
    onOrder = onOrder.filter((number) => due.every(({ seen }) => number > seen));
    if (onOrder.length < FRAMES_ON_ORDER) {
      onOrder.push(askForFrame(Math.max(now - last, 0) / 1000));
      last = now;
    }
    due.forEach(show);
  }

  function stop() {
    cancelAnimationFrame(frame);
    [frame, onOrder] = [0, []];
    arrived.splice(0).forEach(show);
  }

  /** @param {Update} update */
  function take(update) {
    arrived.push(update);
    if (update.playing && !frame) {
      last = performance.now();
      frame = requestAnimationFrame(tick);
    } else if (update.playing === false || !frame) stop();
  }

  return { take, stop };
}
