import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describeChecks, listFailedChecks } from '../pipeline/gate/status.ts';
import type { Session } from '../pipeline/request.ts';
import { findRun, listRuns } from '../pipeline/runs/history.ts';
import { getLatestRunId, outputPaths } from '../pipeline/runs/layout.ts';
import type { RunRecord } from '../pipeline/runs/record.ts';
import { formatDuration } from '../support/duration.ts';
import { InputError } from '../support/errors.ts';
import { formatCount } from '../support/format.ts';
import { tryAcquireLock } from '../support/lock.ts';
import { escapeControlCharacters } from '../support/printable.ts';
import { formatRunSummary } from './summary.ts';
import { formatTable } from './table.ts';

/** Formats the kept runs as a table, newest first. Returns undefined if there are none. */
export function formatRunList({ outputDirectory, datasets }: Session): string | undefined {
  const latest = getLatestRunId(outputDirectory);
  const rows = listRuns(outputDirectory).map((run) => [
    run.id === latest ? 'latest' : '',
    run.id,
    getCurrentStatus(outputDirectory, run),
    run.synthetic
      ? 'synthetic'
      : Object.entries(run.dataSets)
          .flatMap(([name, origin]) => (origin.run === run.id ? name : []))
          .join(', '),
    run.engine,
    datasets
      .flatMap((dataset) => dataset.getKeptRowCount?.(run) ?? [])
      .map(formatCount)
      .join(', '),
    formatDuration(run.seconds),
    describeChecks(run.checks),
  ]);
  return rows.length > 0
    ? formatTable(['', 'run', 'verdict', 'data', 'engine', 'kept', 'time', 'checks'], rows)
    : undefined;
}

/** Formats one run: its plan, stages, failed checks, offending files and logs. */
export function formatRunDetails(session: Session, requestedId?: string): string {
  const { outputDirectory, datasets } = session;
  const id = requestedId ?? listRuns(outputDirectory)[0]?.id;
  if (!id) throw new InputError(`There are no runs in ${outputDirectory}.`);
  const run = findRun(outputDirectory, id);
  const directory = outputPaths.run(outputDirectory, run.id);
  const logs = existsSync(join(directory, 'logs'))
    ? readdirSync(join(directory, 'logs')).map((log) => join('logs', log))
    : [];
  const existing = (files: string[]) => files.map((file) => join(directory, file)).filter(existsSync);
  const stages = run.stages.map(({ name, status, seconds }) => [
    name,
    status,
    seconds === undefined ? '' : formatDuration(seconds),
  ]);
  return [
    run.chose.join('\n'),
    stages.length > 0 && formatTable(['stage', 'result', 'time'], stages),
    formatRunSummary(session, run),
    formatSection('Offending files', [...new Set(listFailedChecks(run.checks).flatMap((check) => check.files ?? []))]),
    formatSection('Samples of rejected rows', existing(datasets.flatMap(({ localViews = [] }) => localViews))),
    formatSection('Logs', existing(logs)),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** A run that is recorded as `running` while the lock is free was killed. */
function getCurrentStatus(outputDirectory: string, { verdict }: RunRecord): string {
  using free = verdict === 'running' ? tryAcquireLock(outputPaths.lock(outputDirectory)) : undefined;
  return free ? 'killed' : verdict.replaceAll('_', ' ');
}

function formatSection(title: string, lines: string[]): string {
  return lines.length > 0 ? [`${title}:`, ...lines.map((line) => `  ${escapeControlCharacters(line)}`)].join('\n') : '';
}
