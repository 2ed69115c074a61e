import { crc32 } from 'node:zlib';
import type { TableDefinition, TableRow } from '../../tables/definition.ts';

const BYTES_PER_CELL = 5;

/** The initial high half of a hash. */
export const HASH_SEED = 0x811c9dc5 | 0;

/** A row's key cells as one string. */
export function getKey({ key }: TableDefinition, row: TableRow): string {
  let text = `${row[key[0]] ?? ''}`;
  for (let index = 1; index < key.length; index++) text += `\0${row[key[index]] ?? ''}`;
  return text;
}

/** A hash of a row's cells at `keyIndexes`, which is the same in every task. */
export function hashKeyCells(cells: readonly string[], keyIndexes: readonly number[]): number {
  return crc32(keyIndexes.map((index) => cells[index]).join());
}

/** The two halves of a 64-bit hash, for `RepeatFinder`. */
export function hashText(text: string): [high: number, low: number] {
  let high = HASH_SEED;
  let low = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    high = mixHigh(high, code);
    low = mixLow(low, code);
  }
  return [high, low];
}

/** Adds a character or a byte to a hash's high half. */
export function mixHigh(high: number, code: number): number {
  return Math.imul(high ^ code, 0x01000193);
}

/** The same for its low half, which starts at 0. */
export function mixLow(low: number, code: number): number {
  const product = Math.imul(low + code, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** About how many rows a table has in `bytes` of its file. */
export function estimateRowCount({ columns }: TableDefinition, bytes: number): number {
  return bytes / (BYTES_PER_CELL * Object.keys(columns).length);
}
