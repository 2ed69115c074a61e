import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { EventsStage } from '../context.ts';
import { MODELS_DIRECTORY } from '../user-sql/config.ts';
import { JOBS_DIRECTORY } from './config.ts';

/** The jobs and then the SQL models that the config lists. Their outputs are published with the run. */
export const userJobsStage: EventsStage = {
  name: 'user-jobs',
  needs: ['jobs'],
  findMissingConfig: ({ jobs, models, checks }) =>
    jobs.length + models.length + checks.length === 0 ? 'No `jobs`, `models` or `checks` are configured.' : undefined,
  version: async (context) => (await import('./version.ts')).hashUserCode(context),
  async run(context) {
    const { config, directory } = context;
    for (const name of [JOBS_DIRECTORY, MODELS_DIRECTORY])
      await rm(join(directory, name), { recursive: true, force: true });
    if (config.jobs.length > 0) await (await import('./run.ts')).runUserJobs(context);
    if (config.models.length > 0) await (await import('../user-sql/models.ts')).runModels(context);
  },
  checks: async (context) =>
    context.config.checks.length > 0 ? (await import('../user-sql/checks.ts')).createSqlChecks(context) : [],
};
