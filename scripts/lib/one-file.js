// Trunk's post-build hook: folds the styles, the bridges and the Wasm into index.html, and adds embed.js.

import { createHash } from "node:crypto";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { gzipAsync as zopfli } from "@gfx/zopfli";
import { build, transformSync } from "esbuild";

const staging = process.env.TRUNK_STAGING_DIR;
if (!staging) throw new Error("This script is run by Trunk. Use scripts/build.");
const minify = process.env.TRUNK_PROFILE === "release";
const { version } = JSON.parse(readFileSync("package.json", "utf8"));

/** Reads a file that Trunk made and removes it, since it ends up inside the page. @param {string} name */
const take = (name) => {
  const path = join(staging, name);
  const bytes = readFileSync(path);
  rmSync(path);
  return bytes;
};

/** @param {string} entry @param {string} [globalName] Where its exports go. */
async function bundle(entry, globalName) {
  const options = { entryPoints: [entry], bundle: true, globalName, minify, write: false, target: "es2022" };
  return (await build({ ...options, format: "iife" })).outputFiles?.[0].text ?? "";
}

function styles() {
  const names = readdirSync("static/styles").filter((name) => name.endsWith(".css"));
  const css = names.sort().map((name) => readFileSync(join("static/styles", name), "utf8"));
  return transformSync(css.join("\n"), { loader: "css", minify }).code;
}

/** An element that holds `content` for boot.js to unpack. @param {string} id @param {Buffer} content */
async function packed(id, content) {
  // Zopfli's gzip is a twentieth smaller than zlib's, and slow.
  const options = { numiterations: 8, blocksplittingmax: 0 };
  const bytes = minify ? Buffer.from(await zopfli(content, options)) : gzipSync(content, { level: 1 });
  return `<script id="${id}" type="application/gzip">${bytes.toString("base64")}</script>`;
}

/** The Content-Security-Policy: these scripts may run, and nothing may be fetched or sent. @param {string[]} scripts */
function policy(scripts) {
  const hashes = scripts.map((script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`);
  const directives = [
    "default-src 'none'",
    `script-src ${hashes.join(" ")} 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${directives.join("; ")}">`;
}

/** @param {string} html @param {string} slot @param {string} content */
function fill(html, slot, content) {
  const marker = new RegExp(`<meta name="?podfit:${slot}"? ?/?>`);
  if (!marker.test(html)) throw new Error(`index.html has no place for the ${slot}`);
  return html.replace(marker, () => content);
}

// The glue would work out its own address, which throws in a page that has none, such as a frame's `srcdoc`.
const define = { "document.currentScript": "null" };
const glue = transformSync(take("podfit.js").toString(), { minify, define }).code;
const bridges = await bundle("static/bridge/index.js");
const editor = await bundle("static/bridge/editor.js", "podfitEditor");
const boot = await bundle("static/bridge/boot.js");
// The bridges come early, so that the worker starts while the rest is parsed.
const scripts = [
  `<script id="podfit-glue">${glue}</script>`,
  `<script>${bridges}</script>`,
  await packed("podfit-editor", Buffer.from(editor)),
  await packed("podfit-wasm", take("podfit_bg.wasm")),
  `<script>${boot}</script>`,
];

const page = join(staging, "index.html");
let html = readFileSync(page, "utf8");
// `trunk serve` adds a reloading script that opens a WebSocket, which the policy exists to forbid.
const reloads = html.includes("__TRUNK_ADDRESS__");
html = fill(html, "policy", reloads ? "" : policy([glue, bridges, editor, boot]));
html = fill(html, "styles", `<meta name="generator" content="podfit ${version}"><style>${styles()}</style>`);
html = fill(html, "scripts", scripts.join("\n"));
writeFileSync(page, html);

writeFileSync(join(staging, "embed.js"), await bundle("static/embed.js"));
