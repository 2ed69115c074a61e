import { formatCount } from '../../../support/format.ts';

/** What a run took from the event store. */
export interface Reuse {
  reusedFileCount: number;
  readFileCount: number;
  /** The user ids and anonymous ids whose events were folded again. Absent if all were. */
  foldedIdCount?: number;
  /** Why every file was read. */
  rebuildReason?: string;
}

/** The summary's line on it. */
export function describeReuse({ reusedFileCount, readFileCount, foldedIdCount, rebuildReason }: Reuse): string {
  if (rebuildReason) return `Event store: read every file, because ${rebuildReason}.`;
  const ids = foldedIdCount === undefined ? 'all' : formatCount(foldedIdCount);
  return `Event store: files reused ${formatCount(reusedFileCount)}, files read ${formatCount(readFileCount)}, ids recomputed ${ids}.`;
}
