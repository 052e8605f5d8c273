// Comparing long texts, and getting them to the worker with as little copying as can be.

/** @typedef {[head: number, middle: Uint8Array, tail: number]} Patch As in `src/engine/session/patch.rs`. */

/** Comparing slices runs natively, and is many times faster than comparing characters. */
const STRIDES = [1 << 16, 1 << 8, 1];

/** How many UTF-16 units two texts share at the start and at the end. The two never overlap. @param {string} old @param {string} text */
export function sameEnds(old, text) {
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  /** @param {string} own @param {number} stride */
  const beforeTail = (own, stride) => own.slice(own.length - tail - stride, own.length - tail);
  for (const stride of STRIDES) {
    while (head + stride <= shorter && old.slice(head, head + stride) === text.slice(head, head + stride))
      head += stride;
  }
  for (const stride of STRIDES) {
    while (head + tail + stride <= shorter && beforeTail(old, stride) === beforeTail(text, stride)) tail += stride;
  }
  return [head, tail];
}

/** Turns each version of a text into a patch of the last. */
export class Patcher {
  /** Empty unless it was ASCII, since a patch counts bytes. */
  #last = "";

  /** @param {string} text @returns {Patch} */
  patch(text) {
    const [head, tail] = sameEnds(this.#last, text);
    const middle = text.slice(head, text.length - tail);
    const bytes = encode(middle);
    this.#last = bytes.length === middle.length ? text : "";
    return [head, bytes, tail];
  }
}

/** The browser copies what it is given to encode, and a short copy stays in the cache. */
const SLICE = 1 << 16;

/** `TextEncoder.encode` alone is several times slower on ASCII. @param {string} text */
export function encode(text) {
  const [encoder, bytes] = [new TextEncoder(), new Uint8Array(text.length)];
  for (let at = 0; at < text.length; at += SLICE) {
    const slice = text.slice(at, at + SLICE);
    const { read } = encoder.encodeInto(slice, bytes.subarray(at, at + SLICE));
    if (read < slice.length) return encoder.encode(text);
  }
  return bytes;
}
