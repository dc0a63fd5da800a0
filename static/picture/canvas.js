// Fits a picture to its canvas, at the screen's density and in the page's theme.

import { paintLayers } from "./paint.js";

/** @typedef {import("../types.js").Picture} Picture */
/** @typedef {{left: number, top: number, width: number, height: number}} Plot */
/** @typedef {{picture: Picture, width: number, zoom: number, plot: Plot}} Shown */

const RIGHT_MARGIN = 12;
const USUAL_TICK = 20;
/** The PNG button's, at the end of the line that the label across stands on. */
const BUTTON_WIDTH = 48;

/** @type {Map<HTMLCanvasElement, Shown>} */
const shown = new Map();

const resizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const canvas = /** @type {HTMLCanvasElement} */ (target);
    const old = shown.get(canvas);
    if (!old || !canvas.isConnected) {
      shown.delete(canvas);
      resizes.unobserve(canvas);
    } else if (Math.abs(contentRect.width - old.width) > 0.01) {
      // Painting changes the height, which an observer may not do while it is being told.
      old.width = contentRect.width;
      requestAnimationFrame(() => repaint(canvas));
    }
  }
});

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Picture} picture
 */
export function showPicture(canvas, picture) {
  if (!shown.has(canvas)) resizes.observe(canvas);
  const width = shown.get(canvas)?.width || canvas.getBoundingClientRect().width;
  shown.set(canvas, draw(canvas, picture, width, devicePixelRatio));
  const { plot, zoom } = /** @type {Shown} */ (shown.get(canvas));
  // Tooltips are placed by these.
  for (const [name, length] of Object.entries(plot)) {
    canvas.parentElement?.style.setProperty(`--plot-${name}`, `${length * zoom}px`);
  }
  if (!performance.getEntriesByName("first-picture").length) performance.mark("first-picture");
}

/** @param {HTMLCanvasElement} canvas */
function repaint(canvas) {
  const picture = shown.get(canvas)?.picture;
  if (picture) showPicture(canvas, picture);
}

/** After a change of theme, density or text size. */
export function repaintAll() {
  for (const canvas of shown.keys()) repaint(canvas);
}

/** @param {HTMLCanvasElement} canvas */
export function shownOn(canvas) {
  return shown.get(canvas);
}

/**
 * The page's inks and type, for a canvas whose units are given by `x` and `y`.
 * @param {CanvasRenderingContext2D} pen
 * @param {(value: number) => number} x
 * @param {(value: number) => number} y
 * @returns {import("./paint.js").Easel}
 */
export function easelFor(pen, x, y) {
  const style = getComputedStyle(document.documentElement);
  /** @param {string} ink */
  const colour = (ink) => (ink.startsWith("#") ? ink : style.getPropertyValue(`--${ink}`));
  pen.textBaseline = "middle";
  return { pen, x, y, colour, font: style.fontFamily };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Picture} picture
 * @param {number} cssWidth
 * @param {number} density
 * @returns {Shown}
 */
export function draw(canvas, picture, cssWidth, density) {
  const zoom = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.font = `11px ${getComputedStyle(document.documentElement).fontFamily}`;
  const widestTick = Math.max(
    USUAL_TICK,
    ...picture.y.ticks.map(([, words]) => pen.measureText(words).width),
  );
  const extra = Math.ceil(widestTick) - USUAL_TICK;
  const left =
    2 + (picture.y.label ? 20 : 0) + (picture.y.ticks.length ? 8 + USUAL_TICK + extra : 0);
  const bottom = 20 + (picture.x.ticks.length ? 20 : 0); // the label's line, and the PNG button's
  const width = Math.max(cssWidth / zoom - left - (picture.x.ticks.length ? RIGHT_MARGIN : 2), 1);
  const plot = { left, top: 8, width, height: width / picture.aspect };
  // Wide ticks shrink the plot but not the canvas, or the controls below it would move.
  const height = plot.top + (width + extra) / picture.aspect + bottom;

  const scale = zoom * density;
  const size = [cssWidth * density, height * scale].map(Math.round);
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  pen.setTransform(scale, 0, 0, scale, 0, 0);
  const easel = easelFor(
    pen,
    (x) => plot.left + ((x - picture.x.low) / (picture.x.high - picture.x.low)) * plot.width,
    (y) => plot.top + ((picture.y.high - y) / (picture.y.high - picture.y.low)) * plot.height,
  );
  pen.fillStyle = easel.colour("paper");
  pen.fillRect(0, 0, canvas.width / scale, canvas.height / scale);
  paintAxes(easel, picture, plot);
  pen.save();
  pen.beginPath();
  pen.rect(plot.left, plot.top, plot.width, plot.height);
  pen.clip();
  paintLayers(easel, picture);
  pen.restore();
  return { picture, width: cssWidth, zoom, plot };
}

/**
 * @param {import("./paint.js").Easel} easel
 * @param {Picture} picture
 * @param {Plot} plot
 */
function paintAxes({ pen, x, y, colour, font }, picture, { left, top, width, height }) {
  pen.save();
  pen.lineWidth = 1;
  pen.strokeStyle = colour("rule");
  pen.fillStyle = colour("muted");
  pen.font = `11px ${font}`;
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.textAlign = "center";
  let taken = -Infinity;
  for (const [value, words] of picture.x.ticks) {
    pen.moveTo(x(value), top + height);
    pen.lineTo(x(value), top + height + 4);
    // A number slides in from the canvas's edge, and gives way to its neighbour.
    const half = pen.measureText(words).width / 2;
    const middle = Math.min(x(value), left + width + RIGHT_MARGIN - half - 1);
    if (middle - half < taken) continue;
    pen.fillText(words, middle, top + height + 12);
    taken = middle + half + 4;
  }
  pen.textAlign = "right";
  for (const [value, words] of picture.y.ticks) {
    pen.moveTo(left, y(value));
    pen.lineTo(left - 4, y(value));
    pen.fillText(words, left - 7, y(value));
  }
  pen.stroke();
  pen.font = `12px ${font}`;
  pen.fillStyle = colour("ink");
  pen.textAlign = "center";
  const below = picture.x.ticks.length ? 30 : 11;
  const end = left + width + RIGHT_MARGIN - BUTTON_WIDTH;
  const middle = Math.min(
    left + width / 2,
    end - Math.min(pen.measureText(picture.x.label).width, end) / 2,
  );
  pen.fillText(picture.x.label, middle, top + height + below, end);
  pen.rotate(-Math.PI / 2);
  pen.fillText(picture.y.label, -top - height / 2, 9, height + 14);
  pen.restore();
}
