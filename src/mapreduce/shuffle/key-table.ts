import { ByteBuilder } from '../../formats/bytes/byte-builder.ts';
import { TextSlicer } from '../../formats/bytes/text-slicer.ts';
import { hasNonAsciiByte } from '../../formats/bytes/words.ts';
import { type Key, writeKey } from './keys.ts';

/** Random, so that no input can be crafted to collide. */
const SEED = (Math.random() * 2 ** 32) | 0;
const INITIAL_SLOT_COUNT = 64;
/** An entry is the key's index and its length, then its encoding, padded with zeros to a multiple of four bytes. */
const ENTRY_HEADER_BYTES = 8;

/**
 * Assigns consecutive indexes to distinct keys. Unlike a `Map`, it compares arrays by value, and it copies strings, so
 * that they keep no input alive.
 */
export class KeyTable {
  size = 0;
  readonly #entries = new ByteBuilder();
  /** Pairs of a hash and the offset of a key's encoding, with open addressing. An offset of 0 marks an empty slot. */
  #slots = new Int32Array(2 * INITIAL_SLOT_COUNT);

  /** The bitwise OR of all words of the keys. */
  #keyBits = 0;

  get byteCount(): number {
    return this.#entries.length;
  }

  /** The key's index. A new key gets `size`. */
  getIndex(key: Key): number {
    return this.#lookUp(key, true);
  }

  /** The key's index, or -1 if the table lacks it. */
  findIndex(key: Key): number {
    return this.#lookUp(key, false);
  }

  /** Encodes the key after the last entry, where it stays if it is inserted. */
  #lookUp(key: Key, insertsMissing: boolean): number {
    const entries = this.#entries;
    const entryStart = entries.length;
    const start = entryStart + ENTRY_HEADER_BYTES;
    entries.length = start;
    writeKey(entries, key);
    entries.reserve(4);
    const { view, length: end } = entries;
    entries.length = entryStart;
    view.setInt32(end, 0);
    view.setInt32(start - 4, end - start, true);
    let hash = SEED;
    for (let i = start; i < end; i += 4) {
      hash = Math.imul(hash ^ view.getInt32(i, true), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    hash = Math.imul(hash, 0x85ebca6b);
    hash ^= hash >>> 16;
    const slots = this.#slots;
    const mask = slots.length - 2;
    for (let slot = hash & mask; ; slot = (slot + 2) & mask) {
      const candidate = slots[slot + 1];
      if (candidate === 0) return insertsMissing ? this.#insert(slot, hash, end) : -1;
      if (slots[slot] !== hash) continue;
      let i = -4;
      while (start + i < end && view.getInt32(start + i, true) === view.getInt32(candidate + i, true)) i += 4;
      if (start + i >= end) return view.getInt32(candidate - ENTRY_HEADER_BYTES, true);
    }
  }

  /** Calls `onKey` with each encoded key in index order, then empties the table. */
  drain(onKey: (encodedKey: string, index: number) => void): void {
    const { view } = this.#entries;
    const isAscii = !hasNonAsciiByte(this.#keyBits);
    const slicer = new TextSlicer(true);
    slicer.reset(this.#entries.getContent());
    for (let index = 0, start = ENTRY_HEADER_BYTES; index < this.size; index++) {
      const end = start + view.getInt32(start - 4, true);
      onKey(isAscii ? slicer.sliceAscii(start, end) : slicer.sliceUtf8(start, end), index);
      start = alignToWord(end) + ENTRY_HEADER_BYTES;
    }
    this.size = this.#entries.length = this.#keyBits = 0;
    this.#slots.fill(0);
  }

  #insert(slot: number, hash: number, end: number): number {
    const entries = this.#entries;
    entries.view.setInt32(entries.length, this.size, true);
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = entries.length + ENTRY_HEADER_BYTES;
    for (let i = entries.length + ENTRY_HEADER_BYTES; i < end; i += 4) this.#keyBits |= entries.view.getInt32(i);
    entries.length = alignToWord(end);
    if (4 * ++this.size >= this.#slots.length) this.#grow();
    return this.size - 1;
  }

  #grow(): void {
    const old = this.#slots;
    const slots = new Int32Array(2 * old.length);
    const mask = slots.length - 2;
    for (let i = 0; i < old.length; i += 2) {
      if (old[i + 1] === 0) continue;
      let slot = old[i] & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[i];
      slots[slot + 1] = old[i + 1];
    }
    this.#slots = slots;
  }
}

function alignToWord(offset: number): number {
  return (offset + 3) & ~3;
}
