// Forwards pointing, dragging and the arrow keys on the main picture, in the picture's units.

import { shownOn } from "./canvas.js";

const MOUSE_REACH = 14;
const FINGER_REACH = 24;
const DRAG_THRESHOLD = 4;

/** @type {Record<string, import("../types.js").Action>} */
const KEYS = {
  ArrowRight: { do: "browse", by: 1 },
  ArrowDown: { do: "browse", by: 1 },
  ArrowLeft: { do: "browse", by: -1 },
  ArrowUp: { do: "browse", by: -1 },
  Escape: { do: "leave" },
};

/**
 * @param {(action: import("../types.js").Action) => void} act changes the experiment
 * @param {(action: import("../types.js").Action) => void} look only moves the tooltip
 */
export function listenToPointer(act, look) {
  /** @type {PointerEvent | null} */
  let press = null;
  let isDragging = false;

  on("pointerdown", (event, canvas) => {
    press = event;
    canvas.setPointerCapture(event.pointerId);
    look({ do: "hover", ...place(event, canvas) });
  });
  on("pointermove", (event, canvas) => {
    if (!press || canvas.dataset.pointer !== "drag") {
      return look({ do: "hover", ...place(event, canvas) });
    }
    if (!isDragging && Math.hypot(event.x - press.x, event.y - press.y) > DRAG_THRESHOLD) {
      isDragging = true;
      act({ do: "grab", ...place(press, canvas) });
    }
    const { x, y } = place(event, canvas);
    if (isDragging) act({ do: "drag", x, y });
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    on(type, (event, canvas) => {
      if (isDragging) act({ do: "release" });
      else if (press && type === "pointerup") act({ do: "click", ...place(event, canvas) });
      [press, isDragging] = [null, false];
    });
  }
  // A finger leaves as soon as it lifts, and its tooltip should stay.
  on("pointerout", (event) => event.pointerType === "mouse" && look({ do: "leave" }));
  on("focusout", () => look({ do: "leave" }));
  on("keydown", (event) => {
    if (event.key === "Enter") act({ do: "select" });
    if (!(event.key in KEYS)) return;
    event.preventDefault();
    look(KEYS[event.key]);
  });
}

/**
 * @template {keyof DocumentEventMap} Type
 * @param {Type} type
 * @param {(event: DocumentEventMap[Type], canvas: HTMLCanvasElement) => unknown} listener
 */
function on(type, listener) {
  document.addEventListener(type, (event) => {
    const { target } = event;
    if (target instanceof HTMLCanvasElement && target.dataset.pointer) listener(event, target);
  });
}

/**
 * @param {PointerEvent} event
 * @param {HTMLCanvasElement} canvas
 */
function place(event, canvas) {
  const { picture, plot, zoom } = /** @type {import("./canvas.js").Shown} */ (shownOn(canvas));
  const box = canvas.getBoundingClientRect();
  const within = (/** @type {number} */ share) => Math.min(Math.max(share, 0), 1);
  const across = within(((event.clientX - box.left) / zoom - plot.left) / plot.width);
  const down = within(((event.clientY - box.top) / zoom - plot.top) / plot.height);
  return {
    x: picture.x.low + across * (picture.x.high - picture.x.low),
    y: picture.y.high - down * (picture.y.high - picture.y.low),
    reach: (event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH) / plot.height,
  };
}
