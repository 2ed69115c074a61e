import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ENTRIES, type Snapshot } from '../../../jobs/spotify_flatten/track.ts';
import { getBuiltInJobBundle } from '../../mapreduce/built-in.ts';
import type { SpotifyRunContext } from './context.ts';
import { ingestSnapshots } from './ingest.ts';
import { fetchLocalCopies } from './local-copies.ts';
import { readSnapshots } from './read-snapshots.ts';
import { writeSummary } from './summary.ts';
import { writeTables } from './write-tables.ts';

/** Flattens the snapshots with the run's runner, and writes the five tables and their summary to the run's directory. */
export async function computeSpotify(context: SpotifyRunContext): Promise<void> {
  const { plan, config, directory, scratch, hadoop, runner, signal, onProgress } = context;
  const work = join(scratch, 'spotify-flatten');
  await rm(work, { recursive: true, force: true });
  await mkdir(work, { recursive: true });

  const files = hadoop ? await ingestSnapshots(context, hadoop, plan) : await fetchLocalCopies(plan, scratch);
  const origins: [string, Snapshot][] = files.map(({ path, genre, day }) => [path, { snapshot_day: day, genre }]);
  const originsFile = join(scratch, 'snapshots.json');
  await writeFile(originsFile, JSON.stringify(Object.fromEntries(origins)));
  const { counters, outputs } = await runner({
    bundle: getBuiltInJobBundle('spotify_flatten'),
    inputs: files.map(({ path }) => path),
    directory: work,
    params: { snapshots: 'snapshots.json' },
    sideFiles: { 'snapshots.json': originsFile },
    signal,
    onProgress,
  });

  const { snapshots, ...counts } = await writeTables(
    directory,
    readSnapshots(outputs.main),
    config.spotify.minPopularity,
  );
  const entries = { read: 0, null_entry: 0, local_file: 0, episode: 0, duplicate: 0, ...counters[ENTRIES], ...counts };
  await writeSummary(directory, { format: 1, synthetic: plan.synthetic, entries, snapshots });
  await rm(work, { recursive: true });
}
