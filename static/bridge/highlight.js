// Colours the visible lines one by one. People also paste templates, JSON and kubectl's tables, often by the
// megabyte, and a grammar would stumble on the first and have to read all of the last.

import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, ViewPlugin } from "@codemirror/view";

/** @import { EditorView, ViewUpdate } from "@codemirror/view" */

const QUOTED = /"(?:[^"\\]|\\.)*"|'[^']*'/.source;
const VALUE_START = /(?<=^\s{0,80}|[:,-] {1,8}|[[,]|":)/.source;
const VALUE_END = /(?=\s*$|\s+#|\s*[,\]}])/.source;

const PATTERNS = {
  comment: /(?<!\S)#.*|^(?:---|\.\.\.)(?!\S)/.source,
  template: /\{\{.*?\}\}|(?<!\S)[&*][\w-]+/.source,
  key: `(?<![^\\s{,])(?:(?:${QUOTED})(?=\\s*:)|[\\w./<-]+(?=:(?!\\S)))`,
  string: `(?<!\\w)(?:${QUOTED})`,
  number: `${VALUE_START}(?:[+-]?\\d[\\d.]*(?:[a-zA-Z]{1,2}|%)?|true|false|null)${VALUE_END}`,
};

const TOKEN = new RegExp(`(${Object.values(PATTERNS).join(")|(")})`, "g");
const MARKS = Object.keys(PATTERNS).map((name) => Decoration.mark({ class: `syntax-${name}` }));
const LONGEST_LINE = 2000;

/** @param {EditorView} view */
function colour(view) {
  /** @type {RangeSetBuilder<Decoration>} */
  const builder = new RangeSetBuilder();
  const { doc } = view.state;
  for (let number = doc.lineAt(view.viewport.from).number; number <= doc.lineAt(view.viewport.to).number; number++) {
    const { from, text } = doc.line(number);
    for (const match of text.slice(0, LONGEST_LINE).matchAll(TOKEN)) {
      const mark = MARKS[match.slice(1).findIndex(Boolean)];
      builder.add(from + match.index, from + match.index + match[0].length, mark);
    }
  }
  return builder.finish();
}

export const highlighting = ViewPlugin.define(
  (view) => ({
    decorations: colour(view),
    /** @param {ViewUpdate} update */
    update(update) {
      if (update.docChanged || update.viewportChanged) this.decorations = colour(update.view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);
