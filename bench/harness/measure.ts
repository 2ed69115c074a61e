import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';

/** A command is not repeated once its runs have taken this long. */
const MAX_REPEAT_SECONDS = 45;

export interface BenchmarkCommand {
  /** The label in the result table. */
  name: string;
  /** The program and its arguments. `outputPath` does not exist yet. */
  getArguments(outputPath: string): string[];
  env?: Record<string, string | undefined>;
  /** Disables repetition, for a command whose second run would use a cache, such as an upload. */
  runsOnce?: boolean;
}

export interface Measurement {
  name: string;
  /** Wall-clock time, start-up included. */
  seconds: number;
  /** The peak resident memory of the command's largest process. Work done by a cluster is not in it. */
  peakMemoryBytes: number;
  /** The command's output, which is deleted when the benchmarks end. */
  outputPath: string;
  /** The file that holds its standard output. */
  stdoutFile: string;
}

export type Measure = (command: BenchmarkCommand) => Promise<Measurement>;

/** Creates a function that times whole commands. A command that another suite has measured is not run again. */
export function createMeasureFunction(scratch: string, repeat: number): Measure {
  const measured = new Map<string, Promise<Measurement>>();
  return async (command) => {
    const identity = JSON.stringify([command.getArguments('OUT'), command.env]);
    const start = (): Promise<Measurement> => measureMedian(command, scratch, command.runsOnce ? 1 : repeat);
    return { ...(await measured.getOrInsertComputed(identity, start)), name: command.name };
  };
}

async function measureMedian(command: BenchmarkCommand, scratch: string, repeat: number): Promise<Measurement> {
  const directory = await mkdtemp(join(scratch, 'command-'));
  const runs: Measurement[] = [];
  let totalSeconds = 0;
  do {
    const run = await runOnce(command, directory);
    console.error(`${command.name}: ${run.seconds.toFixed(2)} s`);
    runs.push(run);
    totalSeconds += run.seconds;
  } while (runs.length < repeat && totalSeconds < MAX_REPEAT_SECONDS);
  const middle = runs.toSorted((a, b) => a.seconds - b.seconds)[(runs.length - 1) >> 1];
  return { ...middle, peakMemoryBytes: Math.max(...runs.map((run) => run.peakMemoryBytes)) };
}

async function runOnce({ name, getArguments, env }: BenchmarkCommand, directory: string): Promise<Measurement> {
  const [outputPath, stdoutFile, usage] = ['out', 'stdout', 'usage'].map((file) => join(directory, file));
  await rm(outputPath, { recursive: true, force: true });
  // The working directory holds no millrace.yaml, so the user's settings do not affect the measurement.
  const { durationMs } = await execa('time', ['--format=%M', `--output=${usage}`, ...getArguments(outputPath)], {
    cwd: directory,
    env: { MILLRACE_CONFIG: undefined, PYTHONUNBUFFERED: undefined, ...env },
    stdin: 'ignore',
    stdout: { file: stdoutFile },
    buffer: { stdout: false },
  }).catch((error) => {
    throw error.code === 'ENOENT'
      ? new Error('GNU time is needed to measure memory: install the package `time`.')
      : error;
  });
  return {
    name,
    seconds: durationMs / 1000,
    peakMemoryBytes: 1024 * Number(await readFile(usage, 'utf8')),
    outputPath,
    stdoutFile,
  };
}
