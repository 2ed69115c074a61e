import { mkdtemp } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { getBuiltInJobBundle } from '../../../mapreduce/built-in.ts';
import { MAIN_OUTPUT } from '../../../mapreduce/step.ts';
import { assertFreeSpace } from '../../../storage/free-space.ts';
import type { RemoteFiles } from '../../../storage/remote-files.ts';
import { mapConcurrently } from '../../../support/map-concurrently.ts';
import { sumBy } from '../../../support/sum.ts';
import type { EventsRun } from './events-run.ts';

/** The driver sorts this much in about the time that another application takes. */
const MAX_UNMERGED_BYTES = 64 << 20;

/**
 * Returns local files with the entries in the remote `parts` of one output. Each reducer writes an entry for every key
 * that it sees, such as every product, so large entries are first added up on the cluster.
 */
export async function fetchEntries(
  parts: string[],
  { runner, scratch, signal, onProgress }: Omit<EventsRun, 'plan'>,
  maxUnmergedBytes = MAX_UNMERGED_BYTES,
): Promise<string[]> {
  const files = runner.remote?.files;
  if (!files || parts.length === 0) return parts;
  if (parts.length > 1 && (await measureParts(files, parts)) > maxUnmergedBytes) {
    const bundle = getBuiltInJobBundle('merge_entries');
    return (await runner({ bundle, inputs: parts, directory: scratch, signal, onProgress })).outputs[MAIN_OUTPUT];
  }
  return downloadParts(files, parts, scratch);
}

/** Returns local copies of the remote `parts` of the output `name`, or `parts` if they exceed `maxLocalBytes`. */
export async function fetchUnlessLarge(
  name: string,
  parts: string[],
  { runner, scratch, maxLocalBytes = Number.POSITIVE_INFINITY }: Omit<EventsRun, 'plan'>,
): Promise<string[]> {
  const files = runner.remote?.files;
  if (!files || parts.length === 0) return parts;
  const bytes = await measureParts(files, parts);
  if (bytes > maxLocalBytes) return parts;
  await assertFreeSpace(scratch, [{ name: `the output ${name}, which is within hadoop.maxCsvGigabytes,`, bytes }]);
  return downloadParts(files, parts, scratch);
}

async function measureParts(files: RemoteFiles, parts: string[]): Promise<number> {
  return sumBy(await files.list(dirname(parts[0])), ({ bytes }) => bytes);
}

async function downloadParts(files: RemoteFiles, parts: string[], scratch: string): Promise<string[]> {
  const directory = await mkdtemp(join(scratch, 'parts-'));
  return mapConcurrently(parts, async (part) => {
    const file = join(directory, basename(part));
    await files.download(part, file);
    return file;
  });
}
