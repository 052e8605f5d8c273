// The bridges are one global, because wasm-bindgen's `no-modules` target cannot import JavaScript.

import { copy } from "./clipboard.js";
import { listChosen, listDropped, readText } from "./files.js";
import { keepFocus } from "./focus.js";
import { awaitHandover, openFullPage, serveHost } from "./host.js";
import { EngineWorker, startSpareWorker } from "./worker.js";

/** CodeMirror is slow to start, and the Calculator has no use for it. */
function loadEditor() {
  if (!globalThis.podfitEditor) {
    // The Content-Security-Policy lets this script run because it holds its hash.
    document.head.append(Object.assign(document.createElement("script"), { text: podfitBridge.program.editor }));
  }
  return globalThis.podfitEditor?.Editor;
}

const bridges = {
  get Editor() {
    return loadEditor();
  },
  EngineWorker,
  awaitHandover,
  copy,
  listChosen,
  listDropped,
  openFullPage,
  readText,
  serveHost,
};
Object.assign(globalThis, { podfitBridge: bridges });
startSpareWorker();
keepFocus();
