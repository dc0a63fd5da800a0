// Turns away a browser that cannot run Python, before anything large is downloaded. Any browser
// must be able to run this file, so it is no module and keeps to the syntax of 2009.

if (
  !(
    "WebAssembly" in window &&
    "DecompressionStream" in window && // Safari 16.4
    "toSorted" in [] && // Firefox 115
    CSS.supports("color", "color-mix(in srgb, red, blue)") // Chrome 111, the nearest to 112
  )
) {
  document.documentElement.setAttribute("data-state", "error");
  document.documentElement.className = "too-old";
  // biome-ignore lint/complexity/useArrowFunction: not in 2009
  document.addEventListener("DOMContentLoaded", function () {
    // @ts-expect-error both are in index.html
    document.getElementById("failure").appendChild(document.getElementById("too-old").content);
  });
}
