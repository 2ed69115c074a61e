import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { ByteWriter } from '../../formats/bytes/byte-writer.ts';
import { writeAll } from '../../formats/bytes/descriptor.ts';

const TEXT_LENGTH = 8 << 10;

/** A file of one output. Parts are ordered by path. */
export interface Part {
  output: string;
  path: string;
}

/** Writes a thread's share of the outputs, as `DIRECTORY/OUTPUT/part-NAME`. An empty part gets no file. */
export class PartFiles implements Disposable {
  readonly parts: Part[] = [];
  readonly #directory: string;
  readonly #writers = new Map<string, ByteWriter>();
  readonly #open = new Map<string, number>();
  #name: string;
  /** The latest lines of `#textOutput`. Encoding many lines in one call is faster than encoding each. */
  #text = '';
  #textOutput = '';

  constructor(directory: string, name: string) {
    this.#directory = directory;
    this.#name = name;
  }

  write(lines: string | Uint8Array, output: string): void {
    const isText = typeof lines === 'string';
    if (!isText || output !== this.#textOutput || this.#text.length > TEXT_LENGTH) this.#flushText();
    if (isText) {
      this.#text += lines;
      this.#textOutput = output;
    } else this.#getWriter(output).write(lines);
  }

  /** Directs subsequent writes to the parts called `name`. */
  switchTo(name: string): void {
    this.flush();
    this[Symbol.dispose]();
    this.#name = name;
  }

  flush(): void {
    this.#flushText();
    for (const writer of this.#writers.values()) writer.flush();
  }

  [Symbol.dispose](): void {
    for (const fd of this.#open.values()) closeSync(fd);
    this.#open.clear();
  }

  #flushText(): void {
    if (this.#text !== '') this.#getWriter(this.#textOutput).write(this.#text);
    this.#text = '';
  }

  #getWriter(output: string): ByteWriter {
    return this.#writers.get(output) ?? this.#addWriter(output);
  }

  #addWriter(output: string): ByteWriter {
    const writer = new ByteWriter((bytes) => writeAll(this.#open.get(output) ?? this.#create(output), bytes));
    this.#writers.set(output, writer);
    return writer;
  }

  #create(output: string): number {
    const path = join(this.#directory, output, `part-${this.#name}`);
    mkdirSync(join(this.#directory, output), { recursive: true });
    const fd = openSync(path, 'wx');
    this.#open.set(output, fd);
    this.parts.push({ output, path });
    return fd;
  }
}
