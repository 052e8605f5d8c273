// The editor's keys. CodeMirror's `standardKeymap` would bring in its parser framework, a sixth of the editor's size.

import * as commands from "@codemirror/commands";
import { nextDiagnostic, previousDiagnostic } from "@codemirror/lint";
import { EditorSelection } from "@codemirror/state";
import { keymap } from "@codemirror/view";

/** @import { Command, KeyBinding } from "@codemirror/view" */

const INDENT = "  ";

/** Deletes the selection, or else the character before the cursor. @type {Command} */
function deleteBackward(view) {
  const change = view.state.changeByRange((range) => {
    const from = range.empty ? Math.min(view.moveByChar(range, false).head, Math.max(range.from - 1, 0)) : range.from;
    return { changes: { from, to: range.to }, range: EditorSelection.cursor(from) };
  });
  view.dispatch(change, { scrollIntoView: true, userEvent: "delete.backward" });
  return true;
}

/** Deletes the selection, and leaves a bare cursor to the browser. @type {Command} */
const deleteSelection = (view) => !view.state.selection.main.empty && deleteBackward(view);

/** Moves the selected lines a step in or out. @param {boolean} inwards @returns {Command} */
const indent = (inwards) => (view) => {
  const { doc, selection } = view.state;
  const { from, to } = selection.main;
  const changes = [];
  for (let number = doc.lineAt(from).number; number <= doc.lineAt(Math.max(from, to - 1)).number; number++) {
    const line = doc.line(number);
    if (inwards) changes.push({ from: line.from, insert: INDENT });
    else changes.push({ from: line.from, to: line.from + Math.min(INDENT.length, line.text.search(/[^ ]|$/)) });
  }
  view.dispatch({ changes, userEvent: "input.indent" });
  return true;
};

/** @param {string} key @param {Command} run @param {Command} [shift] @param {string} [mac] @returns {KeyBinding} */
const bind = (key, run, shift, mac) => ({ key, mac, run, shift, preventDefault: true });

// Tab is left alone, so that it moves the focus on.
export const keys = keymap.of([
  bind("ArrowLeft", commands.cursorCharLeft, commands.selectCharLeft),
  bind("ArrowRight", commands.cursorCharRight, commands.selectCharRight),
  bind("ArrowUp", commands.cursorLineUp, commands.selectLineUp),
  bind("ArrowDown", commands.cursorLineDown, commands.selectLineDown),
  bind("Mod-ArrowLeft", commands.cursorGroupLeft, commands.selectGroupLeft, "Alt-ArrowLeft"),
  bind("Mod-ArrowRight", commands.cursorGroupRight, commands.selectGroupRight, "Alt-ArrowRight"),
  bind("PageUp", commands.cursorPageUp, commands.selectPageUp),
  bind("PageDown", commands.cursorPageDown, commands.selectPageDown),
  bind("Home", commands.cursorLineBoundaryBackward, commands.selectLineBoundaryBackward, "Cmd-ArrowLeft"),
  bind("End", commands.cursorLineBoundaryForward, commands.selectLineBoundaryForward, "Cmd-ArrowRight"),
  bind("Mod-Home", commands.cursorDocStart, commands.selectDocStart, "Cmd-ArrowUp"),
  bind("Mod-End", commands.cursorDocEnd, commands.selectDocEnd, "Cmd-ArrowDown"),
  bind("Mod-a", commands.selectAll),
  bind("Enter", commands.insertNewlineKeepIndent, commands.insertNewlineKeepIndent),
  bind("Backspace", deleteBackward, deleteBackward),
  { key: "Delete", run: deleteSelection },
  bind("Mod-Backspace", commands.deleteGroupBackward, undefined, "Alt-Backspace"),
  bind("Mod-Delete", commands.deleteGroupForward, undefined, "Alt-Delete"),
  bind("Mod-]", indent(true)),
  bind("Mod-[", indent(false)),
  bind("F8", nextDiagnostic, previousDiagnostic),
  ...commands.historyKeymap,
]);
