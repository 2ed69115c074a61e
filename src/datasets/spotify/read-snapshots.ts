import { open } from 'node:fs/promises';
import { getTrackKey, type Track } from '../../../jobs/spotify_flatten/track.ts';
import { compareBytes } from '../../support/compare-bytes.ts';

interface Cursor {
  lines: AsyncIterator<string>;
  track: Track;
  key: string;
}

/** The job's tracks, a snapshot at a time and in key order. Each part file is in that order already. */
export async function* readSnapshots(parts: readonly string[]): AsyncGenerator<Track[]> {
  await using files = new AsyncDisposableStack();
  const cursors: Cursor[] = [];
  const advance = async (lines: AsyncIterator<string>): Promise<void> => {
    const { done, value } = await lines.next();
    if (done) return;
    const track: Track = JSON.parse(value);
    const key = getTrackKey(track);
    cursors.splice(cursors.findLastIndex((other) => compareBytes(other.key, key) < 0) + 1, 0, { lines, track, key });
  };
  for (const part of parts)
    await advance(
      files
        .use(await open(part))
        .readLines()
        [Symbol.asyncIterator](),
    );

  let snapshot: Track[] = [];
  for (let next = cursors.shift(); next; next = cursors.shift()) {
    snapshot.push(next.track);
    await advance(next.lines);
    const following = cursors.at(0)?.track;
    if (following?.genre === next.track.genre && following.snapshot_day === next.track.snapshot_day) continue;
    yield snapshot;
    snapshot = [];
  }
}
