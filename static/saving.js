// Handing things to the user: a download, a picture as PNG, a link on the clipboard.

import { draw, easelFor, shownOn } from "./canvas.js";
import { paintLine, paintPoints } from "./paint.js";

const PNG_WIDTH = 720;
const PNG_DENSITY = 2;
const KEY_WIDTH = 170;
const KEY_HEIGHT = 22;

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

/**
 * `navigator.clipboard` is missing on a classroom's plain-HTTP address; this works everywhere.
 * @param {HTMLInputElement} box
 * @returns {boolean} whether it was copied
 */
export function copy(box) {
  box.focus();
  box.select();
  return document.execCommand("copy");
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
  draw(plot, picture, PNG_WIDTH, PNG_DENSITY);
  const perRow = Math.floor(PNG_WIDTH / KEY_WIDTH);
  const legendHeight = (Math.ceil(picture.legend.length / perRow) + 0.5) * KEY_HEIGHT;
  const sheet = document.createElement("canvas");
  [sheet.width, sheet.height] = [plot.width, plot.height + legendHeight * PNG_DENSITY];
  const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d"));
  const easel = easelFor(pen, Number, Number);
  pen.fillStyle = easel.colour("paper");
  pen.fillRect(0, 0, sheet.width, sheet.height);
  pen.drawImage(plot, 0, 0);
  pen.scale(PNG_DENSITY, PNG_DENSITY);
  picture.legend.forEach((key, place) => {
    const top = plot.height / PNG_DENSITY + (Math.floor(place / perRow) + 0.7) * KEY_HEIGHT;
    paintKey(easel, key, 30 + (place % perRow) * KEY_WIDTH, top);
  });
  sheet.toBlob((png) => png && download(png, `${name}.png`));
}

/**
 * @param {import("./paint.js").Easel} easel
 * @param {import("./types.js").Key} key
 * @param {number} x
 * @param {number} y
 */
function paintKey(easel, { text, kind, ink, shape }, x, y) {
  const { pen } = easel;
  pen.save();
  if (kind === "line" || kind === "dashed") {
    const style = { width: 2, opacity: 1, dashed: kind === "dashed", arrow: false };
    paintLine(easel, { type: "line", x: [x - 8, x + 8], y: [y, y], ink, ...style });
  } else {
    const style = { radius: 6, opacity: 1, hollow: kind === "ring" || kind === "hollow" };
    paintPoints(easel, { type: "points", x: [x], y: [y], ink, shape, ...style });
  }
  pen.restore();
  pen.font = `12px ${easel.font}`;
  pen.fillStyle = easel.colour("ink");
  pen.fillText(text, x + 14, y, KEY_WIDTH - 28);
}
