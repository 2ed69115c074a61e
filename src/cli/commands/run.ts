import type { Argv, CommandModule } from 'yargs';
import type { RunStatus } from '../../pipeline/runs/record.ts';
import { EXIT, getErrorMessage } from '../../support/errors.ts';
import { createStringOption } from '../options.ts';
import { withSession, withSessionOptions } from '../session.ts';

const EXIT_CODES: Record<RunStatus, number> = {
  passed: EXIT.published,
  stopped: EXIT.published,
  failed: EXIT.gateFailed,
  bad_input: EXIT.badInput,
  could_not_run: EXIT.couldNotRun,
  running: EXIT.couldNotRun,
};

async function addOptions(yargs: Argv) {
  const [{ DATASETS }, { buildStageGraph, listVerifiers }] = await Promise.all([
    import('../datasets.ts'),
    import('../../pipeline/graph.ts'),
  ]);
  for (const [name, help] of DATASETS.flatMap(({ flags }) => Object.entries(flags)))
    yargs.option(name, createStringOption(help));
  // The inputs are not declared as a positional, from which yargs would drop `-` and all that follows `--`.
  return withSessionOptions(yargs)
    .usage('$0 run [INPUT...]\n\nAn input is a file, directory, glob, hdfs:// or s3:// path, or - for standard input.')
    .strict(false)
    .strictOptions()
    .options({
      skip: {
        ...createStringOption('Verifiers to skip, separated by commas'),
        choices: listVerifiers(DATASETS),
        coerce: (list: string) => list.split(','),
      },
      accept: {
        ...createStringOption('Checks that only warn in this run, separated by commas'),
        choices: DATASETS.flatMap(({ acceptableChecks = [] }) => acceptableChecks),
        coerce: (list: string) => list.split(','),
      },
      notify: {
        ...createStringOption('Post failures and warnings, or only warnings, to nightly.webhook'),
        choices: ['all', 'warnings'] as const,
      },
      until: {
        ...createStringOption('Stop after this stage and those that it needs'),
        choices: buildStageGraph(DATASETS).map(({ name }) => name),
      },
      full: { type: 'boolean', default: false, describe: 'Read all input again, and rebuild what earlier runs stored' },
      resume: {
        type: 'boolean',
        default: false,
        describe: "Continue from the last run's finished stages, if nothing has changed",
      },
      concurrent: {
        type: 'boolean',
        default: false,
        describe: 'With --until and --resume: let other processes run other stages of the same run meanwhile',
      },
    });
}

export default {
  command: 'run',
  describe: 'Compute, check and publish the tables of the files that follow, or of a synthetic demo',
  builder: addOptions,
  handler: (flags) =>
    withSession(flags, async (session) => {
      const [{ runPipeline }, { formatRunSummary }, { PUBLISH }] = await Promise.all([
        import('../../pipeline/run.ts'),
        import('../summary.ts'),
        import('../../pipeline/graph.ts'),
      ]);
      const { skip = session.config.skip, accept = [], notify, until, full, resume, concurrent } = flags;
      // A read of standard input would otherwise block forever.
      session.signal.addEventListener('abort', () => process.stdin.destroy());
      if (notify === 'all' && !session.config.nightly.webhook)
        session.progress.log('--notify all posts nothing, because the config has no nightly.webhook.');
      const webhook = notify && (await import('../../pipeline/nightly/webhook.ts'));
      const record = await runPipeline({
        ...session,
        inputs: flags._.slice(1).map(String),
        flags: flags as object as Record<string, string | false | undefined>,
        skip: [skip].flat(),
        accept: [accept].flat(),
        until: until === PUBLISH ? undefined : until,
        full,
        resume,
        concurrent: concurrent && resume,
      }).catch(async (error) => {
        if (notify === 'all') await webhook?.notifyOfError(session, getErrorMessage(error));
        throw error;
      });
      session.progress.log(formatRunSummary(session, record));
      await webhook?.notifyOfRun(session, record, notify === 'all');
      process.exitCode = EXIT_CODES[record.verdict];
    }),
} satisfies CommandModule<object, Awaited<Awaited<ReturnType<typeof addOptions>>['argv']>>;
