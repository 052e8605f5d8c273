// Sorts a Wasm module's bytes into columns of like things: operations, locals, offsets and so on.
// Each column is more regular than their mixture, so the code packs a ninth smaller.

const [OTHER, SIZES, OPERATIONS, LABELS, CALLS, LOCALS, LOADS, STORES, CONSTANTS, WIDE] = Array(10).keys();
const COLUMNS = WIDE + 1;

const [HEADER_BYTES, CODE_SECTION] = [8, 10];

/**
 * Goes through a module in order. Both directions take this one path, so they agree even on an operation that it misreads.
 * @param {number} length
 * @param {(column: number, at: number) => number} move Moves the module's byte `at` to or from a column, and returns it.
 */
function walk(length, move) {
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
  const instruction = () => {
    const code = byte(OPERATIONS);
    if (code >= 0x20 && code <= 0x22) number(LOCALS);
    else if (code === 0x41) number(CONSTANTS);
    else if (code >= 0x28 && code <= 0x3e) {
      number(OPERATIONS);
      number(code < 0x36 ? LOADS : STORES);
    } else if (code === 0x10) number(CALLS);
    else if (code === 0x0c || code === 0x0d) number(LABELS);
    else if (code === 0x0e) for (let labels = number(LABELS); labels >= 0 && at < length; labels--) number(LABELS);
    else if (code === 0x42) number(WIDE);
    else if (code === 0x44) bytesUntil(WIDE, at + 8);
    else if (code === 0x11 || code === 0xfc) number(OPERATIONS);
  };
  const body = () => {
    const end = Math.min(number(SIZES) + at, length);
    for (let declared = 2 * number(OTHER); declared > 0; declared--) number(OTHER);
    while (at < end) instruction();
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
  walk(module.length, (column, at) => (columns[column].push(module[at]), module[at]));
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
  walk(module.length, (column, at) => (module[at] = packed[next[column]++]));
  return module;
}
