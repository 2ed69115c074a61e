import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Components } from '../../../events/store/edges.ts';
import { encodePairs, readPairs } from '../../../events/store/pair-files.ts';
import { selectBuckets } from '../../../events/store/select-buckets.ts';
import { isRemoteAddress } from '../../../storage/location.ts';
import { sumBy } from '../../../support/sum.ts';
import type { StoreRun } from './location.ts';
import type { Part, Segment } from './manifest.ts';
import { describeParts, listPaths } from './parts.ts';

/** Selected users are folded twice, and are the more active ones. Past this share, folding every user once is faster. */
const MAX_SELECTED_SHARE = 0.25;
/** This many keys are quick to fold, whatever their share. */
const MIN_KEY_LIMIT = 1000;
/** The driver and every mapper hold the keys, and the driver also holds the edges. */
const MAX_KEY_LIMIT = 1 << 19;
const MAX_EDGE_BYTES = 128 << 20;

/** The keys of the users whose events may have changed. */
export interface Selection {
  /** Each key, and the key that stands for its component. */
  keys: Map<number, number>;
  /** The same, as a job's side file. */
  file: string;
  /** Records of segments that include all rows of those keys. */
  parts: Part[];
}

/** Selects the components that have rows of the files `changedIds`, unless those are too many beside `userCount`. */
export async function selectChangedKeys(
  segments: readonly Segment[],
  changedIds: ReadonlySet<number>,
  userCount: number,
  { scratch, hadoop }: StoreRun,
): Promise<Selection | undefined> {
  const keyLimit = Math.min(Math.max(MIN_KEY_LIMIT, MAX_SELECTED_SHARE * userCount), MAX_KEY_LIMIT);
  const keys = findChangedKeys(segments, changedIds, keyLimit);
  if (!keys || keys.size > keyLimit) return undefined;
  const file = join(scratch, `selection-${crypto.randomUUID()}`);
  writeFileSync(file, encodePairs([...keys].flat()));
  // A cluster's mappers read whole segments, so that no row passes through the driver.
  const { indexed = [], whole = [] } = Object.groupBy(segments, ({ isIndexed }) =>
    isIndexed && !hadoop ? 'indexed' : 'whole',
  );
  const bucketFiles = selectBuckets(
    listPaths(listSegmentParts(indexed, 'rows')),
    Int32Array.from(keys.keys()).sort(),
    file,
  );
  return { keys, file, parts: [...listSegmentParts(whole, 'rows'), ...(await describeParts(bucketFiles))] };
}

function findChangedKeys(
  segments: readonly Segment[],
  changedIds: ReadonlySet<number>,
  keyLimit: number,
): Selection['keys'] | undefined {
  const changedSegments = segments.filter(
    ({ fileIds, rowCount }) => rowCount > 0 && fileIds.some((id) => changedIds.has(id)),
  );
  const edgeParts = listSegmentParts(segments, 'edges');
  if (changedSegments.some(({ isIndexed }) => !isIndexed) || sumBy(edgeParts, ({ bytes }) => bytes) > MAX_EDGE_BYTES)
    return undefined;
  const keyFiles = listPaths(listSegmentParts(changedSegments, 'keys'));
  // Those that were too large for the driver are in HDFS.
  if ([...keyFiles, ...listPaths(edgeParts)].some(isRemoteAddress)) return undefined;
  const keys = new Set<number>();
  for (const file of keyFiles)
    readPairs(file, (key, id) => changedIds.has(id) && keys.size <= keyLimit && keys.add(key));
  const components = new Components();
  for (const file of listPaths(edgeParts)) readPairs(file, (first, second) => components.addEdge(first, second));
  return components.expand(keys);
}

function listSegmentParts(segments: readonly Segment[], name: keyof Segment['parts']): Part[] {
  return segments.flatMap(({ parts }) => parts[name]);
}
