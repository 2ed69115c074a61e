import type { Dataset, PlanRequest } from '../../pipeline/dataset.ts';
import { sumBy } from '../../support/sum.ts';
import { type SpotifyDatasetConfig, spotifyConfigEntries } from './config.ts';
import type { SpotifyPlan } from './plan.ts';
import { spotifySchedule } from './schedule.ts';
import { dbtStage, spotifyStage } from './stages.ts';
import { SUMMARY_FILE } from './summary.ts';
import { SPOTIFY_TABLES } from './tables.ts';

/** Daily snapshots of Spotify's tracks by genre. */
export const spotifyDataset: Dataset<SpotifyPlan, SpotifyDatasetConfig> = {
  name: 'spotify',
  configEntries: spotifyConfigEntries,
  flags: { spotify: 'Read DIR/GENRE/YYYY-MM-DD/*.json in place of the landed snapshots; --no-spotify reads none' },

  tables: SPOTIFY_TABLES,
  listTables: () => SPOTIFY_TABLES,
  files: [SUMMARY_FILE],

  createPlan: (request) => createPlan(request, { demo: false }),
  createDemoPlan: (request) => createPlan(request, { demo: true }),
  describePlan: async (plan) => ({
    description: (await import('./plan.ts')).describeSpotifyPlan(plan),
    inputs: [
      { name: plan.synthetic ? 'synthetic-spotify' : plan.landing, bytes: sumBy(plan.files, ({ bytes }) => bytes) },
    ],
  }),
  getFingerprint: ({ files }, config) => ({
    input: files.map(({ path, bytes, modified }) => [path, bytes, modified]),
    settings: config.spotify,
  }),

  stages: [spotifyStage, dbtStage],
  nightly: spotifySchedule,
  reportSections: [
    {
      id: 'spotify',
      label: 'Spotify',
      title: 'Spotify popularity',
      template: 'spotify/popularity',
      load: async (directory) => (await import('./report.ts')).createSpotifyView(directory),
    },
  ],
};

async function createPlan(
  { flags, config, scratch }: PlanRequest<SpotifyDatasetConfig>,
  { demo }: { demo: boolean },
): Promise<SpotifyPlan | undefined> {
  if (flags.spotify === false) return undefined;
  return (await import('./plan.ts')).planSpotify({ directory: flags.spotify, config, demo, scratch });
}
