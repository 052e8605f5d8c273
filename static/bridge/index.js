// The bridges are one global, because wasm-bindgen's `no-modules` target cannot import JavaScript.

import { copy } from "./clipboard.js";
import { Editor } from "./editor.js";
import { download, readChosen, readDropped } from "./files.js";
import { serveHost } from "./host.js";
import { EngineWorker, showActivity } from "./worker.js";

const podfitBridge = { Editor, EngineWorker, copy, download, readChosen, readDropped, serveHost, showActivity };
Object.assign(globalThis, { podfitBridge });
