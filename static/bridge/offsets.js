/**
 * Turns the engine's offsets into the editor's positions, in one pass over the text.
 *
 * The engine counts UTF-8 bytes in the text as it was given. The editor counts UTF-16 units, and a CRLF as one.
 *
 * @param {string} text
 * @param {number[]} offsets
 * @returns {(offset: number) => number} The position of any of `offsets`; the text's end for one that lies past it.
 */
export function positionsIn(text, offsets) {
  const positions = new Map();
  let [index, byte, dropped] = [0, 0, 0];
  for (const offset of Float64Array.from(offsets).sort()) {
    while (byte < offset && index < text.length) {
      const point = text.codePointAt(index) ?? 0;
      if (point === 13 && text[index + 1] === "\n") dropped++;
      byte += point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
      index += point < 0x10000 ? 1 : 2;
    }
    positions.set(offset, index - dropped);
  }
  return (offset) => positions.get(offset);
}
