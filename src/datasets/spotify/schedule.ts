import type { DatasetSchedule } from '../../pipeline/nightly/task.ts';
import { findCredentials } from '../../spotify/credentials.ts';
import type { SpotifyDatasetConfig } from './config.ts';

const NO_SNAPSHOTS = 'This run reads no Spotify snapshots.';

/** The Spotify dataset's part in the scheduled run. A run with parameters has no Spotify input. */
export const spotifySchedule: DatasetSchedule<SpotifyDatasetConfig> = {
  async findMissingInput({ hasParameters, config }) {
    const { listLanding } = await import('../../spotify/landing.ts');
    return hasParameters || (await listLanding(config.spotify.landing)).length === 0 ? NO_SNAPSHOTS : undefined;
  },
  getFlags: ({ hasParameters }) => (hasParameters ? ['--no-spotify'] : []),
  inputTasks: [
    {
      id: 'fetch_spotify',
      command: ['spotify', 'fetch'],
      // The command retries by itself, and the other tasks wait for it.
      isOptional: true,
      maxMinutes: 20,
      findSkipReason({ hasParameters }) {
        if (hasParameters) return NO_SNAPSHOTS;
        return findCredentials() ? undefined : 'There is no SPOTIFY_CLIENT_ID and SPOTIFY_SECRET in .env.';
      },
    },
  ],
};
