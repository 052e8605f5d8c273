// The bridges are one global, because wasm-bindgen's `no-modules` target cannot import JavaScript.

import { copy } from "./clipboard.js";
import { Editor } from "./editor.js";
import { listChosen, listDropped, readText } from "./files.js";
import { keepFocus } from "./focus.js";
import { serveHost } from "./host.js";
import { EngineWorker } from "./worker.js";

const podfitBridge = { Editor, EngineWorker, copy, listChosen, listDropped, readText, serveHost };
Object.assign(globalThis, { podfitBridge });
keepFocus();
