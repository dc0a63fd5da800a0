// Projector mode, and repainting when the theme or the screen changes.

import { recall, remember } from "../keeping/address.js";
import { repaintAll } from "../picture/canvas.js";

export function followAppearance() {
  const button = /** @type {HTMLElement} */ (document.getElementById("projector"));
  /** @param {boolean} isOn */
  function project(isOn) {
    document.documentElement.classList.toggle("projector", isOn);
    button.setAttribute("aria-pressed", String(isOn));
    remember("projector", isOn);
    repaintAll();
  }
  button.addEventListener("click", () => project(button.getAttribute("aria-pressed") !== "true"));
  if (recall("projector")) project(true);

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
