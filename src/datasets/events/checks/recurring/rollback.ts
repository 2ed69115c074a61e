import { type CheckResult, createCheckResult, skipCheck } from '../../../../pipeline/gate/check.ts';
import { listWithdrawnRuns } from '../../../../pipeline/runs/history.ts';
import { outputPaths } from '../../../../pipeline/runs/layout.ts';
import { readRecord } from '../../../../pipeline/runs/record.ts';
import { formatList } from '../../../../support/format.ts';
import { compareDays } from '../../changes/compare-days.ts';
import { compareFiles, indexByAddress, isSameFile } from '../../changes/compare-files.ts';
import { type ManifestFile, readManifest } from '../../changes/manifest.ts';
import type { CheckContext } from '../context.ts';

/** Fails if the run repeats everything in which a run that was rolled back differed from the published one. */
export function checkRollback({ outputDirectory, previous, tables }: CheckContext): CheckResult {
  const record = previous && readRecord(previous.directory);
  const withdrawnRuns =
    record && !record.synthetic ? listWithdrawnRuns(outputDirectory, record.dataSets.events.run) : [];
  if (!previous || withdrawnRuns.length === 0) return skipCheck('No later run was rolled back.');
  for (const { id, dataSets } of withdrawnRuns) {
    if (!dataSets.events || dataSets.events.run === record?.dataSets.events.run) continue;
    const changes = listRepeatedChanges(previous.directory, outputPaths.run(outputDirectory, id), tables.directory);
    if (changes.length === 0) continue;
    return createCheckResult(false, 'a corrected input', `the input of run ${id}`, {
      detail: `Run ${id} was rolled back, and this run would publish its changes again: ${formatList(changes)}. Correct the input or the settings.`,
    });
  }
  return createCheckResult(true, 'a corrected input', 'a corrected input');
}

/** Describes the changes from `published` to `withdrawn`, if `current` has all of them. Each is a run's directory. */
function listRepeatedChanges(published: string, withdrawn: string, current: string): string[] {
  const [publishedInput, withdrawnInput, input] = [published, withdrawn, current].map(readManifest);
  const { settingsDigest = input.settingsDigest } = withdrawnInput;
  if (settingsDigest !== input.settingsDigest) return [];
  const { added, changed, removed } = compareFiles(publishedInput.files, withdrawnInput.files);
  const files = indexByAddress(input.files);
  // A file that was exported again has a new modification time, but the same size and figures.
  const hasSameDays = Object.values(compareDays(withdrawn, current)).every((days) => days.length === 0);
  const isPresent = (file: ManifestFile) =>
    isSameFile(hasSameDays ? { ...file, modified: undefined, identity: undefined } : file, files.get(file.address));
  if (![...added, ...changed].every(isPresent) || removed.some(({ address }) => files.has(address))) return [];
  const hasOtherSettings = (publishedInput.settingsDigest ?? settingsDigest) !== settingsDigest;
  return [
    ...Object.entries({ added, changed, removed }).flatMap(([kind, list]) => list.map(({ name }) => `${name} ${kind}`)),
    ...(hasOtherSettings ? ['other settings'] : []),
  ];
}
