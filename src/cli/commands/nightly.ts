import type { CommandModule } from 'yargs';
import { RunError } from '../../support/errors.ts';
import { withSession } from '../session.ts';

const apply: CommandModule<object, { config?: string }> = {
  command: 'apply',
  describe: "Give Airflow this directory's config file and schedule",
  async handler({ config }) {
    const { findCluster, hasService } = await import('../../cluster/index.ts');
    const { applyNightly } = await import('../../pipeline/nightly/apply.ts');
    const { loadConfig } = await import('../config.ts');
    const cluster = findCluster();
    if (!hasService(cluster, 'scheduler')) {
      throw new RunError('Airflow is not set up. Add it with: millrace cluster setup airflow');
    }
    await applyNightly(cluster.home, await loadConfig(config), config, console.error);
  },
};

const tasks: CommandModule = {
  command: 'tasks',
  describe: 'For the DAG: print its tasks and their dependencies as JSON',
  async handler() {
    const { DATASETS } = await import('../datasets.ts');
    const { listDagTasks } = await import('../../pipeline/nightly/dag.ts');
    console.log(JSON.stringify(listDagTasks(DATASETS)));
  },
};

const prepare: CommandModule<object, { config?: string; task: string; run: string; params: string }> = {
  command: 'prepare <task>',
  describe: "For the DAG: wait or check as a task needs, and print its command's arguments or why it is skipped",
  builder: {
    run: { type: 'string', default: 'manual', describe: "Airflow's id of the run" },
    params: { type: 'string', default: '{}', describe: "The trigger's input, from and to, as JSON" },
  },
  handler: ({ config, task, run, params }) =>
    withSession({ config }, async (session) => {
      const { createScheduledRun } = await import('../../pipeline/nightly/scheduled-run.ts');
      const { prepareTask } = await import('../../pipeline/nightly/tasks.ts');
      console.log(JSON.stringify(await prepareTask(task, createScheduledRun(session, run, params))));
    }),
};

export default {
  command: 'nightly',
  describe: 'Configure the scheduled run in Airflow',
  builder: (yargs) => yargs.command(apply).command(tasks).command(prepare).demandCommand(1, 'Name what to do: apply.'),
  handler() {},
} satisfies CommandModule;
