import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { TableDefinition, TableRow } from '../../tables/definition.ts';
import { getTableFileName } from '../../tables/lookup.ts';
import { addViolation, createViolations, type Violations } from '../gate/violations.ts';
import { readTableRows } from './read-rows.ts';
import { RepeatFinder } from './repeated-hashes.ts';
import { estimateRowCount, getKey, hashText } from './row-keys.ts';

/** Receives each row of a table during its scan. */
export type RowListener = (row: TableRow) => void;

/** What one pass over a table's file found. */
export interface TableScan {
  /** Rows with an empty key or a negative count. */
  invalidRows: Violations;
  repeatedKeys: Violations;
  /** By the name of the definition's row check. */
  rowChecks: Record<string, Violations>;
}

/** Evaluates a definition's key and row checks against its file, in constant memory. It throws if the file is malformed. */
export function scanTable(
  directory: string,
  table: TableDefinition,
  scratch: string,
  listeners: readonly RowListener[] = [],
): TableScan {
  const [file, columns] = [getTableFileName(table), Object.entries(table.columns)];
  const counts = columns.flatMap(([name, type]) => (type === 'count' ? name : []));
  const checks = Object.entries(table.checks ?? {}).map(([name, check]) => ({
    name,
    check,
    violations: createViolations(),
  }));
  const invalidRows = createViolations();
  using finder = new RepeatFinder(scratch, estimateRowCount(table, statSync(join(directory, file)).size));
  for (const row of readTableRows(directory, table)) {
    const key = getKey(table, row);
    const [high, low] = hashText(key);
    finder.add(high, low);
    if (key === '' || counts.some((name) => (row[name] as number) < 0)) {
      addViolation(invalidRows, `${file} has an empty key or a negative count in the row ${Object.values(row)}`);
    }
    for (const listener of listeners) listener(row);
    for (const { check, violations } of checks) {
      const violation = check.findViolation(row);
      if (violation !== undefined) addViolation(violations, `${file}, ${formatKey(key)}: ${violation}`);
    }
  }
  return {
    invalidRows,
    repeatedKeys: findRepeatedKeys(directory, table, new Set(finder.repeats())),
    rowChecks: Object.fromEntries(checks.map(({ name, violations }) => [name, violations])),
  };
}

/** Different keys may have equal hashes, so a second pass compares the keys themselves. */
function findRepeatedKeys(directory: string, table: TableDefinition, repeatedHashes: Set<string>): Violations {
  const [violations, seen] = [createViolations(), new Set<string>()];
  if (repeatedHashes.size === 0) return violations;
  for (const row of readTableRows(directory, table)) {
    const key = getKey(table, row);
    if (!repeatedHashes.has(hashText(key).join(':'))) continue;
    if (seen.has(key)) addViolation(violations, `${getTableFileName(table)} repeats ${formatKey(key)}`);
    seen.add(key);
  }
  return violations;
}

function formatKey(key: string): string {
  return key.replaceAll('\0', '/');
}
