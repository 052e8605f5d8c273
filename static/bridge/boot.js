// Unpacks the Wasm and the editor that are inside the page, and starts the Wasm.

/** Base64 characters that are unpacked in one task. */
const SLICE = 1 << 17;

/** @param {string} base64 */
function decode(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** A timer would be slowed in a background tab. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve));
}

/**
 * A worker starts only while this thread takes messages, so they get their turn between slices.
 * @param {string} base64 @param {WritableStreamDefaultWriter} writer
 */
async function feed(base64, writer) {
  for (let at = 0; at < base64.length; at += SLICE) {
    await writer.write(decode(base64.slice(at, at + SLICE)));
    await nextTask();
  }
  await writer.close();
}

/** The gzipped content of an element, as a stream. @param {string} id @param {string} type */
function unpack(id, type) {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  feed(document.getElementById(id)?.textContent ?? "", writer).catch((error) => writer.abort(error));
  return new Response(readable, { headers: { "Content-Type": type } });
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
