import { createHmac } from 'node:crypto';
import { decodeId, IdTexts, NULL_ID } from '../ids.ts';

const BUCKET_BITS = 20;
const DIGEST_CHARACTERS = 32;
const MAX_CACHED_IDS = 1 << 16;

/** An id as it is stored. Its length and bucket exclude nearly every other id without computing an HMAC. */
export type HashedId = [length: number, bucket: number, digest: string];

/** A set of ids that holds only their keyed hashes. `key` is at least 8 bytes in hexadecimal. */
export class HashedIdSet {
  /** The distinct lengths of the ids, in UTF-16 code units. */
  readonly lengths = new Set<number>();
  readonly #key: Buffer;
  readonly #seed: number;
  readonly #multiplier: number;
  readonly #entries = new Map<string, HashedId>();
  readonly #buckets = new Int32Array(1 << (BUCKET_BITS - 5));
  readonly #digestCache = new Map<string, string>();
  readonly #texts = new IdTexts();

  constructor(key: string, entries: readonly HashedId[] = []) {
    this.#key = Buffer.from(key, 'hex');
    this.#seed = this.#key.readInt32LE(0);
    this.#multiplier = this.#key.readInt32LE(4) | 1;
    for (const entry of entries) this.#addEntry(entry);
  }

  add(id: string): void {
    const bucket = this.#getBucket(this.#encode(id), this.#texts.words);
    this.#addEntry([id.length, bucket, this.#computeDigest(id)]);
  }

  has(id: string): boolean {
    return this.lengths.has(id.length) && this.hasCode(this.#encode(id), this.#texts.words);
  }

  /** As `has`, for an id code of a batch. */
  hasCode(code: number, text: Int32Array): boolean {
    if (code === NULL_ID) return false;
    const bucket = this.#getBucket(code, text);
    if (((this.#buckets[bucket >>> 5] >>> bucket) & 1) === 0) return false;
    return this.#entries.has(this.#computeDigest(decodeId(code, text)));
  }

  listEntries(): HashedId[] {
    return [...this.#entries.values()];
  }

  #addEntry(entry: HashedId): void {
    const [length, bucket, digest] = entry;
    this.lengths.add(length);
    this.#buckets[bucket >>> 5] |= 1 << bucket;
    this.#entries.set(digest, entry);
  }

  #encode(id: string): number {
    this.#texts.clear();
    return this.#texts.encode(id);
  }

  /** Buckets are stored, so this function must never change. That is why it does not call `hashId`. */
  #getBucket(code: number, text: Int32Array): number {
    let hash = this.#seed ^ Math.max(code, 0);
    for (let index = ~code; index >= 0; index = text[index] >>> 24 === 0 ? -1 : index + 1)
      hash = Math.imul(hash ^ (hash >>> 15) ^ text[index], 0x2c1b3c6d);
    hash = Math.imul(hash ^ (hash >>> 16), this.#multiplier);
    return Math.imul(hash ^ (hash >>> 15), 0x297a2d39) >>> (32 - BUCKET_BITS);
  }

  #computeDigest(id: string): string {
    if (this.#digestCache.size >= MAX_CACHED_IDS) this.#digestCache.clear();
    return this.#digestCache.getOrInsertComputed(id, () =>
      createHmac('sha256', this.#key).update(id).digest('hex').slice(0, DIGEST_CHARACTERS),
    );
  }
}
