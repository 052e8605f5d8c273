// A word after some lines, such as a workload's totals. It is drawn by CSS, so it is no part of the text.

import { StateEffect } from "@codemirror/state";
import { Decoration, ViewPlugin } from "@codemirror/view";

/** @import { EditorView, ViewUpdate } from "@codemirror/view" */

/** @typedef {(firstLine: number, lastLine: number) => [line: number, hint: string][]} HintSource */

/** Says that the source now knows the present text. */
export const refreshHints = StateEffect.define();

/** @param {HintSource} source Asked only for the lines in view. */
export function hints(source) {
  /** @param {EditorView} view */
  function inView({ state: { doc }, viewport }) {
    const found = source(doc.lineAt(viewport.from).number, doc.lineAt(viewport.to).number);
    const ranges = found.map(([line, hint]) =>
      Decoration.line({ attributes: { "data-hint": hint } }).range(doc.line(line).from),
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
