import { getErrorMessage, InputError } from '../../support/errors.ts';
import { readPartitions } from '../layout/input-columns.ts';
import { type EventRecord, isObject } from './record-paths.ts';

/** One record of a file to any number of flat records. `file` is the input's name. */
export type Transform<Input = EventRecord> = (
  record: Input,
  context: { file: string },
) => EventRecord | Iterable<EventRecord> | null | undefined;

/** The records that a transform makes of one. An error names the file, and the line of the transform. */
export function applyTransform(transform: Transform, record: EventRecord, file: string): EventRecord[] {
  try {
    return listRecords(transform(file.includes('=') ? { ...readPartitions(file), ...record } : record, { file }));
  } catch (cause) {
    throw new InputError(`The transform failed on a record of ${file}: ${describeTransformError(cause)}`, { cause });
  }
}

/** The error's message, and the line of the transform's source at which it was thrown. */
export function describeTransformError(error: unknown): string {
  const frames = String((error as Error)?.stack).match(/^ +at .*/gm) ?? [];
  const transformFrames = frames.slice(
    0,
    frames.findIndex((frame) => /\b(?:applyTransform|listRecords)\b/.test(frame)),
  );
  const location = /[^\s(/]+\.[cm]?[jt]s:\d+/.exec(
    transformFrames.filter((frame) => !/node_modules|node:/.test(frame)).join(),
  );
  return getErrorMessage(error) + (location ? ` (${location[0]})` : '');
}

/** The records that a transform returned. */
function listRecords(result: ReturnType<Transform>): EventRecord[] {
  if (result === null || result === undefined) return [];
  const records = typeof result === 'object' && Symbol.iterator in result ? [...(result as EventRecord[])] : [result];
  const invalid = records.findIndex((record) => !isObject(record) || Array.isArray(record) || 'then' in record);
  if (invalid < 0) return records as EventRecord[];
  throw new TypeError(`Expected the transform to return plain objects, and got ${String(records[invalid])}.`);
}
