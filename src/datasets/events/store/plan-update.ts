import { DAY } from '../../../events/clock.ts';
import { sumBy } from '../../../support/sum.ts';
import type { EventsPlan, InputFile } from '../input/plan.ts';
import { computeFileVersion, computeParseKey } from './keys.ts';
import type { StoredFile, StoreManifest } from './manifest.ts';

/** With more of the input new than this, reading all of it is as fast as an update. */
const MAX_NEW_SHARE = 0.5;

/** How the store's files differ from a plan's. A changed file is both removed and added. */
export interface StoreUpdate {
  /** The plan's files, each with its id in the store as its `fileIndex`. */
  files: InputFile[];
  added: InputFile[];
  reused: StoredFile[];
  removed: StoredFile[];
}

/** Compares a plan with the store. It returns the reason instead, if the store must be rebuilt. */
export function planUpdate(plan: EventsPlan, manifest: StoreManifest): StoreUpdate | string {
  if (manifest.parseKey !== computeParseKey(plan)) return 'the code or the settings for reading rows changed';
  const { startedAt } = plan.settings;
  const reusable = new Map(
    manifest.files.flatMap((file) => (isCurrent(file, startedAt) ? [[file.version, file]] : [])),
  );
  const matches = plan.files.map((file) => reusable.get(computeFileVersion(file, startedAt)));
  let { nextFileId } = manifest;
  const files = plan.files.map((file, index) => ({
    ...file,
    layout: { ...file.layout, fileIndex: matches[index]?.id ?? nextFileId++ },
  }));
  const added = files.filter((_, index) => !matches[index]);
  const reused = matches.filter((file) => file !== undefined);
  const removed = [...new Set(manifest.files).difference(new Set(reused))];
  const getBytes = (list: InputFile[]) => sumBy(list, ({ bytes }) => bytes);
  if (getBytes(added) > MAX_NEW_SHARE * getBytes(files)) return 'most of the input is new';
  if (removed.length > 0 && manifest.lateFields.length > 0)
    return `a removed file may have been the only one with ${manifest.lateFields.join(' and ')}`;
  return { files, added, reused, removed };
}

/** Whether a run that starts at `startedAt` would give each of the file's rows the status that it has. */
function isCurrent(file: StoredFile, startedAt: number): boolean {
  const { earliestFutureTime = Number.POSITIVE_INFINITY } = file.statistics;
  return file.version !== undefined && startedAt >= file.startedAt && startedAt + DAY < earliestFutureTime;
}
