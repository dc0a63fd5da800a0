// CodeMirror, in a shadow root: only there does it style itself in a way that the page's
// Content-Security-Policy allows. The build points these imports at the site's own copies.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Compartment, EditorState } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";

const LOOKS = [
  EditorView.theme({
    "&": { maxHeight: "var(--code-height)", fontSize: "var(--code-size)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5" },
    ".cm-content": { caretColor: "var(--ink)", minHeight: "10rem" },
    ".cm-gutters": { background: "var(--wash)", color: "var(--muted)", border: "none" },
    ".faulty": { background: "var(--error-wash)", boxShadow: "inset 3px 0 var(--error)" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, color: "var(--accent)" },
      { tag: [tags.comment, tags.string], color: "var(--muted)", fontStyle: "italic" },
      { tag: tags.function(tags.definition(tags.variableName)), fontWeight: "bold" },
    ]),
  ),
];

/** @param {HTMLElement} host gets the events that a textarea would */
export function makeEditor(host) {
  const root = host.attachShadow({ mode: "open" });
  const described = new Compartment();
  /** @type {import("@codemirror/state").Extension} */
  let description = [];

  /** @param {string} doc */
  const stateOf = (doc) =>
    EditorState.create({
      doc,
      extensions: [
        // Tab is left unbound, so it moves the focus on.
        keymap.of([...defaultKeymap, ...historyKeymap]),
        [history(), lineNumbers(), bracketMatching(), indentOnInput(), indentUnit.of("    ")],
        // No part of the code can hide off the edge or behind an invisible character.
        [EditorView.lineWrapping, highlightSpecialChars()],
        [pythonLanguage, LOOKS, described.of(description)],
      ],
    });

  const view = new EditorView({
    root,
    parent: root,
    state: stateOf(""),
    dispatchTransactions(transactions) {
      const isEdit = transactions.some((one) => one.docChanged);
      const isPaste = transactions.some((one) => one.isUserEvent("input.paste"));
      const details = { bubbles: true, inputType: isPaste ? "insertFromPaste" : "insertText" };
      if (isEdit) host.dispatchEvent(new InputEvent("beforeinput", details));
      view.update(transactions);
      if (isEdit) host.dispatchEvent(new InputEvent("input", details));
    },
  });
  for (const type of ["beforeinput", "input", "keydown"]) {
    root.addEventListener(type, (event) => event.stopPropagation());
  }

  return {
    read: () => view.state.doc.toString(),
    /** A new state, so that Ctrl+Z cannot bring back other work's code. @param {string} text */
    write: (text) => view.setState(stateOf(text)),
    destroy: () => view.destroy(),
    /**
     * @param {string} label
     * @param {number} line the one to mark, or 0
     */
    describe(label, line) {
      const mark = Decoration.line({ class: "faulty" });
      description = [
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.decorations.of(({ state: { doc } }) =>
          Decoration.set(line && line <= doc.lines ? [mark.range(doc.line(line).from)] : []),
        ),
      ];
      view.dispatch({ effects: described.reconfigure(description) });
      if (line && line <= view.state.doc.lines && !view.hasFocus) {
        view.scrollDOM.scrollTop = view.lineBlockAt(view.state.doc.line(line).from).top - 60;
      }
    },
  };
}
