// The bridges are one global, because wasm-bindgen's `no-modules` target cannot import JavaScript.

import { copy } from "./clipboard.js";
import { Editor } from "./editor.js";
import { listChosen, listDropped, readText } from "./files.js";
import { keepFocus } from "./focus.js";
import { awaitHandover, openFullPage, serveHost } from "./host.js";
import { EngineWorker } from "./worker.js";

const podfitBridge = {
  Editor,
  EngineWorker,
  awaitHandover,
  copy,
  listChosen,
  listDropped,
  openFullPage,
  readText,
  serveHost,
};
Object.assign(globalThis, { podfitBridge });
keepFocus();
