// Sorts a Wasm module's bytes into columns of like things: operations, locals, offsets and so on.
// Each column is more regular than their mixture, so the code packs a ninth smaller.

const [OTHER, SIZES, OPERATIONS, LABELS, GETS, SETS, LOADS, STORES, CONSTANTS, WIDE] = Array(10).keys();
const COLUMNS = WIDE + 1;

const [HEADER_BYTES, CODE_SECTION] = [8, 10];

/** Calls, globals, tables and the extended operations. A second index is always 0 or 1, and passes for an operation. */
const WITH_AN_INDEX = [0x10, 0x11, 0x23, 0x24, 0x25, 0x26, 0xfc];

/**
 * Goes through a module in order. Both directions take this one path, and the build checks that the module comes back whole.
 * @param {number} length
 * @param {(column: number, at: number) => number} move Moves the module's byte `at` to or from a column, and returns it.
 * @param {(sizeAt: number, start: number, end: number) => void} [onBody] Told where each function's size and code are.
 */
function walk(length, move, onBody) {
  let at = 0;
  /** @param {number} column */
  const byte = (column) => (at < length ? move(column, at++) : 0);
  /** @param {number} column @param {number} end */
  const bytesUntil = (column, end) => {
    while (at < Math.min(end, length)) byte(column);
  };
  /** A number in LEB128. @param {number} column */
  const number = (column) => {
    for (let value = 0, shift = 0; ; shift += 7) {
      const next = byte(column);
      value |= (next & 0x7f) << shift;
      if (next < 0x80) return value;
    }
  };
  /** Returns by how much it changes the depth of blocks. */
  const instruction = () => {
    const code = byte(OPERATIONS);
    const opensBlock = code >= 0x02 && code <= 0x04;
    if (code >= 0x20 && code <= 0x22) number(code === 0x20 ? GETS : SETS);
    else if (code === 0x41) number(CONSTANTS);
    else if (code >= 0x28 && code <= 0x3e) {
      number(OPERATIONS);
      number(code < 0x36 ? LOADS : STORES);
    } else if (code === 0x0c || code === 0x0d) number(LABELS);
    else if (code === 0x0e) for (let labels = number(LABELS); labels >= 0 && at < length; labels--) number(LABELS);
    else if (code === 0x42) number(WIDE);
    else if (code === 0x43 || code === 0x44) bytesUntil(WIDE, at + (code === 0x43 ? 4 : 8));
    else if (opensBlock || WITH_AN_INDEX.includes(code)) number(OPERATIONS);
    return opensBlock ? 1 : code === 0x0b ? -1 : 0;
  };
  const body = () => {
    const sizeAt = at;
    number(SIZES);
    const start = at;
    for (let declared = 2 * number(OTHER); declared > 0; declared--) number(OTHER);
    for (let depth = 1; depth > 0 && at < length;) depth += instruction();
    onBody?.(sizeAt, start, at);
  };

  bytesUntil(OTHER, HEADER_BYTES);
  while (at < length) {
    const section = byte(OTHER);
    const end = number(OTHER) + at;
    if (section === CODE_SECTION) for (let bodies = number(OTHER); bodies > 0; bodies--) body();
    bytesUntil(OTHER, end);
  }
}

/** Where each column starts, and then the columns. @param {Uint8Array} module */
export function toColumns(module) {
  /** @type {number[][]} */
  const columns = Array.from({ length: COLUMNS }, () => []);
  walk(module.length, (column, at) => {
    // A function's size follows from its code, so only the number of its bytes is kept.
    columns[column].push(column === SIZES ? module[at] & 0x80 : module[at]);
    return module[at];
  });
  const packed = new Uint8Array(4 * COLUMNS + module.length);
  const starts = new Uint32Array(packed.buffer, 0, COLUMNS);
  columns.forEach((bytes, column) => {
    starts[column] = column ? starts[column - 1] + columns[column - 1].length : starts.byteLength;
    packed.set(bytes, starts[column]);
  });
  return packed;
}

/** @param {Uint8Array} packed */
export function fromColumns(packed) {
  const next = new Uint32Array(packed.slice(0, 4 * COLUMNS).buffer);
  const module = new Uint8Array(packed.length - next.byteLength);
  /** @param {number} at @param {number} start @param {number} end */
  const writeSize = (at, start, end) => {
    for (let size = end - start; at < start; size >>= 7) module[at++] |= size & 0x7f;
  };
  walk(module.length, (column, at) => (module[at] = packed[next[column]++]), writeSize);
  return module;
}
