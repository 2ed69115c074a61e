import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { OPTIONAL_FIELDS } from '../../../events/fields.ts';
import { requireValidEncoding } from '../../../events/layout/head.ts';
import type { EventSettings } from '../../../events/model.ts';
import type { RowStatistics } from '../../../events/row-statistics.ts';
import { createSchema } from '../../../events/schema.ts';
import { LATE_FIELD_COUNTERS, OPEN_QUOTE_COUNTER } from '../../../events/steps/event-mapper.ts';
import { TRANSFORM_FILE } from '../../../events/steps/task-config.ts';
import { InputError } from '../../../support/errors.ts';
import { sumBy } from '../../../support/sum.ts';
import { joinQuotedLines } from '../input/join-lines.ts';
import type { InputFile } from '../input/plan.ts';
import { getFileRange, restoreFileNames } from '../input/read-blocks.ts';
import type { EventsResult, EventsRun } from './events-run.ts';
import { runTasks } from './run-tasks.ts';

/** About what gzip and zstd make of a log. */
const COMPRESSION_RATIO = 4;

/** Runs a job's bundle over a plan's files, and again where the first pass shows that they need other handling. */
export async function runOnEvents(bundle: string, run: EventsRun): Promise<EventsResult> {
  const { settings } = run.plan;
  let { files } = run.plan;
  let result = await runOnFiles(bundle, files, run);
  const lateFields = Object.keys(result.counters[LATE_FIELD_COUNTERS] ?? {});
  if (run.schema && lateFields.length > 0) throw new Error(`A new file has the field ${lateFields[0]}.`);
  settings.fields.push(...OPTIONAL_FIELDS.filter((field) => lateFields.includes(field)));
  // Line ends inside quotes are too rare to look for beforehand. Each leaves a line with an open quote.
  const [group, name] = OPEN_QUOTE_COUNTER;
  if ((result.counters[group]?.[name] ?? 0) > 0) files = await joinLines(files, result.statistics, run);
  if (lateFields.length > 0 || files.some((file, index) => file !== run.plan.files[index]))
    result = await runOnFiles(bundle, files, run);

  requireConsistentRows(result.statistics, settings);
  return result;
}

/** Throws if the rows together show that the settings do not suit the input. */
export function requireConsistentRows(statistics: RowStatistics, settings: EventSettings): void {
  requireValidEncoding(statistics, settings);
  const currencies = [...statistics.currencies].sort();
  if (currencies.length > 1 && !settings.rates) {
    throw new InputError(
      `Purchases are in several currencies: ${currencies.join(', ')}. Give the factor that converts each in the config, ` +
        `as in rates: { ${currencies.map((currency, index) => `${currency}: ${index === 0 ? 1 : 'FACTOR'}`).join(', ')} }.`,
    );
  }
}

async function joinLines(files: InputFile[], statistics: RowStatistics, run: EventsRun): Promise<InputFile[]> {
  const directory = join(run.scratch, `joined-${crypto.randomUUID()}`);
  mkdirSync(directory, { recursive: true });
  const joined: InputFile[] = [];
  for (const [index, file] of files.entries()) {
    const isWellFormed = statistics.files.get(file.name)?.malformed === 0;
    joined.push(isWellFormed ? file : await joinQuotedLines(file, join(directory, `${index}.csv`), run.runner.remote));
  }
  return joined;
}

function runOnFiles(bundle: string, files: InputFile[], run: EventsRun): Promise<EventsResult> {
  const { settings, transform } = run.plan;
  const layouts = files.map(({ layout }) => layout);
  const { schema = createSchema(settings, layouts), writesBatches } = run;
  const writesSegment = run.chooseSegment?.(schema);
  const fileConfigs = Object.fromEntries(files.map(({ path, name, layout }) => [path, { name, layout }]));
  return runTasks(bundle, run, {
    inputs: files.map(({ path }) => path),
    inputBytes: sumBy(files.map(getFileRange), ({ size, compression }) => size * (compression ? COMPRESSION_RATIO : 1)),
    sideFiles: transform && { [TRANSFORM_FILE]: transform.bundle },
    config: { schema, files: fileConfigs, writesBatches, writesSegment },
  }).catch((error) => Promise.reject(restoreFileNames(error, files)));
}
