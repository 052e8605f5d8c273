// Folding by indentation, which needs no grammar and so works on templates and kubectl's output too.

import { foldGutter, foldService } from "@codemirror/language";

/** @import { EditorState } from "@codemirror/state" */

/** How deep a line lies; none for a blank one. A list's items may stand level with their key. @param {string} line */
function depthOf(line) {
  const indent = line.search(/\S/);
  if (indent < 0) return undefined;
  return line.startsWith("- ", indent) ? indent + 1 : indent;
}

/** The lines that lie deeper than this one, or a whole document from its `---`. @param {EditorState} state @param {number} start */
function foldable({ doc }, start) {
  const first = doc.lineAt(start);
  const depth = first.text.startsWith("---") ? -1 : depthOf(first.text);
  if (depth === undefined || first.number === doc.lines) return null;
  let [end, lineEnd] = [first.to, first.to];
  for (const line of doc.iterLines(first.number + 1)) {
    const own = depthOf(line);
    if (line.startsWith("---") || (own !== undefined && own <= depth)) break;
    lineEnd += line.length + 1;
    if (own !== undefined) end = lineEnd;
  }
  return end > first.to ? { from: first.to, to: end } : null;
}

export const folding = [foldService.of(foldable), foldGutter({ openText: "▾", closedText: "▸" })];
