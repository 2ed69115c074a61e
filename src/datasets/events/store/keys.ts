import { readFileSync } from 'node:fs';
import { createSchema } from '../../../events/schema.ts';
import { BUILD_DIGEST_FILE } from '../../../support/code-digest.ts';
import { hashJson } from '../../../support/hash-json.ts';
import type { EventsPlan, InputFile } from '../input/plan.ts';

/** The coarsest resolution of a file system's timestamps. */
const TIMESTAMP_SECONDS = 2;

/** A digest of all that determines the stored rows, apart from the input files and the run's start. */
export function computeParseKey({ settings, files, transform }: EventsPlan): string {
  const { startedAt, funnels, sessionTimeoutSeconds, deduplicate, ...parseSettings } = settings;
  const layouts = files.map(({ layout }) => layout);
  const code = readFileSync(BUILD_DIGEST_FILE, 'utf8');
  return computeKey([
    code,
    process.versions.tz,
    transform?.digest,
    parseSettings,
    createSchema(settings, layouts).slots,
  ]);
}

/** A digest of all else that determines the totals, unless a metric depends on more than its events. */
export function computeFoldKey({ settings, metrics }: EventsPlan): string | undefined {
  return metrics?.isVolatile ? undefined : computeKey([{ ...settings, startedAt: 0 }, metrics?.digest]);
}

/** A digest that differs after any change to a file or to how it is read. A stream has none. */
export function computeFileVersion(file: InputFile, startedAt: number): string | undefined {
  const { name, original, identity, modified, layout } = file;
  // A file system that counts in seconds would not show a second change within the same one.
  const mayChangeUnseen = modified % 1000 === 0 && Math.abs(startedAt - modified / 1000) <= TIMESTAMP_SECONDS;
  return original && !mayChangeUnseen
    ? computeKey([name, original, identity, { ...layout, fileIndex: 0, sampleNames: [] }])
    : undefined;
}

function computeKey(value: unknown): string {
  return hashJson(value, 'sha256', 'base64url').slice(0, 24);
}
