import { getErrorMessage } from '../../support/errors.ts';
import type { TableDefinition } from '../../tables/definition.ts';
import type { Check, CheckResult } from '../gate/check.ts';
import { expectNone, mergeViolations, type Violations } from '../gate/violations.ts';
import { type RowListener, scanTable, type TableScan } from './scan.ts';

/** The checks that derive from table definitions. They share one pass over each file in a run's directory. */
export class TableChecks {
  readonly #directory: string;
  readonly #scratch: string;
  readonly #scans = new Map<string, TableScan | Error>();
  readonly #listeners = new Map<string, RowListener[]>();

  constructor({ directory, scratch }: { directory: string; scratch: string }) {
    this.#directory = directory;
    this.#scratch = scratch;
  }

  /** Describes each of `tables` whose file is missing, or does not match its columns. */
  listUnreadableTables(tables: readonly TableDefinition[]): string[] {
    return tables.flatMap((table) => {
      try {
        return this.scan(table).invalidRows.examples.slice(0, 1);
      } catch (error) {
        return getErrorMessage(error);
      }
    });
  }

  /** Fails if two rows of one of `tables` have the same key. */
  checkUniqueKeys(tables: readonly TableDefinition[]): CheckResult {
    return expectNone(
      tables.map((table) => this.scan(table).repeatedKeys),
      'repeated key',
    );
  }

  /** One check for each name under `checks` in the definitions. Tables that use the same name share the check. */
  createRowChecks(tables: readonly TableDefinition[]): Check[] {
    const rules = tables.flatMap((table) =>
      Object.entries(table.checks ?? {}).map(([name, rule]) => ({ table, name, rule })),
    );
    return [...Map.groupBy(rules, ({ name }) => name)].map(([name, group]) => ({
      name,
      domain: group[0].rule.domain ?? 'validity',
      level: group[0].rule.level ?? 'hard',
      evaluate: () =>
        expectNone(
          group.map(({ table }) => this.scan(table).rowChecks[name]),
          'invalid row',
        ),
    }));
  }

  /** Passes each row of a table to `listener` when the table is scanned. Call it before the first scan. */
  addRowListener(tableName: string, listener: RowListener): void {
    this.#listeners.getOrInsert(tableName, []).push(listener);
  }

  /** Supplies the scans of a table's partitions by key, or their error. The table's file is then not read. */
  setScans(table: TableDefinition, scans: readonly TableScan[] | Error): void {
    this.#scans.set(table.name, scans instanceof Error ? scans : mergeScans(table, scans));
  }

  /** Reads a table's file on the first call only. Every call throws if the file is malformed. */
  scan(table: TableDefinition): TableScan {
    const result = this.#scans.getOrInsertComputed(table.name, () => {
      try {
        return scanTable(this.#directory, table, this.#scratch, this.#listeners.get(table.name));
      } catch (error) {
        return error as Error;
      }
    });
    if ('rowChecks' in result) return result;
    throw result;
  }
}

function mergeScans({ checks = {} }: TableDefinition, scans: readonly TableScan[]): TableScan {
  const merge = (getViolations: (scan: TableScan) => Violations) => mergeViolations(scans.map(getViolations));
  return {
    invalidRows: merge((scan) => scan.invalidRows),
    repeatedKeys: merge((scan) => scan.repeatedKeys),
    rowChecks: Object.fromEntries(Object.keys(checks).map((name) => [name, merge((scan) => scan.rowChecks[name])])),
  };
}
