// While Play runs, asks Python for a frame each time the screen is about to be drawn.

// With a second frame on order, Python works while the first is being painted.
const FRAMES_ON_ORDER = 2;

/**
 * @param {(seconds: number) => number} askForFrame returns the number of its action
 * @returns {(update: {seen: number, playing?: boolean}) => void}
 */
export function makePlayer(askForFrame) {
  /** @type {number[]} */
  let onOrder = [];
  let frame = 0;
  let last = 0;

  /** @param {number} now */
  function tick(now) {
    frame = requestAnimationFrame(tick);
    if (onOrder.length >= FRAMES_ON_ORDER) return;
    onOrder.push(askForFrame(Math.max(now - last, 0) / 1000));
    last = now;
  }

  return ({ seen, playing }) => {
    onOrder = onOrder.filter((number) => number > seen);
    if (playing && !frame) {
      last = performance.now();
      frame = requestAnimationFrame(tick);
    } else if (playing === false) {
      cancelAnimationFrame(frame);
      [frame, onOrder] = [0, []];
    }
  };
}
