// The Lessons menu. `popover` would do all this, but iPadOS 16 and Firefox 115 lack it.

export function listenToMenu() {
  const menu = /** @type {HTMLElement} */ (document.getElementById("lessons"));
  const button = /** @type {HTMLElement} */ (document.querySelector("[aria-controls=lessons]"));

  /** @param {boolean} isOpen */
  function show(isOpen) {
    if (!isOpen && menu.contains(document.activeElement)) button.focus();
    menu.hidden = !isOpen;
    button.setAttribute("aria-expanded", String(isOpen));
  }

  button.addEventListener("click", () => show(Boolean(menu.hidden)));
  menu.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")) show(false);
  });
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, (event) => {
      const path = event.composedPath();
      if (!(path.includes(menu) || path.includes(button))) show(false);
    });
  }
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") show(false);
  });
}
