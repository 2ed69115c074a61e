import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { readManifest } from '../manifest.ts';
import type { JobResult, Runner } from '../runner.ts';
import { MAIN_OUTPUT } from '../step.ts';
import { CounterSet } from '../task/counters.ts';
import { type LocalOptions, type LocalRun, runStep } from './run-step.ts';

export type { LocalOptions };

/** Runs jobs on this machine's cores, shuffling through the disk. */
export function createLocalRunner(options: LocalOptions = {}): Runner {
  return async (run) => {
    const manifest = await readManifest(run.bundle);
    await mkdir(run.directory, { recursive: true });
    const directory = await mkdtemp(join(run.directory, `${manifest.name}-`));
    const temporaryDirectory = join(directory, 'temporary');
    try {
      await mkdir(temporaryDirectory);
      return await runSteps({ run, options, manifest, directory, temporaryDirectory });
    } catch (error) {
      await rm(directory, { recursive: true, force: true });
      throw error;
    } finally {
      await rm(temporaryDirectory, { recursive: true, force: true });
    }
  };
}

async function runSteps(local: LocalRun): Promise<JobResult> {
  const counters = new CounterSet();
  const outputs: JobResult['outputs'] = {};
  for (const [step, { outputs: named }] of local.manifest.steps.entries()) {
    const intermediateParts = outputs[MAIN_OUTPUT];
    const results = await runStep(local, step, intermediateParts ?? local.run.inputs);
    await Promise.all((intermediateParts ?? []).map((path) => rm(path)));
    for (const result of results) counters.addAll(result.counters);
    const parts = results.flatMap((result) => result.parts);
    for (const name of [MAIN_OUTPUT, ...named]) {
      outputs[name] = parts.flatMap(({ output, path }) => (output === name ? [path] : [])).sort();
    }
  }
  return { counters: counters.getTotals(), outputs };
}
