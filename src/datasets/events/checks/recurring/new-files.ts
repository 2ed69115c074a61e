import { openRemoteFiles } from '../../../../engines/hadoop/remote-files.ts';
import { EventParser } from '../../../../events/parse/parser.ts';
import { createSchema } from '../../../../events/schema.ts';
import { loadTransform } from '../../../../events/steps/task-config.ts';
import { type CheckResult, createCheckResult } from '../../../../pipeline/gate/check.ts';
import type { ReadRange } from '../../../../storage/remote-files.ts';
import { formatList, formatQuantity } from '../../../../support/format.ts';
import { readUnterminatedLine } from '../../changes/last-line.ts';
import type { EventsPlan, InputFile } from '../../input/plan.ts';
import { MIN_USUAL_COUNT } from '../day-volumes.ts';
import type { RecurringContext } from './context.ts';

/** A file is expected to have what this share of the published files have: rows, or a final line end. */
const MIN_USUAL_SHARE = 0.75;

/** Fails if a file that is new or changed has no rows, or ends inside a row. */
export async function checkNewFiles(context: RecurringContext): Promise<CheckResult> {
  const violations = [
    ...listFilesWithoutRows(context).map((name) => [name, 'has no data rows']),
    ...(await listTruncatedFiles(context)),
  ];
  return createCheckResult(
    violations.length === 0,
    '0 incomplete files',
    formatQuantity(violations.length, 'incomplete file'),
    {
      detail: `${formatList(
        violations.map((violation) => violation.join(' ')),
        '; ',
      )}. Wait until the export has finished, or export again.`,
      files: violations.map(([name]) => name),
    },
  );
}

/** Where many published files have few rows, as a quiet shop's do, a file with none is no fault. */
function listFilesWithoutRows({
  accounting,
  previous,
  previousManifest,
  plan,
  fileChanges,
}: RecurringContext): string[] {
  const { emptyFiles = plan.empty } = previousManifest;
  const rowCounts = [...previous.accounting.files.map(({ read }) => read), ...emptyFiles.map(() => 0)];
  if (!isUsual(rowCounts.map((rowCount) => rowCount >= MIN_USUAL_COUNT))) return [];
  const headerOnly = new Set(accounting.files.filter(({ read }) => read === 0).map(({ file }) => file));
  return [
    ...[...fileChanges.added, ...fileChanges.changed].map(({ name }) => name).filter((name) => headerOnly.has(name)),
    ...new Set(plan.empty).difference(new Set(emptyFiles)),
  ];
}

/** A last row that is truncated inside its last field may still be readable, so a missing line end counts too. */
async function listTruncatedFiles({
  accounting,
  previousManifest,
  plan,
  fileChanges,
  config,
  signal,
}: RecurringContext): Promise<string[][]> {
  await using remoteFiles = openRemoteFiles(config, signal);
  const expectsLineEnd = isUsual(previousManifest.files.flatMap(({ hasFinalLineEnd }) => hasFinalLineEnd ?? []));
  const unreadable = new Set(
    accounting.files.filter((rows) => rows.malformed + rows.bad_time > 0).map(({ file }) => file),
  );
  const inputs = new Map(plan.files.map((file) => [file.name, file]));
  const violations: string[][] = [];
  for (const { name, hasFinalLineEnd } of [...fileChanges.added, ...fileChanges.changed]) {
    if (hasFinalLineEnd) continue;
    if (unreadable.has(name) && (await hasUnreadableEnd(plan, inputs.get(name) as InputFile, remoteFiles.readRange)))
      violations.push([name, 'ends inside a row']);
    else if (hasFinalLineEnd === false && expectsLineEnd)
      violations.push([name, 'has no final line end, unlike the published files']);
  }
  return violations;
}

async function hasUnreadableEnd(
  { settings, transform }: EventsPlan,
  file: InputFile,
  readRange: ReadRange,
): Promise<boolean> {
  const { name, layout } = file;
  const line = await readUnterminatedLine(file, readRange);
  if (line.length === 0) return false;
  const parser = new EventParser(
    settings,
    createSchema(settings, [layout]),
    transform && loadTransform(transform.bundle),
  );
  parser.parse({ bytes: line, file: name, offset: layout.dataStart }, layout, () => {});
  const { malformed, bad_time } = parser.statistics.getFileRows(name);
  return malformed + bad_time > 0;
}

function isUsual(observations: boolean[]): boolean {
  return observations.length > 0 && observations.filter(Boolean).length >= MIN_USUAL_SHARE * observations.length;
}
