// Reading files and folders as text, and saving text as a file.

/** @typedef {[name: string, outcome: "text" | "too-large" | "not-text" | "unreadable", text: string]} Opened */

/** In a folder only these are read. A file that is chosen by itself is read whatever its name. */
const MANIFEST = /\.(ya?ml|json)$/i;
const PASSED_OVER = /(^|\/)(\.|node_modules(\/|$))/;

/**
 * @param {HTMLInputElement} input
 * @param {number} limit The most bytes to read in all.
 */
export function readChosen(input, limit) {
  /** @type {[string, File][]} */
  const files = [];
  for (const file of input.files ?? []) {
    const path = file.webkitRelativePath;
    const below = path.slice(path.indexOf("/") + 1);
    if (!path || (MANIFEST.test(path) && !PASSED_OVER.test(below))) files.push([path || file.name, file]);
  }
  // Otherwise choosing the same file again would be no change.
  input.value = "";
  return readAll(files, limit);
}

/**
 * @param {DataTransfer} transfer
 * @param {number} limit The most bytes to read in all.
 */
export async function readDropped(transfer, limit) {
  // The items are gone after the first `await`.
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {[string, File | undefined][]} */
  const files = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await walk(entry, entry.name, files);
    else if (file) files.push([file.name, file]);
  }
  return readAll(files, limit);
}

/** @param {FileSystemEntry} entry @param {string} path @param {[string, File | undefined][]} files */
async function walk(entry, path, files) {
  try {
    if (entry.isDirectory) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @type {() => Promise<FileSystemEntry[]>} */
      const nextBatch = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
        for (const child of batch) if (!PASSED_OVER.test(child.name)) await walk(child, `${path}/${child.name}`, files);
      }
    } else if (MANIFEST.test(path)) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      files.push([path, await new Promise((resolve, reject) => file.file(resolve, reject))]);
    }
  } catch {
    files.push([path, undefined]);
  }
}

/** @param {[string, File | undefined][]} files @param {number} room @returns {Promise<Opened[]>} */
async function readAll(files, room) {
  /** @type {Opened[]} */
  const opened = [];
  for (const [name, file] of files.sort(([a], [b]) => (a < b ? -1 : Number(a > b)))) {
    if (file && file.size > room) {
      opened.push([name, "too-large", ""]);
      continue;
    }
    room -= file?.size ?? 0;
    const text = await file?.arrayBuffer().then(decode, () => undefined);
    if (text === undefined) opened.push([name, "unreadable", ""]);
    else opened.push(text.includes("\0") ? [name, "not-text", ""] : [name, "text", text]);
  }
  return opened;
}

/** UTF-8, or the UTF-16 with a byte order mark that Windows PowerShell's `>` writes. @param {ArrayBuffer} buffer */
function decode(buffer) {
  const mark = buffer.byteLength < 2 ? 0 : new DataView(buffer).getUint16(0);
  return new TextDecoder({ 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[mark] ?? "utf-8").decode(buffer);
}

/** @param {string} name @param {string} type @param {string} text */
export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
