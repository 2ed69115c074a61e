const INITIAL_SLOTS = 1 << 12;
const SLOT_WORDS = 4;

/** Builds a 64-bit hash of some ids and integers, as two independent halves. */
export class Fingerprint {
  high = 0;
  low = 0;

  start(seed: number): this {
    this.high = 0x243f6a88;
    this.low = 0x13198a2e;
    return this.addInteger(seed);
  }

  addInteger(value: number): this {
    const high = Math.imul(this.high ^ value, 0x9e3779b1);
    const low = Math.imul(this.low + value, 0x85ebca6b) ^ (high >>> 11);
    this.high = (Math.imul(high ^ (high >>> 15), 0x2c1b3c6d) + (low >>> 7)) | 0;
    this.low = Math.imul(low ^ (low >>> 13), 0xc2b2ae35) ^ (low >>> 19);
    return this;
  }

  /** Adds an id by its content. */
  addId(code: number, text: Int32Array): this {
    if (code >= 0) return this.addInteger(code).addInteger(-1);
    for (let index = ~code; ; index++) {
      this.addInteger(text[index]);
      if (text[index] >>> 24 === 0) return this;
    }
  }

  /** Adds an integer of up to 53 bits, or NaN. */
  addNumber(value: number): this {
    return this.addInteger(value | 0).addInteger(Number.isNaN(value) ? -1 : (value / 2 ** 32) | 0);
  }
}

/** A set of fingerprints, each with two integers. */
export class FingerprintSet {
  size = 0;
  /** The integers of the entry that `add` last found. */
  foundFirst = 0;
  foundSecond = 0;
  #slots = new Int32Array(INITIAL_SLOTS * SLOT_WORDS);

  /** Returns false, and sets `foundFirst` and `foundSecond`, if the fingerprint is there already. */
  add({ high, low }: Fingerprint, first = 0, second = 0): boolean {
    const slots = this.#slots;
    // A zero marks a free slot.
    const mark = low | 1;
    const index = findSlot(slots, high | 0, mark);
    if (slots[index + 1] !== 0) {
      this.foundFirst = slots[index + 2];
      this.foundSecond = slots[index + 3];
      return false;
    }
    slots[index] = high;
    slots[index + 1] = mark;
    slots[index + 2] = first;
    slots[index + 3] = second;
    if (++this.size * 2 * SLOT_WORDS > slots.length) this.#grow();
    return true;
  }

  /** Empties the set if it is over a quarter full, so that it stays in the processor's cache. */
  trim(): void {
    if (this.size * 4 > INITIAL_SLOTS) this.clear();
  }

  clear(): void {
    if (this.#slots.length > INITIAL_SLOTS * SLOT_WORDS) this.#slots = new Int32Array(INITIAL_SLOTS * SLOT_WORDS);
    else if (this.size > 0) this.#slots.fill(0);
    this.size = 0;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(old.length * 2);
    for (let from = 0; from < old.length; from += SLOT_WORDS) {
      if (old[from + 1] === 0) continue;
      const index = findSlot(this.#slots, old[from], old[from + 1]);
      for (let word = 0; word < SLOT_WORDS; word++) this.#slots[index + word] = old[from + word];
    }
  }
}

/** The index of the fingerprint's slot, or of the free one where it belongs. */
function findSlot(slots: Int32Array, high: number, mark: number): number {
  const mask = slots.length - SLOT_WORDS;
  let index = ((high ^ (high >>> 16)) * SLOT_WORDS) & mask;
  while (slots[index + 1] !== 0 && (slots[index] !== high || slots[index + 1] !== mark))
    index = (index + SLOT_WORDS) & mask;
  return index;
}
