import { join } from 'node:path';
import { InputError } from '../../support/errors.ts';
import { getLatestRunId, listRunIds, outputPaths } from './layout.ts';
import { type RunRecord, readRecord } from './record.ts';

/** The runs whose files are kept, newest first. */
export function listRuns(outputDirectory: string): RunRecord[] {
  return readRecords(outputPaths.run(outputDirectory));
}

/** The kept runs and the pruned ones, newest first. */
export function listHistory(outputDirectory: string): RunRecord[] {
  const records = new Map(
    [...readRecords(outputPaths.history(outputDirectory)), ...listRuns(outputDirectory)].map((record) => [
      record.id,
      record,
    ]),
  );
  return [...records.values()].sort((a, b) => (a.id < b.id ? 1 : -1));
}

/** The kept runs that are newer than the run `id` and were rolled back, newest first. */
export function listWithdrawnRuns(outputDirectory: string, id: string): RunRecord[] {
  return listRuns(outputDirectory).filter((run) => run.rolledBack && run.id > id);
}

/** The published run, if there is one. */
export function readLatestRun(outputDirectory: string): RunRecord | undefined {
  const id = getLatestRunId(outputDirectory);
  return id ? readRecord(outputPaths.run(outputDirectory, id)) : undefined;
}

/** The kept run with this id, or the published one for `latest`. */
export function findRun(outputDirectory: string, id: string): RunRecord {
  const record =
    id === 'latest' ? readLatestRun(outputDirectory) : listRuns(outputDirectory).find((run) => run.id === id);
  if (!record)
    throw new InputError(`No run ${id} is kept in ${outputDirectory}. \`millrace runs\` lists those that are.`);
  return record;
}

function readRecords(directory: string): RunRecord[] {
  return listRunIds(directory).flatMap((id) => {
    try {
      return [readRecord(join(directory, id))];
    } catch {
      // A run that is being created or removed has no record, and one corrupt record must not hide the others.
      return [];
    }
  });
}
