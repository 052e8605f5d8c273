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
import { encode, sameEnds } from "./texts.js";
import { theme } from "./theme.js";

/** @import { ViewUpdate } from "@codemirror/view" */
/** @import { Patch } from "./texts.js" */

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
  /** The text as it was given, line ends and all, until the first edit. @type {string | undefined} */
  #given;
  /** The text is ASCII without a CR, so its bytes and the editor's positions count alike. */
  #isPlain = true;
  #onAction;
  #replacing = false;

  /**
   * @param {Element} parent
   * @param {string} text
   * @param {boolean} isReadOnly
   * @param {(patch: Patch, kind: ReturnType<typeof kindOf>) => void} onChange
   * @param {(mark: number, action: number) => void} onAction
   * @param {import("./hints.js").HintSource} hintSource
   */
  constructor(parent, text, isReadOnly, onChange, onAction, hintSource) {
    this.#take(text);
    this.#onAction = onAction;
    const listener = EditorView.updateListener.of((update) => {
      if (!update.docChanged || this.#replacing) return;
      this.#given = undefined;
      onChange(this.#patchOf(update), kindOf(update));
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
    const { state } = this.#view;
    const shown = state.doc.toString();
    if (text === (this.#given ?? shown)) return;
    const changes = difference(shown, text.replace(/\r\n?/g, "\n"));
    this.#take(text);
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
    const marked = this.#view.state.doc;
    const position = this.#positions(marks);
    const diagnostics = marks.map(([start, end, severity, message, actions], mark) => ({
      from: position(start),
      to: position(end),
      severity,
      message,
      actions: actions.map((name, action) => ({
        name,
        // A fix holds offsets, which an edit since has made wrong.
        apply: () => marked === this.#view.state.doc && this.#onAction(mark, action),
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

  /** @param {string} text */
  #take(text) {
    this.#given = text;
    this.#isPlain = !/[\r\u0080-\uffff]/.test(text);
  }

  /** What an edit changed, or all of a text that is not plain. @param {ViewUpdate} update @returns {Patch} */
  #patchOf({ changes, state: { doc } }) {
    let [start, end] = [0, doc.length];
    if (this.#isPlain) {
      start = doc.length;
      changes.iterChangedRanges((_from, _to, from, to) => ([start, end] = [Math.min(start, from), to]));
    }
    const middle = encode(doc.sliceString(start, end));
    this.#isPlain = middle.length === end - start;
    return [start, middle, doc.length - end];
  }

  /** @param {[number, number, ...unknown[]][]} ranges @returns {(offset: number) => number} */
  #positions(ranges) {
    const { doc } = this.#view.state;
    if (this.#isPlain) return (offset) => Math.min(offset, doc.length);
    const offsets = ranges.flatMap(([start, end]) => [start, end]);
    return positionsIn(this.#given ?? doc.toString(), offsets);
  }
}

/** @param {ViewUpdate} update */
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
