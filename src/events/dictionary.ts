import { compareIds, decodeId, hashId, IdTexts } from './ids.ts';
import { growArray } from './typed-arrays.ts';

const INITIAL_BITS = 8;
const scratchTexts = new IdTexts();

/** Numbers ids 0, 1, 2… as they first appear, so that short integers and long text index the same arrays. */
export class IdDictionary {
  size = 0;
  private codes = new Int32Array(64);
  private readonly texts = new IdTexts();
  /** Pairs of an id's hash and its index plus one. */
  private slots = new Int32Array(2 << INITIAL_BITS);
  private shift = 32 - INITIAL_BITS;

  /** The memory in use. */
  get bytes(): number {
    return 4 * (this.size * 5 + this.texts.size);
  }

  indexOf(code: number, text: Int32Array): number {
    // An integer is its own hash, so that it needs no second comparison.
    const hash = code >= 0 ? code : hashId(code, text) | (1 << 31);
    const { slots } = this;
    for (let slot = this.getFirstSlot(hash); ; slot = (slot + 2) & (slots.length - 1)) {
      const index = slots[slot + 1] - 1;
      if (index < 0) return this.add(code, text, hash, slot);
      if (slots[slot] !== hash) continue;
      if (code >= 0 || compareIds(code, text, this.codes[index], this.texts.words) === 0) return index;
    }
  }

  /** As `indexOf`, for an id given as a string. */
  indexOfText(id: string): number {
    scratchTexts.clear();
    const code = scratchTexts.encode(id);
    return this.indexOf(code, scratchTexts.words);
  }

  /** Writes the index of each of a column's ids. */
  indexAll(codes: Int32Array, text: Int32Array, count: number, indexes: Int32Array): void {
    for (let row = 0; row < count; row++) {
      if (codes[row] >= 0) row = this.indexKnown(codes, row, count, indexes);
      if (row < count) indexes[row] = this.indexOf(codes[row], text);
    }
  }

  getText(index: number): string {
    return decodeId(this.codes[index], this.texts.words);
  }

  /** As `getText`, but a short integer stays a number, which is faster to write. */
  getId(index: number): string | number {
    return this.codes[index] >= 0 ? this.codes[index] : this.getText(index);
  }

  clear(): void {
    this.size = 0;
    this.texts.clear();
    this.slots.fill(0);
  }

  /** Stops at the first id that is text, or new. */
  private indexKnown(codes: Int32Array, from: number, count: number, indexes: Int32Array): number {
    const { slots } = this;
    for (let row = from; row < count; row++) {
      const code = codes[row];
      let slot = this.getFirstSlot(code);
      while (slots[slot] !== code && slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
      if (code < 0 || slots[slot + 1] === 0) return row;
      indexes[row] = slots[slot + 1] - 1;
    }
    return count;
  }

  private getFirstSlot(hash: number): number {
    return (Math.imul(hash, 0x9e3779b1) >>> this.shift) << 1;
  }

  private add(code: number, text: Int32Array, hash: number, slot: number): number {
    const index = this.size++;
    if (index === this.codes.length) this.codes = growArray(this.codes, this.size);
    this.codes[index] = this.texts.copy(code, text);
    this.slots[slot] = hash;
    this.slots[slot + 1] = this.size;
    // A small table is kept sparser: it still fits the cache, and its probes seldom mispredict.
    if (this.size * (this.size < 16_384 ? 8 : 4) > this.slots.length) this.rehash();
    return index;
  }

  private rehash(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 2);
    this.slots = slots;
    this.shift--;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = this.getFirstSlot(old[from]);
      while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}
