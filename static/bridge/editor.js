// CodeMirror, for `src/web/bridge/editor.rs`. Every offset that comes in counts UTF-8 bytes.

import { defaultKeymap } from "@codemirror/commands";
import { foldKeymap } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { Compartment, EditorSelection, EditorState } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { folding } from "./folding.js";
import { highlighting } from "./highlight.js";
import { hints, refreshHints } from "./hints.js";
import { positionsIn } from "./offsets.js";
import { sameEnds } from "./texts.js";
import { theme } from "./theme.js";

/**
 * @typedef {[start: number, end: number, severity: "error" | "warning" | "info", message: string, actions: string[]]} Mark
 */

// Dropped files are the page's to read: CodeMirror would splice them into the text, and misread UTF-16.
const leaveFiles = EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) });

// Tab is left alone, so that it moves the focus on.
const keys = keymap.of([...defaultKeymap, ...searchKeymap, ...foldKeymap, ...lintKeymap]);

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
   * @param {boolean} isReadOnly
   * @param {(text: string, kind: ReturnType<typeof kindOf>) => void} onChange
   * @param {(mark: number, action: number) => void} onAction
   * @param {import("./hints.js").HintSource} hintSource
   */
  constructor(parent, text, isReadOnly, onChange, onAction, hintSource) {
    this.#text = text;
    this.#onAction = onAction;
    const listener = EditorView.updateListener.of((update) => {
      if (!update.docChanged || this.#replacing) return;
      this.#text = update.state.doc.toString();
      onChange(this.#text, kindOf(update));
    });
    const looks = [
      lineNumbers(),
      highlightActiveLine(),
      highlightSpecialChars(),
      highlighting,
      hints(hintSource),
      theme,
    ];
    const tools = [keys, folding, search({ top: true }), leaveFiles];
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [looks, tools, EditorState.readOnly.of(isReadOnly), listener, this.#names.of([])],
    });
    // Documentation sites bind bare keys, and do not take a contenteditable for a field.
    for (const type of ["keydown", "keyup", "keypress"]) {
      this.#view.dom.addEventListener(type, (event) => event.stopPropagation());
    }
  }

  /**
   * @param {string} label The accessible name.
   * @param {string} hint Shown while the editor is empty.
   * @param {Record<string, string>} phrases Translations of CodeMirror's own words.
   */
  setNames(label, hint, phrases) {
    const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
    const names = [attributes, EditorState.phrases.of(phrases), hint ? placeholder(hint) : []];
    this.#view.dispatch({ effects: this.#names.reconfigure(names) });
  }

  /** Shows `text`, touching only what differs, and puts the cursor there. @param {string} text */
  setText(text) {
    if (text === this.#text) return;
    const { state } = this.#view;
    const changes = difference(state.doc.toString(), text.replace(/\r\n?/g, "\n"));
    this.#text = text;
    this.#replacing = true;
    if (state.readOnly) {
      this.#view.dispatch({ changes });
    } else {
      const isAnotherText = changes.insert.length > text.length / 2;
      const anchor = isAnotherText ? 0 : changes.from + changes.insert.length;
      this.#view.dispatch({ changes, selection: { anchor }, scrollIntoView: this.#view.hasFocus });
      if (isAnotherText) this.#view.scrollDOM.scrollTop = 0;
    }
    this.#replacing = false;
  }

  /** Underlines `marks`, and asks for the hints again. @param {Mark[]} marks */
  annotate(marks) {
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
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics), { effects: refreshHints.of(null) });
  }

  /** Selects a range, scrolls to it and takes the focus. @param {number} start @param {number} end */
  reveal(start, end) {
    const position = this.#positions([[start, end]]);
    const selection = EditorSelection.single(position(start), position(end));
    this.#view.dispatch({ selection, effects: EditorView.scrollIntoView(position(start), { y: "center" }) });
    this.#view.focus();
  }

  openSearch() {
    openSearchPanel(this.#view);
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

/** @param {import("@codemirror/view").ViewUpdate} update */
function kindOf({ changes, startState, transactions }) {
  let removed = 0;
  changes.iterChangedRanges((from, to) => (removed += to - from));
  if (removed > 1 && removed === startState.doc.length) return "replaced";
  const isOwnStep = ["input.paste", "input.drop", "input.replace", "delete.cut", "move"].some((event) =>
    transactions.some((transaction) => transaction.isUserEvent(event)),
  );
  return isOwnStep ? "pasted" : "typed";
}

/** The one change that turns `before` into `after`, sparing their common ends. @param {string} before @param {string} after */
function difference(before, after) {
  const [head, tail] = sameEnds(before, after);
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}
