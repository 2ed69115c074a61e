import { globSync } from 'node:fs';
import { join } from 'node:path';
import { EVENT_TABLES } from '../../../../jobs/behavior_tables/tables.ts';
import type { Session } from '../../../pipeline/request.ts';
import { listRunIds, outputPaths } from '../../../pipeline/runs/layout.ts';
import { removeTree } from '../../../pipeline/runs/prune.ts';
import { CorruptRecordError, RECORD_FILE, REPORT_FILE } from '../../../pipeline/runs/record.ts';
import { DESCRIPTOR_SUFFIX } from '../../../pipeline/tables/remote-table.ts';
import { getErrorMessage, InputError } from '../../../support/errors.ts';
import { getTableFileName } from '../../../tables/lookup.ts';
import { ACCOUNTING_FILE, REJECTED_FILE } from '../table-reader.ts';
import { JOBS_DIRECTORY } from '../user-jobs/config.ts';
import { METRICS_DIRECTORY } from '../user-metrics/naming.ts';
import { MODELS_DIRECTORY } from '../user-sql/config.ts';
import { removeRows } from './filter-file.ts';
import type { ErasedIdMatcher } from './matcher.ts';
import { redactAccounting, redactRecord } from './records.ts';
import { hasErasedUser, USER_ID_COLUMN } from './row-filters.ts';
import { eraseFromUserTable } from './user-tables.ts';

const PER_USER_FILES = EVENT_TABLES.filter(({ columns }) => USER_ID_COLUMN in columns).map(getTableFileName);
const USER_TABLE_PATTERN = `{${JOBS_DIRECTORY},${METRICS_DIRECTORY},${MODELS_DIRECTORY}}/**/*.*`;
/** Free text that may quote a row, and what a killed process left. */
const DELETED_PATTERNS = ['logs', `${RECORD_FILE}.corrupt`, '**/.*.partial'];

/** What an erasure did to the files of the output directory. */
export interface FileResults {
  removedRowCount: number;
  /** Files that hold a value equal to an erased id, in a column of unknown meaning. */
  possibleMatches: string[];
  /** Files that were deleted because they could not be rewritten, each with the reason. */
  deletedFiles: string[];
}

/** Removes the erased ids from every kept run, and from the records of pruned runs. It is idempotent. */
export async function eraseFromRuns(session: Session, matcher: ErasedIdMatcher): Promise<FileResults> {
  const { outputDirectory, signal } = session;
  const results: FileResults = { removedRowCount: 0, possibleMatches: [], deletedFiles: [] };
  const deleteFile = async (file: string, error: unknown) => {
    await removeTree(file);
    results.deletedFiles.push(`${file}: ${getErrorMessage(error)}`);
  };
  const rewriteFile = <Result>(file: string, rewrite: () => Promise<Result>) => {
    signal.throwIfAborted();
    return rewrite().catch((error) => (isCorruption(error) ? deleteFile(file, error) : Promise.reject(error)));
  };

  for (const directory of listRunDirectories(outputPaths.run(outputDirectory))) {
    for (const path of findFiles(directory, DELETED_PATTERNS)) await removeTree(path);
    for (const file of findFiles(directory, [
      ...PER_USER_FILES,
      ...PER_USER_FILES.map((name) => `engines/*/${name}`),
    ])) {
      await rewriteFile(file, async () => {
        results.removedRowCount += await removeRows(file, (cells) => hasErasedUser(matcher, cells), [USER_ID_COLUMN]);
      });
    }
    for (const file of findFiles(directory, [REJECTED_FILE])) {
      await rewriteFile(file, async () => {
        results.removedRowCount += await removeRows(file, (cells) =>
          cells.some(([column, text]) => column === 'text' && matcher.findIds(text).length > 0),
        );
      });
    }
    for (const file of findFiles(directory, [USER_TABLE_PATTERN]).filter((path) => !isTableMetadata(path))) {
      await rewriteFile(file, async () => {
        const { rowCount, hasPossibleMatch } = await eraseFromUserTable(file, matcher);
        results.removedRowCount += rowCount;
        if (hasPossibleMatch) results.possibleMatches.push(file);
      });
    }
    await rewriteFile(join(directory, ACCOUNTING_FILE), () => redactAccounting(directory, matcher));
    const record = await rewriteFile(join(directory, RECORD_FILE), () => redactRecord(directory, matcher));
    for (const file of findFiles(directory, [REPORT_FILE])) {
      if (record) await session.writeReport(directory, record).catch((error) => deleteFile(file, error));
      else await deleteFile(file, `The run has no valid ${RECORD_FILE}.`);
    }
  }
  for (const directory of listRunDirectories(outputPaths.history(outputDirectory)))
    await rewriteFile(join(directory, RECORD_FILE), () => redactRecord(directory, matcher));
  return results;
}

function listRunDirectories(parent: string): string[] {
  return listRunIds(parent).map((id) => join(parent, id));
}

function findFiles(directory: string, patterns: string[]): string[] {
  return globSync(patterns, { cwd: directory }).map((path) => join(directory, path));
}

function isTableMetadata(path: string): boolean {
  return path.endsWith('.schema.json') || path.endsWith(DESCRIPTOR_SUFFIX);
}

function isCorruption(error: unknown): boolean {
  return error instanceof InputError || error instanceof SyntaxError || error instanceof CorruptRecordError;
}
