// The contract between jobs and runners. A job knows nothing of its runner, and a runner knows no job.
import type { ParquetColumnType } from '../formats/parquet.ts';

/** The longest line that a runner accepts, unless the step states its own limit. */
export const MAX_LINE_BYTES = 1 << 20;

/** The output that a step writes unless it names another. In a pipe it is standard output, unprefixed. */
export const MAIN_OUTPUT = 'main';

/** Whole lines of one input. LF, CRLF and CR all end a line; only a file's last block may lack a final line end. */
export interface Block {
  /** Valid until the mapper returns. A byte-order mark at offset 0 is left in. */
  bytes: Buffer;
  /** The input as the run named it, or `-` for standard input. */
  file: string;
  /** Where `bytes` starts in the file, after decompression. */
  offset: number;
  /** The file's first line, without its terminator, if the runner split the file under `speculativeSplits`. */
  header?: Buffer;
}

/** The API of a running task. */
export interface Task {
  readonly params: Readonly<Record<string, string>>;
  /** The memory limit for the step's own state, in bytes. */
  readonly memory: number;
  /** Adds to a counter. A failed or speculative attempt's counts are dropped. */
  count(group: string, name: string, amount?: number): void;
  status(message: string): void;
  /** The local path of a file that was shipped with the job. */
  sideFile(name: string): string;
  /** A private temporary directory, created on first use and removed with the task. */
  scratch(): string;
  /** Appends whole LF-ended lines to an output. For reducers and map-only steps; the bytes are copied. */
  write(lines: string | Uint8Array, output?: string): void;
}

/**
 * Sends a value to the key's reducer, copying it. A key holds no tab, line end or lower control character. A value
 * holds no line end, unless the step is `binary`.
 */
export type Emit = (key: string, value: string | Uint8Array) => void;

export interface Mapper {
  /** One mapper may see blocks of many files, in any order. */
  map(block: Block): void;
  finish?(): void;
}

/** Created only if there is a key to reduce. */
export interface Reducer {
  /** Keys arrive in bytewise order, values in any order. A value, at any alignment, is valid until the next is read. */
  reduce(key: string, values: Iterable<Buffer>): void;
  finish?(): void;
}

/** An output's file format. */
export interface OutputFormat {
  /** Without the dot, such as `csv`. */
  extension: string;
  /** An LF-terminated header line. The parts do not contain it: it is written when they are concatenated. */
  header?: string;
  /** Makes the output a Parquet file. The parts are JSON lines, whose properties are named by column index. */
  parquetColumns?: readonly ParquetColumnType[];
}

/** Describes some of a step's input files. */
export interface InputPattern {
  /** A glob for the ends of their paths, which must match at least one input. The default is all inputs. */
  files?: string;
  /** The files are Parquet, which the caller converts to JSON lines, keeping only `columns` if they are given. */
  parquet?: { columns?: readonly string[] };
}

/** One round of map, shuffle and reduce. Without a reducer it is map-only. */
export interface Step {
  mapper(task: Task, emit: Emit): Mapper;
  reducer?(task: Task): Reducer;
  /** Values are arbitrary bytes, which text transports encode. */
  binary?: boolean;
  /** Values come in the bytewise order of their first tab-separated field, which obeys the rule for keys. Not with `binary`. */
  sorted?: boolean;
  /** The step's outputs besides the main one. */
  outputs?: readonly string[];
  /** By output. The default is plain text. */
  formats?: Readonly<Record<string, OutputFormat>>;
  /** Names the kind of input that the mapper takes, for a caller that can prepare it. */
  expects?: string;
  /** The mapper combines, so that little is shuffled whatever the input's size. */
  combines?: boolean;
  /**
   * Each file reaches one mapper, whole and in order, for records that span lines. A runner may ask a function about a
   * file's first bytes, or take it as true.
   */
  wholeFiles?: boolean | ((head: Buffer) => boolean);
  /**
   * With `wholeFiles`, for CSV: a runner may split a file at any line, and sets `Block.header`. The mapper must throw if
   * a range ends inside a record. The runner then repeats the step on whole files.
   */
  speculativeSplits?: boolean;
  inputPatterns?: readonly InputPattern[];
  /**
   * By input pattern: a map-only step with the same output in another order, if each mapper gets that pattern's files
   * before any other. A runner may try it first, and runs this step if it fails.
   */
  broadcastSteps?: readonly (Step | undefined)[];
  /** Formats a key for error messages. */
  formatKey?(key: string): string;
  maxLineBytes?: number;
}

/** The default export of a job's file. Each step reads the main output of the one before. */
export interface Job {
  name: string;
  steps: readonly Step[];
}
