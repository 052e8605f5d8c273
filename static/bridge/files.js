// Finding the files that the user gave, for `src/web/bridge/files.rs`.

/** @typedef {{ path: string, file?: File, error?: string }} Listed */

/** @param {HTMLInputElement} input @returns {Listed[]} */
export function listChosen(input) {
  return [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/**
 * A dropped file or folder, from either of the browsers' two interfaces to them.
 * @typedef {{ name: string } & ({ file(): Promise<File> } | { children(): Promise<Dropped[]> })} Dropped
 */

/** @param {DataTransfer} transfer @param {(folder: string) => boolean} isSkipped */
export async function listDropped(transfer, isSkipped) {
  /** @type {Listed[]} */
  const listed = [];

  /** @param {Dropped} dropped @param {string} path */
  async function walk(dropped, path) {
    try {
      if ("file" in dropped) {
        listed.push({ path, file: await dropped.file() });
        return;
      }
      const wanted = (await dropped.children()).filter((child) => "file" in child || !isSkipped(child.name));
      await Promise.all(wanted.map((child) => walk(child, `${path}/${child.name}`)));
    } catch (error) {
      listed.push({ path, error: String(error) });
    }
  }

  // The items are gone after the first `await`.
  for (const dropped of await Promise.all([...transfer.items].map(fromItem))) {
    if (dropped) await walk(dropped, dropped.name);
  }
  return listed;
}

/** @param {DataTransferItem} item @returns {Promise<Dropped | undefined>} */
async function fromItem(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!entry?.isDirectory) return file ? { name: file.name, file: async () => file } : undefined;
  // Chromium lists no entries for a page that was opened from the disk, but it gives handles.
  if (location.protocol !== "file:") return fromEntry(entry);
  const handle = await item.getAsFileSystemHandle?.().catch(() => null);
  return handle ? fromHandle(handle) : fromEntry(entry);
}

/** @param {FileSystemHandle} handle @returns {Dropped} */
function fromHandle(handle) {
  const { name } = handle;
  if (handle instanceof FileSystemFileHandle) return { name, file: () => handle.getFile() };
  const children = async () => {
    const all = [];
    for await (const child of /** @type {FileSystemDirectoryHandle} */ (handle).values()) all.push(fromHandle(child));
    return all;
  };
  return { name, children };
}

/** @param {FileSystemEntry} entry @returns {Dropped} */
function fromEntry(entry) {
  const { name } = entry;
  const [file, folder] = [/** @type {FileSystemFileEntry} */ (entry), /** @type {FileSystemDirectoryEntry} */ (entry)];
  if (entry.isFile) return { name, file: () => new Promise((resolve, reject) => file.file(resolve, reject)) };
  return { name, children: async () => (await entriesOf(folder)).map(fromEntry) };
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
