import type { Argv } from 'yargs';
import { ENGINES, type Engine } from '../engines/names.ts';
import type { Session } from '../pipeline/request.ts';
import type { FullConfig } from './config.ts';
import { trapSignals } from './interrupt.ts';
import { ENGINE_HELP, OUTPUT_DIRECTORY_OPTION } from './options.ts';
import { showProgress } from './progress.ts';

/** Adds the options of every command that works on an output directory. Of a repeated option, the last counts. */
export function withSessionOptions<Flags>(yargs: Argv<Flags>) {
  return yargs.parserConfiguration({ 'duplicate-arguments-array': false, 'parse-positional-numbers': false }).options({
    out: OUTPUT_DIRECTORY_OPTION,
    engine: { choices: ENGINES, requiresArg: true, describe: ENGINE_HELP },
  });
}

export interface SessionFlags {
  config?: string;
  out?: string;
  engine?: Engine;
}

/** Resolves the config, output directory and engine, and calls `work` with progress shown and signals trapped. */
export async function withSession<Result>(
  flags: SessionFlags,
  work: (session: Session<FullConfig>) => Promise<Result>,
): Promise<Result> {
  const [{ loadConfig }, { DATASETS }, { chooseOutputDirectory }, { chooseEngine }] = await Promise.all([
    import('./config.ts'),
    import('./datasets.ts'),
    import('./output-directory.ts'),
    import('../engines/hadoop/engine.ts'),
  ]);
  const config = await loadConfig(flags.config);
  const engine = chooseEngine(flags.engine, config);
  using interrupt = trapSignals();
  using progress = showProgress();
  return await work({
    config,
    outputDirectory: chooseOutputDirectory(flags.out ?? config.out, progress.log),
    engine,
    signal: interrupt.signal,
    progress,
    datasets: DATASETS,
    writeReport: async (directory, record) =>
      (await import('../report/write.ts')).writeReport(DATASETS, directory, record),
  });
}
