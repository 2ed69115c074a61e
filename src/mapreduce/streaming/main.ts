import { isSea } from 'node:sea';
import { type Read, writeAll } from '../../formats/bytes/descriptor.ts';
import { EXIT, getErrorCode, InputError } from '../../support/errors.ts';
import { getWholeFileRange, readFileRange } from '../blocks/file-range.ts';
import { LineChunker } from '../blocks/line-chunker.ts';
import { checkInputPatterns } from '../input-patterns.ts';
import { describeJob } from '../manifest.ts';
import type { Job, Step } from '../step.ts';
import { checkJob, formatTaskName } from '../task/check-job.ts';
import { describeFailure, formatFailureLine } from '../task/failure.ts';
import { type Position, RunningTask } from '../task/running-task.ts';
import { FrameRecords, writeFrame } from './frames.ts';
import { parseOptions, type StreamingOptions } from './options.ts';
import { StandardStreams, UNDER_HADOOP } from './standard-streams.ts';
import { createTextEmitter, TextRecords } from './text-records.ts';

const MIN_BLOCK_BYTES = 64 << 10;

/** A bundle's entry point: runs a step's mapper or reducer over the standard streams, or prints the job's manifest. */
export async function runStreaming(job: Job, builtAs: string): Promise<void> {
  const args = process.argv.slice(2);
  // A standalone executable is both mapper and reducer.
  const role = isSea() ? args.shift() : builtAs;
  let options: StreamingOptions | undefined;
  let position: Position = {};
  let name = 'The job';
  try {
    checkJob(job);
    if (args[0] === '--describe') return writeAll(1, Buffer.from(`${JSON.stringify(describeJob(job), null, 2)}\n`));
    if (role !== 'mapper' && role !== 'reducer') throw new InputError('The first argument must be mapper or reducer.');
    options = parseOptions(args, process.env);
    name = formatTaskName(job, options.step, role);
    const step = job.steps[options.step];
    if (!step) throw new InputError(`--step takes a number from 1 to ${job.steps.length}.`);
    const streams = new StandardStreams(options.framed.output);
    using task = new RunningTask(step, options, streams);
    position = task.position;
    if (!options.supervised && !UNDER_HADOOP && (role === 'reducer') === Boolean(step.reducer)) {
      // In a pipe this is the only part.
      for (const [output, { header = '' }] of Object.entries(step.formats ?? {})) streams.write(header, output);
    }
    await (role === 'mapper' ? runMapper : runReducer)(step, task, streams, options);
    task.finish();
    streams.close(task.counters.getTotals());
  } catch (error) {
    // In a pipe, a reader such as `head` may close early.
    if (getErrorCode((error as Error)?.cause ?? error) === 'EPIPE' && !options?.supervised) return;
    const failure = describeFailure(error, name, position, options?.temporaryDirectory ?? '.');
    writeAll(2, Buffer.from(`${failure.message}\n${options?.supervised ? `${formatFailureLine(failure)}\n` : ''}`));
    process.exitCode = failure.isBadInput ? EXIT.badInput : EXIT.couldNotRun;
  }
}

async function runMapper(
  step: Step,
  task: RunningTask,
  streams: StandardStreams,
  options: StreamingOptions,
): Promise<void> {
  const { framed, inputs, files } = options;
  const { stdout: writer, read } = streams;
  task.startMapper(
    framed.shuffle ? (key, value) => writeFrame(writer, key, value) : createTextEmitter(writer, step.binary ?? false),
  );
  const nameOf = (file: string): string => (Object.hasOwn(files, file) ? files[file] : file);
  if (framed.input) {
    for (const frames = new FrameRecords(read); frames.next(); ) {
      const key = frames.bytes.toString('utf8', frames.keyStart, frames.keyEnd);
      const tab = key.indexOf('\t');
      task.map({ bytes: frames.value(), file: nameOf(key.slice(tab + 1)), offset: Number(key.slice(0, tab)) });
    }
    return;
  }
  if (inputs.length > 0 && !inputs.includes('-')) checkInputPatterns(step, inputs);
  const chunker = new LineChunker((block) => task.map(block), step.maxLineBytes);
  for (const file of inputs.length > 0 ? inputs : ['-']) {
    if (file !== '-') {
      await readFileRange(getWholeFileRange(file), chunker);
      continue;
    }
    const { mapreduce_map_input_file: hadoopFile = file, mapreduce_map_input_start: start = 0 } = process.env;
    chunker.begin(nameOf(hadoopFile), Number(start));
    chunker.pull(createBatchingReader(read));
    chunker.end();
  }
}

function runReducer(
  step: Step,
  task: RunningTask,
  { read }: StandardStreams,
  { framed, inputs }: StreamingOptions,
): void {
  if (!step.reducer) throw new InputError("This step is map-only: the mapper's output is its result.");
  if (inputs.length > 0) throw new InputError(`A reducer reads standard input only, not ${inputs[0]}.`);
  task.reduce(framed.shuffle ? new FrameRecords(read) : new TextRecords(read, step.binary ?? false));
}

/** Batches reads into blocks of at least `MIN_BLOCK_BYTES`, for a writer that sends one line at a time. */
function createBatchingReader(read: Read): Read {
  let ended = false;
  return (target, position, maxBytes) => {
    let total = 0;
    while (!ended && total < Math.min(maxBytes, MIN_BLOCK_BYTES)) {
      const count = read(target, position + total, maxBytes - total);
      ended = count === 0;
      total += count;
    }
    return total;
  };
}
