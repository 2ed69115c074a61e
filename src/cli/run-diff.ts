import { existsSync } from 'node:fs';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Session } from '../pipeline/request.ts';
import { findRun, listRuns } from '../pipeline/runs/history.ts';
import { getLatestRunId, outputPaths } from '../pipeline/runs/layout.ts';
import { describeRemoteTables, type RunRecord } from '../pipeline/runs/record.ts';
import { compareTableRows } from '../pipeline/tables/compare-rows.ts';
import { InputError } from '../support/errors.ts';
import { formatCount } from '../support/format.ts';
import { getTableFileName } from '../tables/lookup.ts';
import { formatTable } from './table.ts';

const COUNTS = ['before', 'after', 'added', 'removed', 'changed'] as const;

/** Formats what changed from one run to another: each dataset's own changes, and the rows of each built-in table. */
export async function formatRunDiff(
  { outputDirectory, datasets }: Session,
  beforeId?: string,
  afterId?: string,
): Promise<string> {
  const [before, after] = chooseRuns(outputDirectory, beforeId, afterId);
  const directories = [before, after].map(({ id }) => outputPaths.run(outputDirectory, id)) as [string, string];
  const sections = [`From run ${before.id} to run ${after.id}`];
  for (const dataset of datasets.filter(({ name }) => before.dataSets[name] && after.dataSets[name]))
    sections.push((await dataset.formatChanges?.(...directories))?.join('\n') ?? '');

  await using scratch = await mkdtempDisposable(join(tmpdir(), 'millrace-'));
  const remoteFiles = [before, after].flatMap(({ dataSets }) =>
    Object.values(dataSets).flatMap(({ remoteTables = {} }) => Object.keys(remoteTables)),
  );
  const rows = datasets
    // An unpublished run lacks the tables that publishing would have copied.
    .filter(({ name }) => [before, after].every((run) => run.dataSets[name] || run.verdict === 'passed'))
    .flatMap(({ tables }) => tables)
    .filter((table) => directories.some((directory) => existsSync(join(directory, getTableFileName(table)))))
    .filter((table) => !remoteFiles.includes(getTableFileName(table)))
    .map((table) => {
      const changes = compareTableRows(table, directories, scratch.path);
      return [table.name, ...COUNTS.map((count) => formatCount(changes[count]))];
    });
  return [
    ...sections.filter(Boolean),
    formatTable(['table', 'rows before', 'rows after', ...COUNTS.slice(2)], rows),
    ...(remoteFiles.length > 0
      ? [['Not compared:', ...new Set([before, after].flatMap(describeRemoteTables))].join('\n  ')]
      : []),
  ].join('\n\n');
}

/** By default, the newest run that has tables and the run that it replaced or would have. With one id, that run and `latest`. */
function chooseRuns(outputDirectory: string, beforeId?: string, afterId = 'latest'): [RunRecord, RunRecord] {
  if (beforeId) return [findRunWithTables(outputDirectory, beforeId), findRunWithTables(outputDirectory, afterId)];
  const newest = listRuns(outputDirectory).find(hasTables);
  const previousId = newest?.verdict === 'passed' ? newest.previous : getLatestRunId(outputDirectory);
  if (!newest || !previousId) throw new InputError(`There are no two runs to compare in ${outputDirectory}.`);
  return [findRunWithTables(outputDirectory, previousId), newest];
}

function findRunWithTables(outputDirectory: string, id: string): RunRecord {
  const run = findRun(outputDirectory, id);
  if (!hasTables(run)) throw new InputError(`Run ${run.id} has no tables to compare.`);
  return run;
}

function hasTables({ dataSets }: RunRecord): boolean {
  return Object.keys(dataSets).length > 0;
}
