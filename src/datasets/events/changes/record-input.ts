import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRecord } from '../../../pipeline/runs/record.ts';
import { hashJson } from '../../../support/hash-json.ts';
import type { EventsRunContext } from '../context.ts';
import { getFingerprint } from '../fingerprint.ts';
import { getStartDay } from '../local-time.ts';
import type { Reuse } from '../store/reuse.ts';
import { CHANGES_FILE, INPUTS_FILE } from '../table-reader.ts';
import type { StoredChanges } from './changes.ts';
import { indexByAddress, isSameFile } from './compare-files.ts';
import { compareRuns } from './compare-runs.ts';
import { hasFinalLineEnd } from './last-line.ts';
import { type InputManifest, type ManifestFile, readManifest, toAddress } from './manifest.ts';

/** Writes `inputs.json` beside a run's tables, and `changes.json` if real tables are published. */
export function recordInput(context: EventsRunContext, reuse?: Reuse): void {
  const { directory, synthetic } = context;
  const previous = synthetic ? undefined : context.previous;
  const previousFiles = tryRead(() => previous && readManifest(previous).files) || [];
  writeFileSync(join(directory, INPUTS_FILE), JSON.stringify({ ...createManifest(context, previousFiles), reuse }));

  const changes = tryRead((): StoredChanges | undefined =>
    previous
      ? { previousRun: readRecord(previous).dataSets.events.run, ...compareRuns(previous, directory) }
      : undefined,
  );
  if (changes) writeFileSync(join(directory, CHANGES_FILE), JSON.stringify(changes));
  else rmSync(join(directory, CHANGES_FILE), { force: true });
}

function createManifest({ plan, config }: EventsRunContext, previousFiles: ManifestFile[]): InputManifest {
  const { settings, namedInputs = [] } = plan;
  const knownFiles = indexByAddress(previousFiles);
  return {
    namedInputs: plan.files.every(({ original }) => original) ? namedInputs.map(toAddress) : [],
    files: plan.files.map((input) => {
      const { name, original: address = name, bytes, modified, identity } = input;
      const [file, known] = [{ name, address, bytes, modified, identity }, knownFiles.get(address)];
      const isKnown = known?.modified !== undefined && isSameFile(file, known);
      return { ...file, hasFinalLineEnd: isKnown ? known.hasFinalLineEnd : hasFinalLineEnd(input) };
    }),
    emptyFiles: plan.empty,
    settingsDigest: hashJson(getFingerprint(plan, config).settings, 'sha1'),
    startDay: getStartDay(settings),
  };
}

/** The published run may have no event tables, or corrupt ones, and a new run must be able to replace it. */
function tryRead<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
