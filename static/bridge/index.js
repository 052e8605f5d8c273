// The bridges are one global, because wasm-bindgen's `no-modules` target cannot import JavaScript.

import { copy } from "./clipboard.js";
import { Editor } from "./editor.js";
import { download, readChosen, readDropped } from "./files.js";

globalThis.podfitBridge = { Editor, copy, download, readChosen, readDropped };
