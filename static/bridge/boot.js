// Unpacks the Wasm that is inside the page, and starts it.

/** @param {string} id */
const contentOf = (id) => document.getElementById(id)?.textContent ?? "";

/** @param {string} base64 */
function unpack(base64) {
  const binary = atob(base64);
  const gzipped = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) gzipped[index] = binary.charCodeAt(index);
  return new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function boot() {
  const module = await WebAssembly.compile(await unpack(contentOf("podfit-wasm")));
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
