import { basename, extname, join } from 'node:path';
import type { Argv, CommandModule } from 'yargs';
import { ENGINES } from '../../engines/names.ts';
import { parseSideFile, splitAssignment } from '../../mapreduce/streaming/options.ts';
import { InputError } from '../../support/errors.ts';
import { formatCount } from '../../support/format.ts';
import { escapeControlCharacters } from '../../support/printable.ts';
import { createStringOption, ENGINE_HELP } from '../options.ts';
import { withSession } from '../session.ts';

/** A repeatable option. One of yargs's own arrays would take `-` for another option. */
const createRepeatableOption = (describe: string) => ({
  ...createStringOption(describe),
  coerce: (given: string | string[]) => [given].flat(),
});
const createPositiveIntegerOption = (name: string, describe: string) =>
  ({
    type: 'number',
    requiresArg: true,
    describe,
    coerce(value: number): number {
      if (Number.isInteger(value) && value > 0) return value;
      throw new InputError(`--${name} takes an integer above 0.`);
    },
  }) as const;
const job = { type: 'string', demandOption: true, describe: "A job's file, or a built-in job's name" } as const;

// Further arguments are inputs too, so that the shell may expand `--input *.csv`.
const addRunOptions = (yargs: Argv) =>
  yargs
    .positional('job', job)
    .strict(false)
    .strictOptions()
    .parserConfiguration({ 'parse-positional-numbers': false })
    .options({
      input: { ...createRepeatableOption('Files, directories, globs, hdfs:// or s3:// paths, or -'), alias: 'i' },
      output: {
        ...createStringOption('A file if it has an extension, else a directory [default: standard output]'),
        alias: 'o',
      },
      engine: { ...createStringOption(ENGINE_HELP), choices: ENGINES },
      param: {
        ...createRepeatableOption('NAME=VALUE; a job on events also takes source, timezone, from and to'),
        alias: 'p',
      },
      'side-file': createRepeatableOption('A file to ship with the job, as PATH or NAME=PATH'),
      threads: createPositiveIntegerOption('threads', 'For the local engine [default: one per core]'),
      memory: createPositiveIntegerOption('memory', 'MiB for the local engine [default: 1200]'),
    });

const addBuildOptions = (yargs: Argv) =>
  yargs.positional('job', job).options({
    output: { ...createStringOption('The directory, or the executable [default: build/NAME]'), alias: ['o', 'out'] },
    standalone: { type: 'boolean', default: false, describe: 'Make one executable that needs no Node' },
  });

type Flags<Builder extends (yargs: Argv) => { argv: unknown }> = Awaited<ReturnType<Builder>['argv']>;

export default {
  command: 'job',
  describe: 'Start, run or build one job',
  builder: (yargs) =>
    yargs
      .command(
        'new <name>',
        'Write NAME.ts, a job to start from, and its test',
        (options) => options.positional('name', { type: 'string', demandOption: true }),
        ({ name }) => handleNew(name),
      )
      .command('run <job>', 'Run a job on this machine or on YARN', addRunOptions, handleRun)
      .command('build <job>', 'Bundle a job for a shell pipe or for Hadoop Streaming', addBuildOptions, handleBuild)
      .demandCommand(1, 'Name one of new, run and build.'),
  handler() {},
} satisfies CommandModule;

async function handleNew(name: string): Promise<void> {
  const { scaffoldJob } = await import('../job/scaffold.ts');
  const paths = await scaffoldJob(name);
  console.error(`Created ${paths.join(', ')}.`);
  console.error(`  Run it:  millrace job run ${paths[0]} --input FILE\n  Test it: node --test ${paths[1]}`);
}

async function handleRun(flags: Flags<typeof addRunOptions>): Promise<void> {
  const { input = [], param = [], 'side-file': sideFiles = [] } = flags;
  const inputs = [...input, ...flags._.slice(2).map(String)];
  if (inputs.length === 0 && process.stdin.isTTY) throw new InputError('Name the input with --input, or pipe it in.');
  const params = param.map((argument) => {
    const [name, value] = splitAssignment(argument);
    if (value === undefined) throw new InputError(`--param takes NAME=VALUE, not "${argument}".`);
    return [name, value];
  });
  const { runSingleJob } = await import('../job/run-single-job.ts');
  const counters = await withSession(flags, (session) => {
    // A read of standard input would otherwise block forever.
    session.signal.addEventListener('abort', () => process.stdin.destroy());
    return runSingleJob({
      ...session,
      job: flags.job,
      inputs: inputs.length > 0 ? inputs : ['-'],
      output: flags.output,
      params: Object.fromEntries(params),
      sideFiles: Object.assign({}, ...sideFiles.map(parseSideFile)),
      local: { threads: flags.threads, memory: flags.memory && flags.memory * 2 ** 20 },
    });
  });
  for (const [group, counts] of Object.entries(counters)) {
    for (const [name, count] of Object.entries(counts))
      console.error(escapeControlCharacters(`${group}: ${name} ${formatCount(count)}`));
  }
}

async function handleBuild({ job, output, standalone }: Flags<typeof addBuildOptions>): Promise<void> {
  const { buildJob } = await import('../../mapreduce/bundle/load.ts');
  const path = output ?? join('build', basename(job, extname(job)));
  await buildJob(job, path, standalone);
  const [mapper, reducer] = ['mapper', 'reducer'].map((role) =>
    standalone ? `${path} ${role}` : `node ${path}/${role}.mjs`,
  );
  console.error(`Built ${path}. In a pipe: cat FILE | ${mapper} | LC_ALL=C sort | ${reducer}`);
}
