import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { type Cluster, getToolPaths } from '../../cluster/index.ts';
import { RunError } from '../../support/errors.ts';
import { getPackagePath } from '../../support/package-root.ts';

/** The result of one model or test of the dbt project. */
export interface DbtResult {
  /** `model`, `test` or `unit_test`. */
  kind: string;
  name: string;
  /** `success`, `pass`, `warn`, `fail`, `skipped` or `error`. */
  status: string;
  message: string;
}

export interface DbtRun {
  args: string[];
  vars: Record<string, string | number>;
  /** An empty directory for what dbt compiles, since the project's own may be read-only. */
  target: string;
  logs: string;
  signal?: AbortSignal;
}

/** Runs dbt on the managed cluster. A failed test is a result; any other failure rejects with dbt's message. */
export async function runDbt(cluster: Cluster, { args, vars, target, logs, signal }: DbtRun): Promise<DbtResult[]> {
  const project = getPackagePath('dbt');
  const paths = ['--project-dir', project, '--profiles-dir', project, '--target-path', target, '--log-path', logs];
  const { all, failed, shortMessage } = await execa(
    getToolPaths(cluster).dbtPython,
    ['-P', join(project, 'run.py'), ...args, ...paths, '--vars', JSON.stringify(vars), '--quiet'],
    {
      // The caller's environment may hold secrets, a proxy, or settings meant for another dbt project.
      extendEnv: false,
      env: {
        PATH: process.env.PATH,
        PYTHONUTF8: '1',
        DBT_USE_COLORS: 'false',
        MILLRACE_TRINO_PORT: String(cluster.ports.trino),
      },
      cancelSignal: signal,
      stdin: 'pipe',
      reject: false,
      all: true,
    },
  );
  signal?.throwIfAborted();
  const text = await readFile(join(target, 'run_results.json'), 'utf8').catch(() => {
    // Trino's client logs a notice before the error.
    throw new RunError(`dbt could not run: ${all.replace(/^INFO:.*\n?/gm, '') || shortMessage}`);
  });
  const results = (JSON.parse(text).results as Record<string, string>[]).map(({ unique_id, status, message }) => {
    const [kind, , ...name] = unique_id.split('.');
    return { kind, name: name[kind === 'unit_test' ? 1 : 0], status, message };
  });
  const broken = results.find(({ status }) => status === 'error');
  if (broken) throw new RunError(`dbt could not run ${broken.name}: ${broken.message}`);
  if (failed && !results.some(({ status }) => status === 'fail')) throw new RunError(`dbt failed: ${all}`);
  return results;
}
