import type { Hadoop } from '../../engines/hadoop/hadoop.ts';
import { hasClusterService } from '../../engines/trino/service.ts';
import type { SpotifyStage } from './context.ts';

/** Runs the `spotify_flatten` job and computes the gold tables. It needs no cluster. */
export const spotifyStage: SpotifyStage = {
  name: 'spotify',
  needs: [],
  run: async (context) => (await import('./compute.ts')).computeSpotify(context),
  checks: async (context) => (await import('./checks.ts')).createSpotifyChecks(context),
};

/** Computes the tables again from the raw responses. */
export const dbtStage: SpotifyStage = {
  name: 'dbt',
  needs: ['spotify'],
  cluster: true,
  verifier: 'dbt',
  applies: ({ hadoop }) => hasClusterService(hadoop, 'dbt'),
  run: async (context) => (await import('./dbt-verification.ts')).buildDbtTables(context, context.hadoop as Hadoop),
  checks: async (context) => (await import('./dbt-verification.ts')).createDbtChecks(context),
};
