import { join } from 'node:path';
import { execa } from 'execa';
import { EVENT_TABLES } from '../../jobs/behavior_tables/tables.ts';
import { openCsvCopy } from '../../src/pipeline/agreement/check.ts';
import { compareCopies } from '../../src/pipeline/agreement/compare.ts';
import type { TableDefinition } from '../../src/tables/definition.ts';

/** The tables that the peers compute from a five-column log. */
const BEHAVIOR_TABLE_NAMES = ['daily', 'hourly', 'reach', 'funnel', 'categories', 'retention', 'users', 'segments'];

/** Throws unless two directories have equal, non-empty CSV files of `tables`, in any row order. */
export async function assertEqualTables(
  actual: string,
  expected: string,
  tables: readonly Pick<TableDefinition, 'name' | 'key'>[] = EVENT_TABLES.filter(({ name }) =>
    BEHAVIOR_TABLE_NAMES.includes(name),
  ),
): Promise<void> {
  for (const { name, key } of tables) {
    // Sorting is faster than hashing for millions of users.
    if (name === 'users') {
      await assertEqualLines([join(actual, 'users.csv')], [join(expected, 'users.csv')]);
      continue;
    }
    const { rows, differences } = await compareCopies(
      [openCsvCopy('Millrace', actual, name), openCsvCopy('the baseline', expected, name)],
      key,
    );
    if (differences.length > 0) throw new Error(`The outputs differ in ${name}: ${differences.join('; ')}`);
    if (rows[0] === 0) throw new Error(`Both outputs have no rows in ${name}.`);
  }
}

/** Throws unless two sets of files have the same lines, in any order. `columns` limits the number of columns compared. */
export async function assertEqualLines(actual: string[], expected: string[], columns?: number): Promise<void> {
  const digests = [actual, expected].map(async (files) => {
    const lines = execa('cut', ['-f', `1-${columns ?? ''}`, ...files], { buffer: false, stdin: 'ignore' });
    return (await lines.pipe('sort', ['--buffer-size=20%'], { env: { LC_ALL: 'C' }, buffer: false }).pipe('cksum'))
      .stdout;
  });
  const [left, right] = await Promise.all(digests);
  if (left !== right) throw new Error(`The outputs differ: ${actual} and ${expected}`);
  if (left.endsWith(' 0')) throw new Error('Both outputs are empty.');
}
