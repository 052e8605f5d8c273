// Decodes the .lzma format, which packs the page a fifth smaller than the gzip that browsers can undo themselves.
// The decoders on npm are either slow or several times this size. It trusts its input, which is the page's own.

/** Where each table of probabilities starts. */
const [IS_MATCH, IS_REPEAT, IS_OLDER, IS_THIRD, IS_FOURTH, IS_LONG] = [0, 192, 204, 216, 228, 240];
const [SLOTS, NEAR_BITS, LOW_BITS, MATCH_LENGTH, REPEAT_LENGTH, LITERALS] = [432, 688, 816, 832, 1346, 1860];

const HEADER_BYTES = 13;

/** Takes a stream whose header states its size. @param {Uint8Array} packed */
export function unpackLzma(packed) {
  const [contextBits, literalBits, positionBits] = [packed[0] % 9, ((packed[0] / 9) | 0) % 5, (packed[0] / 45) | 0];
  const output = new Uint8Array(new DataView(packed.buffer, packed.byteOffset).getUint32(5, true));
  const coder = new RangeDecoder(packed, LITERALS + (768 << (contextBits + literalBits)));
  /** The last four distances, the latest first. */
  const distances = [1, 1, 1, 1];
  // The state sums up the kinds of the last few items. Below 7, the very last was a literal.
  for (let at = 0, state = 0; at < output.length;) {
    const position = at & ((1 << positionBits) - 1);
    if (!coder.bit(IS_MATCH + state * 16 + position)) {
      const previous = at ? output[at - 1] : 0;
      const context = ((at & ((1 << literalBits) - 1)) << contextBits) + (previous >> (8 - contextBits));
      output[at] = coder.literal(LITERALS + 768 * context, state < 7 ? -1 : output[at - distances[0]]);
      at++;
      state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
      continue;
    }
    let length = 1;
    if (!coder.bit(IS_REPEAT + state)) {
      length = coder.length(MATCH_LENGTH, position);
      promote(distances, 3, coder.distance(length));
      state = state < 7 ? 7 : 10;
    } else {
      const age = coder.bit(IS_OLDER + state) && 1 + (coder.bit(IS_THIRD + state) && 1 + coder.bit(IS_FOURTH + state));
      promote(distances, age, distances[age]);
      if (age || coder.bit(IS_LONG + state * 16 + position)) length = coder.length(REPEAT_LENGTH, position);
      state = state >= 7 ? 11 : length > 1 ? 8 : 9;
    }
    for (const end = at + length; at < end; at++) output[at] = output[at - distances[0]];
  }
  return output;
}

/** Puts `distance` first, and drops the one at `age`. @param {number[]} distances @param {number} age @param {number} distance */
function promote(distances, age, distance) {
  for (; age > 0; age--) distances[age] = distances[age - 1];
  distances[0] = distance;
}

class RangeDecoder {
  /** @param {Uint8Array} input @param {number} probabilities */
  constructor(input, probabilities) {
    this.input = input;
    this.at = HEADER_BYTES + 5;
    /** The range and the code. As plain numbers, they would be boxed whenever they passed 31 bits. */
    this.bounds = Uint32Array.of(-1, new DataView(input.buffer, input.byteOffset).getUint32(HEADER_BYTES + 1));
    this.chances = new Uint16Array(probabilities).fill(1024);
  }

  /** One bit, by the probability at `index`, which then learns from it. @param {number} index */
  bit(index) {
    const { bounds, chances } = this;
    const chance = chances[index];
    const split = (bounds[0] >>> 11) * chance;
    const bit = bounds[1] < split ? 0 : 1;
    bounds[0] = bit ? bounds[0] - split : split;
    bounds[1] -= bit ? split : 0;
    chances[index] = bit ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    this.refill();
    return bit;
  }

  /** One bit that is as likely to be 0 as 1. */
  evenBit() {
    const { bounds } = this;
    bounds[0] >>>= 1;
    const bit = bounds[1] < bounds[0] ? 0 : 1;
    if (bit) bounds[1] -= bounds[0];
    this.refill();
    return bit;
  }

  refill() {
    const { bounds } = this;
    if (bounds[0] >>> 24) return;
    bounds[0] <<= 8;
    bounds[1] = (bounds[1] << 8) | this.input[this.at++];
  }

  /** A number, highest bit first. @param {number} table @param {number} bits */
  number(table, bits) {
    let node = 1;
    while (node < 1 << bits) node = node * 2 + this.bit(table + node);
    return node - (1 << bits);
  }

  /** A number, lowest bit first. @param {number} table @param {number} bits */
  reversed(table, bits) {
    let value = 0;
    for (let index = 0, node = 1; index < bits; index++) {
      node = node * 2 + this.bit(table + node);
      value |= (node & 1) << index;
    }
    return value;
  }

  /** A byte. While it agrees with `likely`, unless that is -1, it has tables of its own. @param {number} table @param {number} likely */
  literal(table, likely) {
    let node = 1;
    for (let shift = 7; shift >= 0; shift--) {
      const expected = (likely >> shift) & 1;
      const bit = this.bit(table + node + (likely < 0 ? 0 : 256 << expected));
      if (bit !== expected) likely = -1;
      node = node * 2 + bit;
    }
    return node & 255;
  }

  /** @param {number} table @param {number} position */
  length(table, position) {
    if (!this.bit(table)) return 2 + this.number(table + 2 + position * 8, 3);
    if (!this.bit(table + 1)) return 10 + this.number(table + 130 + position * 8, 3);
    return 18 + this.number(table + 258, 8);
  }

  /** @param {number} length */
  distance(length) {
    const slot = this.number(SLOTS + 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return 1 + slot;
    const bits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << bits;
    if (slot < 14) return 1 + base + this.reversed(NEAR_BITS + base - slot, bits);
    let middle = 0;
    for (let index = 4; index < bits; index++) middle = middle * 2 + this.evenBit();
    return 1 + base + middle * 16 + this.reversed(LOW_BITS, 4);
  }
}
