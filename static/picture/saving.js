// Handing things to the user: a download, a picture as PNG, a link on the clipboard, a printout.

import { draw, easelFor, shownOn } from "./canvas.js";
import { paintLine, paintPoints } from "./paint.js";

/** @typedef {import("./paint.js").Easel} Easel */
/** @typedef {import("../types.js").Key} Key */

const PNG_WIDTH = 720;
const PNG_DENSITY = 2;
const PNG_MARGIN = 12;
const KEY_SYMBOL = 22;
const KEY_GAP = 16;
const KEY_HEIGHT = 22;
const SQUARE = /** @type {import("../types.js").Shape} */ ([
  [-0.8, -0.8],
  [0.8, -0.8],
  [0.8, 0.8],
  [-0.8, 0.8],
]);
const PRINT_WIDTH = 460;
const PRINT_DENSITY = 3;
const PRINT_STYLE = {
  "--ink": "#1e232b",
  "--muted": "#5a616d",
  "--paper": "#ffffff",
  "--rule": "#c4c1b8",
  "font-size": "16px",
};

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

let hasCopied = false;

/**
 * `navigator.clipboard` is missing on a classroom's plain-HTTP address; this works everywhere.
 * @param {HTMLInputElement} box
 * @returns {boolean} whether it was copied
 */
export function copy(box) {
  const pressed = /** @type {HTMLElement?} */ (document.activeElement);
  box.focus();
  box.select();
  const isCopied = document.execCommand("copy");
  if (box.tabIndex < 0) pressed?.focus(); // that box is out of sight
  hasCopied ||= isCopied;
  return isCopied;
}

/** So that the next person at this computer cannot paste what this page has copied. */
export function uncopy() {
  if (!hasCopied) return;
  const overwrite = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", " ");
    event.preventDefault();
  };
  document.addEventListener("copy", overwrite);
  hasCopied = !document.execCommand("copy");
  document.removeEventListener("copy", overwrite);
}

/**
 * The picture drawn afresh, large, with its legend underneath.
 * @param {HTMLCanvasElement} canvas
 * @param {string} name
 */
export function savePicture(canvas, name) {
  const picture = shownOn(canvas)?.picture;
  if (!picture) return;
  const plot = document.createElement("canvas");
  withRootStyle({ "font-size": "16px" }, () => draw(plot, picture, PNG_WIDTH, PNG_DENSITY));
  const sheet = document.createElement("canvas");
  const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d"));
  const rows = legendRows(easelFor(pen, Number, Number), picture.legend);
  const plotHeight = plot.height / PNG_DENSITY;
  sheet.width = (PNG_WIDTH + 2 * PNG_MARGIN) * PNG_DENSITY;
  sheet.height = (plotHeight + rows.length * KEY_HEIGHT + 2 * PNG_MARGIN) * PNG_DENSITY;

  const easel = easelFor(pen, Number, Number); // resizing has reset the pen
  pen.fillStyle = easel.colour("paper");
  pen.fillRect(0, 0, sheet.width, sheet.height);
  pen.scale(PNG_DENSITY, PNG_DENSITY);
  pen.translate(PNG_MARGIN, PNG_MARGIN);
  pen.drawImage(plot, 0, 0, PNG_WIDTH, plotHeight);
  rows.forEach(({ keys, width }, row) => {
    const [left, y] = [(PNG_WIDTH - width) / 2, plotHeight + (row + 0.7) * KEY_HEIGHT];
    for (const { key, x } of keys) paintKey(easel, key, left + x, y);
  });
  // `toBlob` waits for the page to be idle, for which Chromium may allow seven seconds.
  const png = atob(sheet.toDataURL().split(",")[1]);
  const bytes = Uint8Array.from(png, (byte) => byte.charCodeAt(0));
  download(new Blob([bytes], { type: "image/png" }), `${name}.png`);
}

/**
 * The keys, side by side for as long as they fit.
 * @param {Easel} easel
 * @param {Key[]} legend
 */
function legendRows({ pen, font }, legend) {
  pen.font = `12px ${font}`;
  /** @type {{keys: {key: Key, x: number}[], width: number}[]} */
  const rows = [];
  for (const key of legend) {
    const width = Math.min(KEY_SYMBOL + pen.measureText(key.text).width, PNG_WIDTH);
    const row = rows.at(-1);
    if (row && row.width + KEY_GAP + width <= PNG_WIDTH) {
      row.keys.push({ key, x: row.width + KEY_GAP });
      row.width += KEY_GAP + width;
    } else rows.push({ keys: [{ key, x: 0 }], width });
  }
  return rows;
}

/**
 * @param {Easel} easel
 * @param {Key} key
 * @param {number} x
 * @param {number} y
 */
function paintKey(easel, { text, kind, ink, shape }, x, y) {
  const { pen } = easel;
  pen.save();
  if (kind === "line" || kind === "dashed") {
    const style = { width: 2, opacity: 1, dashed: kind === "dashed", arrow: false };
    paintLine(easel, { type: "line", x: [x, x + 16], y: [y, y], ink, ...style });
  } else {
    const style = { radius: 6, opacity: 1, hollow: kind === "ring" || kind === "hollow" };
    const corners = kind === "hollow" && !shape.length ? SQUARE : shape;
    paintPoints(easel, { type: "points", x: [x + 8], y: [y], ink, shape: corners, ...style });
  }
  pen.restore();
  pen.font = `12px ${easel.font}`;
  pen.fillStyle = easel.colour("ink");
  pen.fillText(text, x + KEY_SYMBOL, y, PNG_WIDTH - KEY_SYMBOL);
}

// A text box prints only what is scrolled into view, and a canvas in the screen's theme and
// density, so print.css shows copies in their place.
addEventListener("beforeprint", () => {
  removePrintCopies();
  for (const box of document.querySelectorAll("textarea")) {
    const text = Object.assign(document.createElement("div"), { className: "for-print" });
    text.textContent = box.value;
    box.after(text);
  }
  withRootStyle(PRINT_STYLE, () => {
    for (const canvas of document.querySelectorAll("canvas")) {
      const picture = shownOn(canvas)?.picture;
      if (!picture) continue;
      const sharp = Object.assign(document.createElement("canvas"), { className: "for-print" });
      draw(sharp, picture, PRINT_WIDTH, PRINT_DENSITY);
      canvas.parentElement?.append(sharp);
    }
  });
});
addEventListener("afterprint", removePrintCopies);

function removePrintCopies() {
  for (const element of document.querySelectorAll(".for-print")) element.remove();
}

/**
 * Pictures take their inks and their text size from the root element.
 * @param {Record<string, string>} style
 * @param {() => unknown} paint
 */
function withRootStyle(style, paint) {
  const root = document.documentElement.style;
  for (const [name, value] of Object.entries(style)) root.setProperty(name, value);
  paint();
  for (const name of Object.keys(style)) root.removeProperty(name);
}
