// Finding the files that the user gave, for `src/web/bridge/files.rs`.

/** @typedef {{ path: string, file?: File, error?: string }} Listed */

/** @param {HTMLInputElement} input @returns {Listed[]} */
export function listChosen(input) {
  return [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** @param {DataTransfer} transfer @param {(folder: string) => boolean} isSkipped */
export async function listDropped(transfer, isSkipped) {
  /** @type {Listed[]} */
  const listed = [];

  /** @param {FileSystemEntry} entry @param {string} path */
  async function walk(entry, path) {
    try {
      if (entry.isFile) {
        const file = await new Promise((resolve, reject) =>
          /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
        );
        listed.push({ path, file });
        return;
      }
      const children = await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry));
      const wanted = children.filter((child) => child.isFile || !isSkipped(child.name));
      await Promise.all(wanted.map((child) => walk(child, `${path}/${child.name}`)));
    } catch (error) {
      listed.push({ path, error: String(error) });
    }
  }

  // The items are gone after the first `await`.
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await walk(entry, entry.name);
    else if (file) listed.push({ path: file.name, file });
  }
  return listed;
}

/** @param {FileSystemDirectoryEntry} folder */
async function entriesOf(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}

/** UTF-8, or the UTF-16 with a byte order mark that Windows PowerShell's `>` writes. @param {File} file */
export async function readText(file) {
  const buffer = await file.arrayBuffer();
  const mark = buffer.byteLength < 2 ? 0 : new DataView(buffer).getUint16(0);
  return new TextDecoder({ 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[mark] ?? "utf-8").decode(buffer);
}
