// Unpacks the Wasm that is inside the page, and starts it.

/** Base64 characters that are unpacked in one task. */
const SLICE = 1 << 17;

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

async function boot() {
  const { readable, writable } = new DecompressionStream("gzip");
  const [module] = await Promise.all([
    WebAssembly.compileStreaming(new Response(readable, { headers: { "Content-Type": "application/wasm" } })),
    feed(contentOf("podfit-wasm"), writable.getWriter()),
  ]);
  // Yew empties the body, so the editor's script is taken now.
  podfitBridge.program = { module, editor: contentOf("podfit-editor") };
  await wasm_bindgen({ module_or_path: module });
  document.documentElement.dataset.engine ??= "idle";
}

boot().catch((error) => {
  const notice = document.createElement("p");
  notice.setAttribute("role", "alert");
  notice.textContent = `podfit could not start. It needs WebAssembly and a browser from 2023 or later. (${error})`;
  document.body.prepend(notice);
});
