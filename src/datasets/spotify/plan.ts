import { join } from 'node:path';
import { type LandedFile, listLanding } from '../../spotify/landing.ts';
import { InputError } from '../../support/errors.ts';
import { formatQuantity } from '../../support/format.ts';
import type { SpotifyDatasetConfig } from './config.ts';

/** A run's Spotify input, as JSON. */
export interface SpotifyPlan {
  /** A directory or an `s3://` prefix. */
  landing: string;
  synthetic: boolean;
  files: LandedFile[];
}

export interface SpotifyRequest {
  /** `--spotify`. */
  directory?: string;
  config: SpotifyDatasetConfig;
  /** Generate synthetic snapshots, and read no real ones. */
  demo: boolean;
  scratch: string;
}

/** Plans the snapshots that a run reads. Returns undefined if the landing directory has none. */
export async function planSpotify({
  directory,
  config,
  demo,
  scratch,
}: SpotifyRequest): Promise<SpotifyPlan | undefined> {
  const landing = demo ? join(scratch, 'synthetic-spotify') : (directory ?? config.spotify.landing);
  if (demo) await (await import('./synthetic.ts')).writeDemoSnapshots(landing, Date.now());
  const files = await listLanding(landing);
  if (files.length > 0) return { landing, synthetic: demo, files };
  if (directory !== undefined)
    throw new InputError(`No Spotify responses in ${directory}: expected ${directory}/GENRE/YYYY-MM-DD/*.json`);
  return undefined;
}

/** Describes the plan in one line. */
export function describeSpotifyPlan({ landing, synthetic, files }: SpotifyPlan): string {
  const snapshots = groupBySnapshot(files);
  const genres = new Set(files.map(({ genre }) => genre));
  const days = files.map(({ day }) => day).sort();
  const what = `${formatQuantity(snapshots.length, 'snapshot')} of ${formatQuantity(genres.size, 'genre')}, ${days[0]} to ${days.at(-1)}`;
  return `Spotify: ${what}, ${synthetic ? 'synthetic' : `in ${landing}`}`;
}

/** The files of each genre and day. */
export function groupBySnapshot(files: readonly LandedFile[]): LandedFile[][] {
  return [...Map.groupBy(files, ({ genre, day }) => `${genre}/${day}`).values()];
}
