// A segment holds valid rows as the mapper made them: with their file, with duplicates, and before identity resolution.
// So it never changes when other files do. It is a sequence of chunks. A chunk has rows of one kind and one partition,
// in buckets by the highest bits of their key. Its first record is its index, and the others are its buckets' pages,
// each tagged with its kind. A segment without an index is only pages, in any order.

/** The outputs of a job that writes a segment. */
export const SEGMENT_OUTPUTS = {
  /** The chunks. */
  rows: 'segment_rows',
  /** Pairs of a key and a file that has rows of it. */
  keys: 'segment_keys',
  /** Pairs of keys whose rows may belong to one user. */
  edges: 'segment_edges',
} as const;

/** The side file that limits a job to some keys. It has pairs of a key and the key that chooses its partition. */
export const SELECTION_FILE = 'selection';

/** The tag of a chunk's index. */
export const INDEX_TAG = 9;

/** The positions in a chunk's index. From `FIRST_BUCKET` on, each bucket has the bytes of its records, and its key mask. */
export const [PARTITION_COUNT, PARTITION, FIRST_BUCKET] = [0, 1, 2];

/** The bit that a key sets in its bucket's key mask, by which most keys that a bucket lacks need no read. */
export function getKeyBit(key: number): number {
  return 1 << (Math.imul(key, 0x9e3779b1) >>> 27);
}

/** A key's bucket among `2 ** bucketBits`. */
export function getBucket(key: number, bucketBits: number): number {
  return key >>> (31 - bucketBits);
}
