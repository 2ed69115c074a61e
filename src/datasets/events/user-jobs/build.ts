import { mkdir, mkdtempDisposable } from 'node:fs/promises';
import { join } from 'node:path';
import { type Manifest, readManifest } from '../../../mapreduce/manifest.ts';
import type { JobRun } from '../../../mapreduce/runner.ts';
import { InputError } from '../../../support/errors.ts';
import type { EventsRunContext } from '../context.ts';
import { loadUserMetrics } from '../user-metrics/load.ts';
import { getSqlName } from '../user-sql/config.ts';

/** A listed job, built. Without `input` it reads the run's kept events. */
export type UserJob = Required<Pick<JobRun, 'bundle' | 'params' | 'sideFiles'>> & {
  manifest: Manifest;
  input?: string[];
};

/** A new directory in the run's scratch directory. */
export async function createScratchDirectory({
  scratch,
}: EventsRunContext): Promise<AsyncDisposable & { path: string }> {
  await mkdir(scratch, { recursive: true });
  return mkdtempDisposable(join(scratch, 'user-jobs-'));
}

/** Builds the config's jobs into `directory`. It throws if two of the user's metrics, models and jobs share a table name. */
export async function buildUserJobs({ config, plan }: EventsRunContext, directory: string): Promise<UserJob[]> {
  // SQL names are case-insensitive.
  const owners = new Map((await loadUserMetrics(plan)).map(({ name }) => [name.toLowerCase(), 'a metric']));
  const claimName = (table: string, file: string): void => {
    const owner = owners.get(table.toLowerCase());
    if (owner) throw new InputError(`${file}: there is a table ${table} already, from ${owner}. Rename one of them.`);
    owners.set(table.toLowerCase(), file);
  };
  for (const file of config.models) claimName(getSqlName(file), file);

  const jobs: UserJob[] = [];
  for (const { file, params, sideFiles, input } of config.jobs) {
    const { locateSideFiles, getJobSource } = await import('../../../mapreduce/bundle/load.ts');
    const { bundleJob } = await import('../../../mapreduce/bundle/bundle-job.ts');
    const bundle = join(directory, `job-${jobs.length}`);
    await bundleJob(getJobSource(file), bundle);
    const manifest = await readManifest(bundle);
    const named = manifest.steps.flatMap((step) => step.outputs.map((output) => `${manifest.name}_${output}`));
    for (const table of [manifest.name, ...named]) claimName(table, file);
    jobs.push({ bundle, manifest, params, input, sideFiles: locateSideFiles(sideFiles) });
  }
  return jobs;
}
