import { hash } from 'node:crypto';
import { tmpdir } from 'node:os';
import { findFieldEnd } from '../formats/bytes/ascii.ts';
import { createBufferReader } from '../formats/bytes/descriptor.ts';
import { LineChunker } from './blocks/line-chunker.ts';
import { checkInputPatterns } from './input-patterns.ts';
import type { Counters } from './runner.ts';
import { type Block, type Job, MAIN_OUTPUT, type Step } from './step.ts';
import { checkJob } from './task/check-job.ts';
import { CounterSet } from './task/counters.ts';
import { LineError } from './task/failure.ts';
import type { Records } from './task/records.ts';
import { RunningTask } from './task/running-task.ts';

/** A file's text, or its lines. */
type Text = string | readonly string[];

export interface TestOptions {
  params?: Record<string, string | number | boolean>;
  /** Paths, by the name that the job requests. */
  sideFiles?: Record<string, string>;
  /** Another seed splits and shuffles in another way. */
  seed?: number;
}

export interface TestResult {
  /** The main output in key order, after its header if it has one. */
  lines: string[];
  /** The lines of every output, by name. */
  outputs: Record<string, string[]>;
  counters: Counters;
}

type Shuffled = [key: Buffer, value: Buffer];

/** Small enough that combiners flush and joins spill. */
const MEMORY = 2048;

/**
 * Runs a job in this thread as a cluster would: over several mappers and reducers, with each key's values in random
 * order. `input` is one file, or files by name.
 */
export function runJob(job: Job, input: Text | Record<string, Text>, options: TestOptions = {}): TestResult {
  checkJob(job);
  const { params = {}, sideFiles = {}, seed = 1 } = options;
  const asText = Object.fromEntries(Object.entries(params).map(([name, value]) => [name, String(value)]));
  const settings = { params: asText, sideFiles, memory: MEMORY, temporaryDirectory: tmpdir() };
  const random = createRandom(seed);
  const counters = new CounterSet();
  const written = new Map<string, string>();
  let files: Record<string, Text> =
    typeof input === 'string' || Array.isArray(input) ? { input } : (input as Record<string, Text>);

  for (const step of job.steps) {
    for (const output of [MAIN_OUTPUT, ...(step.outputs ?? [])])
      written.set(output, step.formats?.[output]?.header ?? '');
    const write = (lines: string | Uint8Array, output: string) =>
      written.set(output, `${written.get(output)}${Buffer.from(lines)}`);
    const inTask = (work: (task: RunningTask) => void): void => {
      using task = new RunningTask(step, settings, { write, status() {} });
      try {
        work(task);
        task.finish();
      } catch (error) {
        throw error instanceof LineError ? error.cause : error;
      }
      counters.addAll(task.counters.getTotals());
    };
    checkInputPatterns(step, Object.keys(files));
    const shuffled: Shuffled[] = [];
    for (const splits of partitionRandomly(createSplits(files, step), random)) {
      inTask((task) => {
        task.startMapper((key, value) => shuffled.push([Buffer.from(key), Buffer.from(value)]));
        for (const block of splits.flat()) task.map(block);
      });
    }
    for (const groups of partitionRandomly(groupByKey(shuffled, step, random), random))
      inTask((task) => task.reduce(createCursor(groups.flat())));
    files = { 'previous-step': written.get(MAIN_OUTPUT) ?? '' };
  }
  const outputs = Object.fromEntries([...written].map(([name, text]) => [name, text.split('\n').slice(0, -1)]));
  return { lines: outputs[MAIN_OUTPUT], outputs, counters: counters.getTotals() };
}

/** The units that may go to different mappers: each line, or each whole file. */
function createSplits(files: Record<string, Text>, { wholeFiles, maxLineBytes }: Step): Block[][] {
  return Object.entries(files).flatMap(([file, text]) => {
    const blocks: Block[] = [];
    const chunker = new LineChunker(
      (block) => blocks.push({ ...block, bytes: Buffer.from(block.bytes) }),
      maxLineBytes,
      1,
    );
    chunker.begin(file, 0);
    chunker.pull(
      createBufferReader(Buffer.from(typeof text === 'string' ? text : text.map((line) => `${line}\n`).join(''))),
    );
    chunker.end();
    return wholeFiles ? [blocks] : blocks.map((block) => [block]);
  });
}

/** Each key's records, in key order. */
function groupByKey(records: Shuffled[], { sorted }: Step, random: () => number): Shuffled[][] {
  const sortField = ([, value]: Shuffled): Buffer =>
    value.subarray(0, sorted ? findFieldEnd(value, 0, value.length) : 0);
  const ordered = records
    .map((record) => ({ record, field: sortField(record), tieBreaker: random() }))
    .sort((a, b) => a.record[0].compare(b.record[0]) || a.field.compare(b.field) || a.tieBreaker - b.tieBreaker)
    .map(({ record }) => record);
  return [...Map.groupBy(ordered, ([key]) => key.toString('latin1')).values()];
}

/** Partitions a list into two or three non-empty parts, if it is long enough. */
function partitionRandomly<T>(items: T[], random: () => number): T[][] {
  const [first, second] = [random(), random()]
    .map((share) => 1 + Math.floor(share * (items.length - 1)))
    .sort((a, b) => a - b);
  return [items.slice(0, first), items.slice(first, second), items.slice(second)].filter(
    (portion) => portion.length > 0,
  );
}

function createCursor(records: Shuffled[]): Records {
  let index = -1;
  return {
    bytes: Buffer.alloc(0),
    keyStart: 0,
    keyEnd: 0,
    next() {
      if (++index >= records.length) return false;
      this.bytes = records[index][0];
      this.keyEnd = this.bytes.length;
      return true;
    },
    value: () => records[index][1],
  };
}

/** A seeded generator of numbers in [0, 1). */
function createRandom(seed: number): () => number {
  let count = 0;
  return () => hash('sha1', `${seed} ${count++}`, 'buffer').readUInt32BE() / 2 ** 32;
}
