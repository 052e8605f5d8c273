// Unpacks the bridges and the Wasm that are inside the page, and starts them.

import { fromColumns } from "./columns.js";
import { unpackLzma } from "./lzma.js";

/** @param {string} id */
const contentOf = (id) => document.getElementById(id)?.textContent ?? "";

/** A release is packed with LZMA, and a development build with gzip, which is quicker to make. @param {string} id */
async function unpack(id) {
  const binary = atob(contentOf(id));
  const packed = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) packed[index] = binary.charCodeAt(index);
  if (document.getElementById(id)?.getAttribute("type") !== "application/gzip") return unpackLzma(packed);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

async function boot() {
  const compiling = WebAssembly.compile(fromColumns(await unpack("podfit-wasm")));
  // The Content-Security-Policy lets this script run because it holds its hash.
  const bridges = document.createElement("script");
  bridges.text = new TextDecoder().decode(await unpack("podfit-bridges"));
  document.head.append(bridges);
  const module = await compiling;
  podfitBridge.program = { module, glue: contentOf("podfit-glue") };
  await wasm_bindgen({ module_or_path: module });
  document.documentElement.dataset.engine ??= "idle";
}

boot().catch((error) => {
  const notice = document.createElement("p");
  notice.setAttribute("role", "alert");
  notice.textContent = `podfit could not start. It needs WebAssembly and a browser from 2023 or later. (${error})`;
  document.body.prepend(notice);
});
