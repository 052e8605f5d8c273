// Prints the capabilities with which wasm-bindgen-test starts Chromium.

import { findChromium } from "./browser.js";

const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
// Chromium refuses to run as root inside its sandbox.
if (process.getuid?.() === 0) args.push("--no-sandbox");

console.log(JSON.stringify({ "goog:chromeOptions": { binary: findChromium(), args } }));
