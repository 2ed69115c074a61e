import { KeyTable } from '../shuffle/key-table.ts';
import type { Key } from '../shuffle/keys.ts';
import { HeapMonitor } from './heap-monitor.ts';
import { checkKeyTypes, JoinKeyReader, type KeySource } from './join-keys.ts';
import type { Sink } from './plan.ts';

export interface BroadcastJoinOptions {
  sides: readonly KeySource[];
  /** The index of the side that is held in memory. Its records come first. */
  buildSide: number;
  /** Whether the other side's records are kept without a match. */
  keepsUnmatched: boolean;
  memory: number;
}

/**
 * A hash join inside the mapper. It throws if the build side outgrows `memory`, or if the keys' types need the check
 * that only a reducer can make. The runner then falls back to the shuffle.
 */
export function createBroadcastJoin(
  next: Sink<[unknown, unknown]>,
  { sides, buildSide, keepsUnmatched, memory }: BroadcastJoinOptions,
): Sink<[side: number, record: unknown]> {
  const keyReaders = sides.map((side) => new JoinKeyReader(side));
  const heap = new HeapMonitor(memory / 2);
  const keys = new KeyTable();
  /** Each key's first record by key index, and any further ones. */
  const firstRecords: unknown[] = [];
  const furtherRecords = new Map<number, unknown[]>();

  const insert = (key: Key, record: unknown): void => {
    const index = keys.getIndex(key);
    if (index === firstRecords.length) firstRecords.push(record);
    else furtherRecords.getOrInsertComputed(index, () => []).push(record);
    if (heap.isOverLimit()) throw new RangeError("A join's smaller side does not fit in memory.");
  };
  const pushPair = (built: unknown, probed: unknown): void =>
    next.push(buildSide === 0 ? [built, probed] : [probed, built]);
  const probe = (key: Key, record: unknown): void => {
    const index = key === null ? -1 : keys.findIndex(key);
    if (index < 0) {
      if (keepsUnmatched) pushPair(undefined, record);
      return;
    }
    pushPair(firstRecords[index], record);
    if (furtherRecords.size > 0) for (const built of furtherRecords.get(index) ?? []) pushPair(built, record);
  };

  return {
    push(sideRecord) {
      const key = keyReaders[sideRecord[0]].readKey(sideRecord[1]);
      if (sideRecord[0] !== buildSide) probe(key, sideRecord[1]);
      else if (key !== null) insert(key, sideRecord[1]);
    },
    finish() {
      checkKeyTypes([keyReaders.map((reader) => reader.listTypeNames())], sides);
      next.finish();
    },
  };
}
