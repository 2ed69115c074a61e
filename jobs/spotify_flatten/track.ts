import { compareBytes } from 'millrace';

/** One genre's tracks on one day. */
export interface Snapshot {
  snapshot_day: string | null;
  genre: string | null;
}

/** A row of `tracks.csv`. */
export interface Track extends Snapshot {
  position: number;
  track_id: string;
  track_name: string | null;
  /** The two lists match index by index. */
  artist_ids: (string | null)[];
  artist_names: (string | null)[];
  album_name: string | null;
  album_type: string | null;
  release_date: string | null;
  popularity: number | null;
  duration_ms: number | null;
  explicit: boolean | null;
  url: string | null;
  image_url: string | null;
}

/** The counters' group, and the headings under which an entry is skipped. */
export const ENTRIES = 'entries';
export type Skipped = 'null_entry' | 'local_file' | 'episode';

/** It sorts before every printable character, so joined fields sort as the fields do. */
const SEPARATOR = '\x1f';

/** A track's grain, in the order of `tracks.csv`. */
export function getTrackKey(track: Track): string {
  return `${track.snapshot_day ?? ''}${SEPARATOR}${track.genre ?? ''}${SEPARATOR}${track.track_id}`;
}

/** Most popular first, and those without a popularity last. */
export function byPopularity(a: Track, b: Track): number {
  return (b.popularity ?? -1) - (a.popularity ?? -1);
}

/** Of a repeated track's entries, the first in this order stays. Two markets can list it at the same position. */
export function byPrecedence(a: Track, b: Track): number {
  return a.position - b.position || byPopularity(a, b) || compareBytes(serializeDetails(a), serializeDetails(b));
}

function serializeDetails(track: Track): string {
  const { track_name, album_name, album_type, release_date, duration_ms, explicit, url, image_url } = track;
  const fields = [track_name, album_name, album_type, release_date, duration_ms, explicit, url, image_url];
  return [...fields, ...track.artist_ids, ...track.artist_names].join(SEPARATOR);
}
