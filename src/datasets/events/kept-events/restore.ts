import { createLocalRunner } from '../../../mapreduce/local/runner.ts';
import type { LazyViewRequest } from '../../../pipeline/dataset.ts';
import { InputError } from '../../../support/errors.ts';
import { formatCount, formatList } from '../../../support/format.ts';
import type { EventsConfig } from '../config.ts';
import type { EventsPlan } from '../input/plan.ts';
import { EventTableReader } from '../table-reader.ts';
import { planEventSource } from './plan-source.ts';
import { type EventSource, getChangeTime, readEventSource } from './source.ts';
import { writeEventsParquet } from './write-parquet.ts';

/** Reads the input of the run in `request.directory` again, with that run's settings, and writes its kept events. */
export async function restoreEvents(request: LazyViewRequest<EventsConfig>, file: string): Promise<void> {
  const { directory, scratch, signal, progress } = request;
  try {
    const source = readEventSource(directory);
    if (!source) throw new InputError('That run had no event log, or was made by an earlier version.');
    const plan = await restorePlan(source, request);
    const onProgress = progress.update.bind(progress, 'events');
    const keptCount = await writeEventsParquet(
      { plan, runner: createLocalRunner(), scratch, signal, onProgress },
      file,
    );
    const expectedCount = new EventTableReader(directory).accounting.rows.kept;
    // The run may have kept the events of people who were erased since.
    if (plan.settings.erasure ? keptCount > expectedCount : keptCount !== expectedCount)
      throw new InputError(
        `The input now gives ${formatCount(keptCount)} events, and the run kept ${formatCount(expectedCount)}.`,
      );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `The events of the published run are not available, because they are read from its input. ${error.message} ` +
        'Run the pipeline again to query the current input.',
    );
  } finally {
    progress.end('events');
  }
}

async function restorePlan(source: EventSource, request: LazyViewRequest<EventsConfig>): Promise<EventsPlan> {
  const { files } = source;
  if (source.synthetic) return planEventSource(source, request);

  const streams = files.filter(({ original }) => !original);
  if (streams.length > 0) throw new InputError(`It read ${listNames(streams)}, which cannot be read twice.`);
  rejectChangedFiles(files.filter(({ original, changeTime }) => getChangeTime(original) !== changeTime));
  const plan = await planEventSource(source, request);
  const currentFiles = new Map(plan.files.map((file) => [file.original, file]));
  rejectChangedFiles(
    files.filter(({ original, bytes, modified }) => {
      const current = currentFiles.get(original);
      // S3 gives an object's time in whole seconds for HEAD, but may give milliseconds in a listing.
      return current?.bytes !== bytes || Math.abs(current.modified - modified) >= 1000;
    }),
  );
  if (plan.transform?.digest !== source.transformDigest)
    throw new InputError('The transform has changed since, or the working directory is another.');
  return plan;
}

function rejectChangedFiles(files: EventSource['files']): void {
  if (files.length > 0) throw new InputError(`Since then, ${listNames(files)} changed or disappeared.`);
}

function listNames(files: EventSource['files']): string {
  return formatList(files.map(({ name }) => name));
}
