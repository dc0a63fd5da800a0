// Paints a picture's layers. Lengths are in CSS pixels at the normal text size.

/** @typedef {import("../types.js").Picture} Picture */

/**
 * @typedef {object} Easel
 * @property {CanvasRenderingContext2D} pen
 * @property {(value: number) => number} x
 * @property {(value: number) => number} y
 * @property {(ink: string) => string} colour
 * @property {string} font
 */

const CROWD = 30;
const MOST_STAMPS = 200;

/** @type {Map<string, ImageBitmap>} */
const stamps = new Map();
/** @type {{rgba: string, cells: OffscreenCanvas} | undefined} */
let lastShading;

/**
 * @param {Easel} easel
 * @param {Picture} picture
 */
export function paintLayers(easel, picture) {
  for (const layer of picture.layers) {
    easel.pen.save();
    if (layer.type === "shading") paintShading(easel, layer, picture);
    else if (layer.type === "line") paintLine(easel, layer);
    else if (layer.type === "points" && layer.x.length > CROWD) stampPoints(easel, layer);
    else if (layer.type === "points") paintPoints(easel, layer);
    else if (layer.type === "box") paintBox(easel, layer);
    else paintWords(easel, layer, picture);
    easel.pen.restore();
  }
}

/**
 * @param {Easel} easel
 * @param {import("../types.js").Shading} shading
 * @param {Picture} picture
 */
function paintShading({ pen, x, y }, { columns, rows, rgba }, picture) {
  if (rgba !== lastShading?.rgba) {
    const bytes = atob(rgba);
    const image = new ImageData(columns, rows);
    const { data } = image;
    for (let i = 0; i < bytes.length; i++) data[i] = bytes.charCodeAt(i);
    const cells = new OffscreenCanvas(columns, rows);
    cells.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
    lastShading = { rgba, cells };
  }
  const { cells } = lastShading;
  const [left, top] = [x(picture.x.low), y(picture.y.high)];
  pen.drawImage(cells, left, top, x(picture.x.high) - left, y(picture.y.low) - top);
}

/**
 * @param {Easel} easel
 * @param {import("../types.js").Line} line
 */
export function paintLine({ pen, x, y, colour }, line) {
  pen.globalAlpha = line.opacity;
  pen.strokeStyle = pen.fillStyle = colour(line.ink);
  pen.lineWidth = line.width;
  pen.lineJoin = "round";
  pen.setLineDash(line.dashed ? [4, 4] : []);
  pen.beginPath();
  /** @type {number[][]} */
  let stroke = [];
  line.x.forEach((across, i) => {
    const up = line.y[i];
    if (across === null || up === null) stroke = [];
    else if (stroke.push([x(across), y(up)]) === 1) pen.moveTo(x(across), y(up));
    else pen.lineTo(x(across), y(up));
  });
  pen.stroke();
  if (!line.arrow || stroke.length < 2) return;
  const [[fromX, fromY], [tipX, tipY]] = stroke.slice(-2);
  const size = 5 + 2 * line.width;
  pen.translate(tipX, tipY);
  pen.rotate(Math.atan2(tipY - fromY, tipX - fromX));
  pen.fill(new Path2D(`M3 0L${-size} ${size / 2}V${-size / 2}Z`));
}

/**
 * @param {Easel} easel
 * @param {import("../types.js").Points} points
 */
export function paintPoints({ pen, x, y, colour }, points) {
  const { radius, shape, hollow } = points;
  // An outline parts markers that overlap; small ones would be all outline.
  const isOutlined = hollow || (radius >= 5 && shape.length > 0);
  pen.globalAlpha = points.opacity;
  pen.fillStyle = colour(points.ink);
  pen.strokeStyle = colour(hollow ? points.ink : "paper");
  pen.lineWidth = hollow ? Math.min(1.6, radius / 3) : 1;
  points.x.forEach((across, i) => {
    const [left, top] = [x(across), y(points.y[i])];
    pen.beginPath();
    if (!shape.length) pen.arc(left, top, radius, 0, 2 * Math.PI);
    for (const [dx, dy] of shape) pen.lineTo(left + dx * radius, top - dy * radius);
    pen.closePath();
    if (!hollow) pen.fill();
    if (isOutlined) pen.stroke();
  });
}

/**
 * Paints one marker and copies it to the nearest pixel of each place, in half the time.
 * @param {Easel} easel
 * @param {import("../types.js").Points} points
 */
function stampPoints(easel, points) {
  const { pen, x, y, colour } = easel;
  const scale = pen.getTransform().a;
  const half = Math.ceil((points.radius * 1.3 + 1) * scale);
  const marker = { ...points, x: [0], y: [0], opacity: 1 };
  const key = JSON.stringify([marker, scale, colour(points.ink), colour("paper")]);
  let stamp = stamps.get(key);
  if (!stamp) {
    const sheet = new OffscreenCanvas(2 * half, 2 * half);
    const own = /** @type {any} */ (sheet.getContext("2d"));
    own.setTransform(scale, 0, 0, scale, half, half);
    paintPoints({ ...easel, pen: own, x: Number, y: Number }, marker);
    if (stamps.size > MOST_STAMPS) stamps.clear();
    stamp = sheet.transferToImageBitmap();
    stamps.set(key, stamp);
  }
  pen.resetTransform();
  pen.globalAlpha = points.opacity;
  pen.imageSmoothingEnabled = false;
  for (let i = 0; i < points.x.length; i++) {
    const [left, top] = [x(points.x[i]) * scale, y(points.y[i]) * scale];
    pen.drawImage(stamp, Math.round(left) - half, Math.round(top) - half);
  }
}

/**
 * @param {Easel} easel
 * @param {import("../types.js").Box} box
 */
function paintBox({ pen, x, y, colour }, { left, bottom, right, top, ink, opacity }) {
  pen.globalAlpha = opacity;
  pen.fillStyle = colour(ink);
  pen.fillRect(x(left), y(top), x(right) - x(left), y(bottom) - y(top));
}

/**
 * @param {Easel} easel
 * @param {import("../types.js").Words} words
 * @param {Picture} picture
 */
function paintWords({ pen, x, y, colour, font }, words, picture) {
  let [left, top] = [x(words.x) + words.dx, y(words.y) - words.dy];
  pen.font = `${words.bold ? 600 : 400} 12px ${font}`;
  pen.textAlign = words.align;
  if (words.align === "center" && words.ink !== "paper") {
    // Python can only estimate the letters' widths, and a small phone's plot is narrower still.
    const half = pen.measureText(words.text).width / 2 + 2;
    left = Math.min(Math.max(left, x(picture.x.low) + half), x(picture.x.high) - half);
  }
  if (words.ink !== "paper") {
    // A halo keeps words readable over lines and shading.
    pen.strokeStyle = colour("paper");
    pen.lineWidth = 3;
    pen.lineJoin = "round";
    pen.globalAlpha = 0.75;
    pen.strokeText(words.text, left, top);
    pen.globalAlpha = 1;
  }
  pen.fillStyle = colour(words.ink);
  pen.fillText(words.text, left, top);
}
