import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sumBy } from '../../support/sum.ts';
import type { TableDefinition } from '../../tables/definition.ts';
import { getTableFileName, listColumnNames } from '../../tables/lookup.ts';
import { hashRows } from './hash-rows.ts';
import { RepeatFinder } from './repeated-hashes.ts';
import { estimateRowCount } from './row-keys.ts';

/** How many rows a table has in two runs, and how many differ by key. */
export type RowChanges = Record<'before' | 'after' | 'added' | 'removed' | 'changed', number>;

/**
 * Compares a table in two runs' directories, in any row order and in constant memory. A missing file has no rows. Keys
 * are unique within a run, so a 64-bit hash that occurs twice is a key, or a whole row, that both runs have.
 */
export function compareTableRows(
  table: TableDefinition,
  directories: [before: string, after: string],
  scratch: string,
): RowChanges {
  const paths = directories.map((directory) => join(directory, getTableFileName(table)));
  const expectedCount = estimateRowCount(
    table,
    sumBy(paths.filter(existsSync), (path) => statSync(path).size),
  );
  using keys = new RepeatFinder(scratch, expectedCount);
  using rows = new RepeatFinder(scratch, expectedCount);
  const keyIndexes = table.key.map((name) => listColumnNames(table).indexOf(name));
  const [before, after] = paths.map((path) => (existsSync(path) ? hashRows(path, keyIndexes, keys, rows) : 0));
  const commonCount = keys.countRepeats();
  return {
    before,
    after,
    added: after - commonCount,
    removed: before - commonCount,
    changed: commonCount - rows.countRepeats(),
  };
}
