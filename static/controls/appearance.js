// Repainting when the theme or the screen changes.

import { repaintAll } from "../picture/canvas.js";

export function followAppearance() {
  for (const query of ["(prefers-color-scheme: dark)", "print"]) {
    matchMedia(query).addEventListener("change", repaintAll);
  }
  followDensity();
}

function followDensity() {
  const changed = () => {
    repaintAll();
    followDensity();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, {
    once: true,
  });
}
