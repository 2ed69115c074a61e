import { RowStatistics } from '../../../events/row-statistics.ts';
import { SEGMENT_OUTPUTS } from '../../../events/store/segment-format.ts';
import { getBuiltInJobBundle } from '../../../mapreduce/built-in.ts';
import type { JobResult } from '../../../mapreduce/runner.ts';
import { isRemoteAddress } from '../../../storage/location.ts';
import { sumBy } from '../../../support/sum.ts';
import type { EventsResult } from '../compute/events-run.ts';
import type { InputFile } from '../input/plan.ts';
import { keepInHdfs } from './commit.ts';
import { computeFileVersion } from './keys.ts';
import type { StoreRun } from './location.ts';
import type { Segment, StoredFile } from './manifest.ts';
import { describeParts } from './parts.ts';
import { runOnSegments } from './run-on-segments.ts';

/** Segments are merged once the oldest of them has at most this share of their rows. */
const MAX_MERGED_SHARE = 1 / 4;
/** A segment is rewritten once less than this share of its rows are of files that are still input. */
const MIN_LIVE_SHARE = 1 / 2;

/** Describes the input files that a job has read. */
export function describeFiles(files: readonly InputFile[], result: EventsResult, startedAt: number): StoredFile[] {
  const partsByName = Map.groupBy(result.statisticsParts, (part) => part.files[0]?.file);
  return files.map((file) => ({
    id: file.layout.fileIndex as number,
    version: computeFileVersion(file, startedAt),
    startedAt,
    statistics: (partsByName.get(file.name) ?? [])
      .reduce((total, part) => total.merge(part), new RowStatistics())
      .toJSON(),
  }));
}

/** Describes the segment that a job wrote with the rows of `files`. */
export async function describeSegment(
  { outputs }: JobResult,
  files: readonly StoredFile[],
  { hadoop }: StoreRun,
): Promise<Segment> {
  const keepOutput = async (name: keyof typeof SEGMENT_OUTPUTS) => {
    const paths = outputs[SEGMENT_OUTPUTS[name]];
    return describeParts(hadoop && paths.some(isRemoteAddress) ? await keepInHdfs(hadoop, paths) : paths, hadoop);
  };
  const parts = { rows: await keepOutput('rows'), keys: await keepOutput('keys'), edges: await keepOutput('edges') };
  return { parts, fileIds: files.map(({ id }) => id), rowCount: countRows(files), isIndexed: parts.keys.length > 0 };
}

/**
 * Drops the segments that have no rows of `files`, and merges the newest ones if that is due. So the number of segments,
 * and how often a row is rewritten, grow with the logarithm of the number of runs.
 */
export async function compactSegments(
  allSegments: readonly Segment[],
  files: readonly StoredFile[],
  run: StoreRun,
): Promise<Segment[]> {
  const filesById = new Map(files.map((file) => [file.id, file]));
  const listLiveFiles = (list: readonly Segment[]) =>
    list.flatMap(({ fileIds }) => fileIds.flatMap((id) => filesById.get(id) ?? []));
  const segments = allSegments.filter((segment) => countRows(listLiveFiles([segment])) > 0);
  const dueIndex = segments.findIndex((segment, index) => {
    const liveRowCount = countRows(listLiveFiles([segment]));
    const mergedRowCount = countRows(listLiveFiles(segments.slice(index)));
    return liveRowCount < MIN_LIVE_SHARE * segment.rowCount || liveRowCount <= MAX_MERGED_SHARE * mergedRowCount;
  });
  if (dueIndex < 0) return segments;
  // By now, reading a segment whole in each run has cost about as much as indexing it.
  const start = segments[0].isIndexed ? dueIndex : 0;
  const mergedFiles = listLiveFiles(segments.slice(start));
  const input = { segments: segments.slice(start), files: mergedFiles, writesSegment: 'indexed' as const };
  const result = await runOnSegments(getBuiltInJobBundle('store_events'), input, run);
  return [...segments.slice(0, start), await describeSegment(result, mergedFiles, run)];
}

function countRows(files: readonly StoredFile[]): number {
  return sumBy(files, ({ statistics }) => statistics.files[0]?.valid ?? 0);
}
