// The Code panel's two elements. dom.js loads this file when Python first draws one of them.

import { makeEditor } from "./editor.js";
import { openSandbox } from "./sandbox.js";

/**
 * Started while the student types, so that Run need not wait for Python. It has run nothing.
 * @type {ReturnType<typeof openSandbox> | undefined}
 */
let spare;

function dropSpare() {
  spare?.close();
  spare = undefined;
}

/** To dom.js and events.js, it is a text box. */
class CodeEditor extends HTMLElement {
  static observedAttributes = ["label", "faulty-line"];
  #editor = makeEditor(this);

  connectedCallback() {
    // A value that was given before this class arrived hides the accessors below.
    const early = this.value;
    Reflect.deleteProperty(this, "value");
    this.value = early;
    this.attributeChangedCallback();
    this.addEventListener("focusin", () => (spare ??= openSandbox()));
  }

  disconnectedCallback() {
    this.#editor.destroy();
    dropSpare();
  }

  attributeChangedCallback() {
    this.#editor.describe(
      this.getAttribute("label") ?? "",
      Number(this.getAttribute("faulty-line")),
    );
  }

  get value() {
    return this.#editor.read();
  }

  set value(text) {
    this.#editor.write(text);
  }
}

/** Does its job for as long as it is on the page. Taking it away is how a run is stopped. */
class CodeRunner extends HTMLElement {
  value = "";
  /** @type {typeof spare} */
  #sandbox;

  async connectedCallback() {
    [this.#sandbox, spare] = [spare ?? openSandbox(), undefined];
    this.value = await this.#sandbox.run(this.getAttribute("job") ?? "");
    this.#sandbox.close();
    this.dispatchEvent(new Event("input", { bubbles: true }));
  }

  disconnectedCallback() {
    this.#sandbox?.close();
    // Chromium lets a busy worker run on for two seconds, unless its whole process can go.
    if (!this.value) dropSpare();
  }
}

customElements.define("code-editor", CodeEditor);
customElements.define("code-runner", CodeRunner);
