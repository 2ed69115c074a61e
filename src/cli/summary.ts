import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describeChecks, formatFailedChecks, getRunStatus, listFailedChecks } from '../pipeline/gate/status.ts';
import type { Session } from '../pipeline/request.ts';
import { getLatestRunId, outputPaths } from '../pipeline/runs/layout.ts';
import { describeRemoteTables, REPORT_FILE, type RunRecord, type RunStatus } from '../pipeline/runs/record.ts';
import { getViewName } from '../pipeline/sql/table-names.ts';
import { listBuiltInTableNames } from '../pipeline/tables/built-in-names.ts';
import { formatDuration } from '../support/duration.ts';

const STATUS_TEXTS: Record<RunStatus, string> = {
  passed: 'passed the gate',
  failed: 'failed the gate',
  bad_input: 'had bad input',
  could_not_run: 'could not finish',
  stopped: 'stopped as asked',
  running: 'has not finished',
};

/** Formats a run's outcome: row counts, checks, errors, and the report's path. */
export function formatRunSummary({ outputDirectory, datasets }: Session, record: RunRecord): string {
  const { id, verdict, checks, skipped, error, dataSets } = record;
  const published = getLatestRunId(outputDirectory) === id;
  const report = join(
    published ? outputPaths.latest(outputDirectory) : outputPaths.run(outputDirectory, id),
    REPORT_FILE,
  );
  const copiedDatasets = Object.entries(dataSets).filter(([, origin]) => origin.run !== id);
  const duration = formatDuration(record.seconds);
  return [
    ...datasets.flatMap((dataset) => (dataSets[dataset.name]?.run === id && dataset.formatSummary?.(record)) || []),
    checks.length > 0 && `Checks: ${describeChecks(checks)}`,
    ...formatFailedChecks(checks),
    formatAcceptAdvice(datasets, record),
    skipped.length > 0 && `Verifiers left out: ${skipped.join(', ')}`,
    ...describeShadowedTables(datasets, record),
    ...copiedDatasets.map(([dataset, { run }]) => `The ${dataset} tables were copied from run ${run}.`),
    ...describeRemoteTables(record),
    error && `millrace: ${error}`,
    `Run ${id}${record.synthetic ? ' (SYNTHETIC data)' : ''} ${STATUS_TEXTS[verdict]} after ${duration}, and is ${published ? '' : 'not '}published.`,
    existsSync(outputPaths.scratch(outputDirectory, id)) &&
      verdict !== 'running' &&
      'The same command with --resume continues from its finished stages.',
    existsSync(report) && `Report: ${report}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** A job may have a built-in table's name, since it may be older than that table. */
function describeShadowedTables(datasets: Session['datasets'], { dataSets }: RunRecord): string[] {
  const builtInNames = listBuiltInTableNames(datasets);
  return Object.values(dataSets)
    .flatMap(({ tables }) => tables.filter((file) => file.includes('/')))
    .map((file) => [file, getViewName(file).toLowerCase()])
    .filter(([, name]) => builtInNames.has(name))
    .map(
      ([file, name]) =>
        `${file} is the table ${name} in SQL, and the built-in one is builtin_${name}. Rename the job to use the supplied dashboards.`,
    );
}

/** Names the option that would publish the run, if `--accept` applies to every check that stopped it. */
function formatAcceptAdvice(datasets: Session['datasets'], { checks }: RunRecord): string | undefined {
  const names = listFailedChecks(checks).flatMap(({ name, level, accepted }) =>
    level === 'hard' || accepted ? name : [],
  );
  const acceptable = datasets.flatMap(({ acceptableChecks = [] }) => acceptableChecks);
  if (getRunStatus(checks) === 'passed' || !names.every((name) => acceptable.includes(name))) return undefined;
  return `If this input is correct, publish it with --accept ${names.join(',')}`;
}
