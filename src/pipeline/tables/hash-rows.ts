import { closeSync, openSync, readSync } from 'node:fs';
import { COMMA, LF, QUOTE } from '../../formats/bytes/ascii.ts';
import type { RepeatFinder } from './repeated-hashes.ts';
import { HASH_SEED, mixHigh, mixLow } from './row-keys.ts';

const CHUNK_BYTES = 1 << 16;

/**
 * Adds the hashes of each data row of a table's file, and of its cells at `keyIndexes`. Returns the number of rows. One
 * writer makes all such files, so equal cells have equal bytes and need no decoding.
 */
export function hashRows(path: string, keyIndexes: readonly number[], keys: RepeatFinder, rows: RepeatFinder): number {
  using cleanUp = new DisposableStack();
  const descriptor = cleanUp.adopt(openSync(path, 'r'), closeSync);
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let [rowHigh, rowLow, keyHigh, keyLow] = [HASH_SEED, 0, HASH_SEED, 0];
  let [rowCount, column, isKey, isQuoted] = [-1, 0, false, false];
  for (let length = readSync(descriptor, chunk); length > 0; length = readSync(descriptor, chunk)) {
    for (let offset = 0; offset < length; offset++) {
      const byte = chunk[offset];
      rowHigh = mixHigh(rowHigh, byte);
      rowLow = mixLow(rowLow, byte);
      if (isKey) {
        keyHigh = mixHigh(keyHigh, byte);
        keyLow = mixLow(keyLow, byte);
      }
      if (byte === QUOTE) isQuoted = !isQuoted;
      if (isQuoted || (byte !== COMMA && byte !== LF)) continue;
      column = byte === COMMA ? column + 1 : 0;
      isKey = keyIndexes.includes(column);
      if (byte === COMMA) continue;
      // The header is not a row.
      if (++rowCount > 0) {
        keys.add(keyHigh, keyLow);
        rows.add(rowHigh, rowLow);
      }
      rowHigh = keyHigh = HASH_SEED;
      rowLow = keyLow = 0;
    }
  }
  return Math.max(0, rowCount);
}
