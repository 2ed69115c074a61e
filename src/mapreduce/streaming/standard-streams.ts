import { LF } from '../../formats/bytes/ascii.ts';
import { ByteWriter } from '../../formats/bytes/byte-writer.ts';
import { createStreamReader, type Read, writeAll } from '../../formats/bytes/descriptor.ts';
import type { Counters } from '../runner.ts';
import { MAIN_OUTPUT } from '../step.ts';
import type { TaskHost } from '../task/running-task.ts';
import { writeFrame } from './frames.ts';

/** Hadoop gives a task its job's properties as variables. */
export const UNDER_HADOOP = 'mapreduce_task_id' in process.env;

const HEARTBEAT_MS = 30_000;
const STATUS_MS = 1000;
/** Starts each line of a named output: the unit separator, which text does not hold. */
const OUTPUT_PREFIX = '\x1f';

/** A task's side of Hadoop Streaming: records on standard input and output, reports on standard error. */
export class StandardStreams implements TaskHost {
  readonly stdout = new ByteWriter((bytes) => {
    writeAll(1, bytes);
    this.#sendHeartbeat();
  });
  readonly #outputs = new Map<string, ByteWriter>();
  readonly #framed: boolean;
  readonly #stdin = createStreamReader(0);
  #status = 'running';
  #statusAt = -STATUS_MS;

  constructor(framedOutput: boolean) {
    this.#framed = framedOutput;
  }

  readonly read: Read = (target, position, maxBytes) => {
    this.#sendHeartbeat();
    return this.#stdin(target, position, maxBytes);
  };

  write(lines: string | Uint8Array, output: string): void {
    if (output === MAIN_OUTPUT && !this.#framed) this.stdout.write(lines);
    else (this.#outputs.get(output) ?? this.#open(output)).write(lines);
  }

  status(message: string): void {
    this.#status = message;
    this.#sendStatus(STATUS_MS);
  }

  /** Flushes the outputs, then reports the counters. */
  close(counters: Counters): void {
    for (const writer of this.#outputs.values()) writer.flush();
    this.stdout.flush();
    for (const [group, counts] of Object.entries(counters)) {
      for (const [name, amount] of Object.entries(counts)) this.report(`reporter:counter:${group},${name},${amount}`);
    }
  }

  /** Hadoop recognizes a report only at the start of a line, and the job may have printed an incomplete line. */
  report(line: string): void {
    writeAll(2, Buffer.from(`${UNDER_HADOOP ? '\n' : ''}${line}\n`));
  }

  /** Hadoop kills a silent task. The heartbeat is sent on reads and writes, so a task that hangs still times out. */
  #sendHeartbeat(): void {
    if (UNDER_HADOOP) this.#sendStatus(HEARTBEAT_MS);
  }

  #sendStatus(interval: number): void {
    const now = performance.now();
    if (now - this.#statusAt < interval) return;
    this.#statusAt = now;
    this.report(`reporter:status:${this.#status.replaceAll(/[\r\n]+/g, ' ')}`);
  }

  #open(output: string): ByteWriter {
    const writer = new ByteWriter((lines) => {
      if (this.#framed) writeFrame(this.stdout, output, lines);
      else this.#writePrefixed(`${OUTPUT_PREFIX}${output}\t`, lines);
    });
    this.#outputs.set(output, writer);
    return writer;
  }

  #writePrefixed(prefix: string, lines: Uint8Array): void {
    for (let start = 0; start < lines.length; ) {
      const end = lines.indexOf(LF, start) + 1 || lines.length;
      this.stdout.write(prefix);
      this.stdout.copy(lines, start, end);
      start = end;
    }
  }
}
