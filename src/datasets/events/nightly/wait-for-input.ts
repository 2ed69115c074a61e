import { setTimeout } from 'node:timers/promises';
import { listRemoteFiles } from '../../../engines/hadoop/remote-files.ts';
import { outputPaths } from '../../../pipeline/runs/layout.ts';
import { findInputs } from '../../../storage/find-inputs.ts';
import { parseLocation } from '../../../storage/location.ts';
import type { Entry } from '../../../storage/storage.ts';
import { formatList } from '../../../support/format.ts';
import { escapeControlCharacters } from '../../../support/printable.ts';
import { listOwnPaths } from '../input/own-paths.ts';
import { getInputs, type ScheduledEventsRun } from './inputs.ts';

type FileState = Pick<Entry, 'path' | 'bytes' | 'modified'>;

/**
 * Waits until the input files have been unchanged for `nightly.settleSeconds`. With `trustModifiedTimes` it returns at
 * once if all modification times are that old, so it misses a copy in progress that preserves its source's time.
 */
export async function waitUntilUnchanged(
  run: ScheduledEventsRun,
  { trustModifiedTimes }: { trustModifiedTimes: boolean },
): Promise<void> {
  const { config, signal, progress } = run;
  const { settleSeconds } = config.nightly;
  let files = await listInputFiles(run);
  if (trustModifiedTimes && files.every(({ modified }) => modified <= Date.now() - settleSeconds * 1000)) return;
  progress.log(`Waiting until the input has not changed for ${settleSeconds} s.`);
  for (;;) {
    await setTimeout(settleSeconds * 1000, undefined, { signal });
    const previous = files;
    files = await listInputFiles(run);
    const changed = [...new Set([...listDifferentPaths(files, previous), ...listDifferentPaths(previous, files)])];
    if (changed.length === 0) return;
    progress.log(escapeControlCharacters(`Still changing: ${formatList(changed)}`));
  }
}

/** The paths of `files` that `others` lacks, or has with another size or modification time. */
function listDifferentPaths(files: FileState[], others: FileState[]): string[] {
  const serialize = ({ path, bytes, modified }: FileState): string => `${bytes} ${modified} ${path}`;
  const known = new Set(others.map(serialize));
  return files.filter((file) => !known.has(serialize(file))).map(({ path }) => path);
}

async function listInputFiles(run: ScheduledEventsRun): Promise<FileState[]> {
  const { config, outputDirectory, signal } = run;
  const { local, remote = [] } = Object.groupBy(getInputs(run), (input) =>
    parseLocation(input).scheme === 'file' ? 'local' : 'remote',
  );
  const localFiles = local
    ? await findInputs(local, config.exclude, outputPaths.scratch(outputDirectory), { ownPaths: listOwnPaths(config) })
    : [];
  return [...localFiles, ...(await listRemoteFiles(remote, config, signal))];
}
