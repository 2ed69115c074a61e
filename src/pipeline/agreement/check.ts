import { join } from 'node:path';
import { readCsv } from '../../formats/csv/file.ts';
import type { TableDefinition } from '../../tables/definition.ts';
import { listVerifiedTables } from '../../tables/lookup.ts';
import type { RunContext } from '../context.ts';
import { type Check, createCheckResult } from '../gate/check.ts';
import { getVerifierDirectory } from '../runs/layout.ts';
import { type Comparison, compareCopies, type TableCopy } from './compare.ts';

export interface Agreement {
  /** The run's directory. */
  directory: string;
  engine: string;
  table: string;
  /** The columns that identify a row. */
  key: readonly string[];
  /** The jobs' rows, if they are not in `TABLE.csv`. */
  expected?: TableCopy['read'];
  /** Replaces the comparison of the two files. */
  compare?(): Promise<Comparison>;
}

/** One check for each of a run's tables whose definition names `engine` as a verifier. */
export function createAgreementChecks(
  { directory, tables }: Pick<RunContext, 'directory' | 'tables'>,
  engine: string,
  findComparison?: (table: TableDefinition) => Agreement['compare'],
): Check[] {
  return listVerifiedTables(tables, engine).map((table) =>
    createAgreementCheck({ directory, engine, table: table.name, key: table.key, compare: findComparison?.(table) }),
  );
}

/** A table in a CSV file. */
export function openCsvCopy(engine: string, directory: string, table: string): TableCopy {
  return { engine, read: () => readCsv(join(directory, `${table}.csv`)) };
}

/** The hard check that a verifier's table equals the jobs', cell by cell. */
export function createAgreementCheck({ directory, engine, table, key, expected, compare }: Agreement): Check {
  const jobs = openCsvCopy('typescript', directory, table);
  const copies: [TableCopy, TableCopy] = [
    { ...jobs, read: expected ?? jobs.read },
    openCsvCopy(engine, getVerifierDirectory(directory, engine), table),
  ];
  return {
    name: `${engine}_${table}`,
    domain: 'agreement',
    level: 'hard',
    async evaluate() {
      const { rows, differences } = await (compare?.() ?? compareCopies(copies, key));
      const [first] = differences;
      return createCheckResult(
        !first,
        `${rows[0]} equal rows`,
        first ? `${table}, ${first}` : `${rows[1]} equal rows`,
        {
          detail: `The engines disagree on ${table}. ${differences.join('; ')}.`,
        },
      );
    },
  };
}
