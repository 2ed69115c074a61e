import type { Changes } from './changes.ts';
import { compareDays } from './compare-days.ts';
import { compareFiles } from './compare-files.ts';
import { type ManifestFile, readManifest } from './manifest.ts';

/** Compares the input files and the days in two runs' directories. */
export function compareRuns(beforeDirectory: string, afterDirectory: string): Changes {
  const { added, changed, removed } = compareFiles(
    readManifest(beforeDirectory).files,
    readManifest(afterDirectory).files,
  );
  const listNames = (files: ManifestFile[]) => files.map(({ name }) => name);
  return {
    files: { added: listNames(added), changed: listNames(changed), removed: listNames(removed) },
    days: compareDays(beforeDirectory, afterDirectory),
  };
}
