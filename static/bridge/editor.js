// CodeMirror, for `src/web/bridge/editor.rs`. Every offset that comes in counts UTF-8 bytes.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorSelection } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { highlighting } from "./highlight.js";
import { positionsIn } from "./offsets.js";
import { sameEnds } from "./texts.js";
import { theme } from "./theme.js";

/**
 * @typedef {[start: number, end: number, severity: "error" | "warning" | "info", message: string, actions: string[]]} Mark
 */

// Dropped files are the page's to read: CodeMirror would splice them into the text, and misread UTF-16.
const leaveFiles = EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) });

// Tab is left alone, so that it moves the focus on.
const keys = keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]);

export class Editor {
  #view;
  #names = new Compartment();
  /** The text that offsets refer to: as it was given, line ends and all, until the first edit. */
  #text;
  #onAction;
  #replacing = false;

  /**
   * @param {Element} parent
   * @param {string} text
   * @param {(text: string) => void} onChange
   * @param {(mark: number, action: number) => void} onAction
   */
  constructor(parent, text, onChange, onAction) {
    this.#text = text;
    this.#onAction = onAction;
    const listener = EditorView.updateListener.of((update) => {
      if (!update.docChanged || this.#replacing) return;
      this.#text = update.state.doc.toString();
      onChange(this.#text);
    });
    const looks = [lineNumbers(), highlightActiveLine(), highlightSpecialChars(), highlighting, theme];
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [looks, history(), keys, leaveFiles, listener, this.#names.of([])],
    });
    // Documentation sites bind bare keys, and do not take a contenteditable for a field.
    for (const type of ["keydown", "keyup", "keypress"]) {
      this.#view.dom.addEventListener(type, (event) => event.stopPropagation());
    }
  }

  /** @param {string} label The accessible name. @param {string} hint Shown while the editor is empty. */
  setNames(label, hint) {
    const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
    this.#view.dispatch({ effects: this.#names.reconfigure([attributes, hint ? placeholder(hint) : []]) });
  }

  /** Shows `text`, as one undoable step that touches only what differs. @param {string} text */
  setText(text) {
    if (text === this.#text) return;
    const changes = difference(this.#view.state.doc.toString(), text.replace(/\r\n?/g, "\n"));
    this.#text = text;
    this.#replacing = true;
    this.#view.dispatch({ changes, annotations: isolateHistory.of("full") });
    this.#replacing = false;
  }

  /** @param {Mark[]} marks */
  setMarks(marks) {
    const marked = this.#text;
    const position = this.#positions(marks);
    const diagnostics = marks.map(([start, end, severity, message, actions], mark) => ({
      from: position(start),
      to: position(end),
      severity,
      message,
      actions: actions.map((name, action) => ({
        name,
        // A fix holds offsets, which an edit since has made wrong.
        apply: () => marked === this.#text && this.#onAction(mark, action),
      })),
    }));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  /** Selects a range, scrolls to it and takes the focus. @param {number} start @param {number} end */
  reveal(start, end) {
    const position = this.#positions([[start, end]]);
    const selection = EditorSelection.single(position(start), position(end));
    this.#view.dispatch({ selection, effects: EditorView.scrollIntoView(position(start), { y: "center" }) });
    this.#view.focus();
  }

  destroy() {
    this.#view.destroy();
  }

  /** @param {[number, number, ...unknown[]][]} ranges */
  #positions(ranges) {
    const offsets = ranges.flatMap(([start, end]) => [start, end]);
    return positionsIn(this.#text, offsets);
  }
}

/** The one change that turns `before` into `after`, sparing their common ends. @param {string} before @param {string} after */
function difference(before, after) {
  const [head, tail] = sameEnds(before, after);
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}
