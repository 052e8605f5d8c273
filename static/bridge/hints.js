// A word after some lines, such as a workload's totals. It is drawn by CSS, so it is no part of the text.

import { StateEffect } from "@codemirror/state";
import { Decoration, ViewPlugin } from "@codemirror/view";

/** @import { EditorView, ViewUpdate } from "@codemirror/view" */

/** @typedef {(firstLine: number, lastLine: number) => [line: number, hint: string][]} HintSource */

/** Says that the source now knows the present text. */
export const refreshHints = StateEffect.define();

const MAX_LINES_ABOVE_NAME = 100;

/**
 * The first line of the object whose `metadata.name` is on this line. Any other line is its own.
 * @param {import("@codemirror/state").Text} doc
 * @param {number} line
 */
function firstLineOf(doc, line) {
  let first = Math.min(line, doc.lines);
  /** Of the object's keys, once `metadata` is found. @type {number | undefined} */
  let indent;
  for (let number = first; number >= Math.max(1, line - MAX_LINES_ABOVE_NAME); number--) {
    const { text } = doc.line(number);
    const [, space, dash = "", rest] = /^( *)(- )?(.*)/.exec(text) ?? [];
    const own = space.length + dash.length;
    if (number === line && !/\bname"?:/.test(rest)) break;
    if (text.startsWith("---")) break;
    if (rest === "" || rest.startsWith("#")) continue;
    if (/^"?metadata"?:/.test(rest)) indent ??= own;
    if (indent === undefined || own > indent) continue;
    if (own < indent) break;
    first = number;
    if (dash) break;
  }
  return first;
}

/** @param {HintSource} source Asked only for the lines in view. */
export function hints(source) {
  /** @param {EditorView} view */
  function inView({ state: { doc }, viewport }) {
    const found = source(doc.lineAt(viewport.from).number, doc.lineAt(viewport.to).number + MAX_LINES_ABOVE_NAME);
    const ranges = found.map(([line, hint]) =>
      Decoration.line({ attributes: { "data-hint": hint } }).range(doc.line(firstLineOf(doc, line)).from),
    );
    return Decoration.set(ranges, true);
  }

  return ViewPlugin.define(
    () => ({
      decorations: Decoration.none,
      isCurrent: false,
      /** @param {ViewUpdate} update */
      update(update) {
        const isRefreshed = update.transactions.some(({ effects }) => effects.some((it) => it.is(refreshHints)));
        this.isCurrent = isRefreshed || (this.isCurrent && !update.docChanged);
        if (this.isCurrent && (isRefreshed || update.viewportChanged)) this.decorations = inView(update.view);
        else this.decorations = this.decorations.map(update.changes);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  );
}
