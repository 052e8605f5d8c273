// Unpacks the Wasm and the editor that are inside the page, and starts the Wasm.

/** @param {string} id */
const contentOf = (id) => document.getElementById(id)?.textContent ?? "";

/** @param {string} base64 */
function decode(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** The gzipped content of an element, as a stream. @param {string} id @param {string} type */
function unpack(id, type) {
  const stream = new Response(decode(contentOf(id))).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

async function boot() {
  const [module, editor] = await Promise.all([
    WebAssembly.compileStreaming(unpack("podfit-wasm", "application/wasm")),
    unpack("podfit-editor", "text/javascript").text(),
  ]);
  podfitBridge.program = { module, editor };
  await wasm_bindgen({ module_or_path: module });
  document.documentElement.dataset.engine ??= "idle";
}

boot().catch((error) => {
  const notice = document.createElement("p");
  notice.setAttribute("role", "alert");
  notice.textContent = `podfit could not start. It needs WebAssembly and a browser from 2023 or later. (${error})`;
  document.body.prepend(notice);
});
