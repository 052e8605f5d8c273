// The bridges are one global, because wasm-bindgen's `no-modules` target cannot import JavaScript.

import { Editor } from "./editor.js";

globalThis.podfitBridge = { Editor };
