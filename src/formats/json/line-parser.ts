import { CR, LF } from '../bytes/ascii.ts';
import { type CompiledReader, compileReader } from './compile-reader.ts';
import { RecordLayout } from './layout.ts';
import { parseExactJson } from './parse.ts';
import { JsonScanner } from './scanner.ts';
import { applySelection, createSelection, type Selection } from './selection.ts';

/** The scanner reads at most this far past a line terminator. */
const LOOKAHEAD_BYTES = 8;
/** A miss costs a second parse, so the compiled reader is suspended while misses outweigh hits by this ratio. */
const HITS_PER_MISS = 2;
const MAX_CREDIT = 2048;
const MAX_SAMPLES_PER_COMPILATION = 256;

/**
 * Parses JSON lines from UTF-8 chunks. It learns the records' layouts, and compiles a reader for them that is several
 * times faster than `JSON.parse`. Any other line, valid or not, goes to `JSON.parse`, so the result is the same.
 */
export class JsonLineParser {
  /** The offset in the chunk of the line that was read last. */
  lineStart = 0;
  readonly #selection: Selection;
  readonly #scanner = new JsonScanner();
  readonly #layout = new RecordLayout();
  #read: CompiledReader = () => undefined;
  #compiledVersion = 0;
  #missCount = 0;
  #nextCompilation = 8;
  #credit = MAX_CREDIT;
  #position = 0;
  /** A line that starts before this offset has a terminator and the lookahead after it. */
  #scanLimit = 0;
  #hasCr = false;

  /** `fields` are the dotted paths to keep. The default is all. */
  constructor(fields?: readonly string[]) {
    this.#selection = fields && createSelection(fields);
  }

  /** Supplies the next chunk of whole lines. */
  push(chunk: Buffer): void {
    this.#scanner.reset(chunk);
    this.#position = 0;
    this.#scanLimit = chunk.length > LOOKAHEAD_BYTES ? chunk.lastIndexOf(LF, chunk.length - LOOKAHEAD_BYTES - 1) : 0;
    this.#hasCr = chunk.includes(CR);
    this.#credit = Math.max(this.#credit, 8 * HITS_PER_MISS);
  }

  /** Returns the value of the next line that is not blank, or `undefined` at the end of the chunk. */
  nextValue(): unknown {
    const scanner = this.#scanner;
    const { bytes } = scanner;
    while (this.#position < bytes.length) {
      this.lineStart = this.#position;
      const canScan = this.lineStart < this.#scanLimit && this.#credit > 0;
      const scanned = canScan ? this.#read(scanner, this.lineStart) : undefined;
      if (scanned !== undefined && this.#skipTerminator(scanner.position)) {
        if (this.#credit < MAX_CREDIT) this.#credit++;
        return scanned;
      }
      const value = this.#parseLine();
      if (value === undefined) continue;
      if (canScan) this.#recordMiss(value);
      return applySelection(value, this.#selection);
    }
    return undefined;
  }

  #skipTerminator(offset: number): boolean {
    const { bytes } = this.#scanner;
    if (bytes[offset] !== LF && bytes[offset] !== CR) return false;
    this.#position = offset + (bytes[offset] === CR && bytes[offset + 1] === LF ? 2 : 1);
    return true;
  }

  #parseLine(): unknown {
    const { bytes } = this.#scanner;
    let end = this.#hasCr ? this.lineStart : bytes.indexOf(LF, this.lineStart);
    if (end < 0) end = bytes.length;
    while (end < bytes.length && bytes[end] !== LF && bytes[end] !== CR) end++;
    if (!this.#skipTerminator(end)) this.#position = end;
    const line = bytes.toString('utf8', this.lineStart, end);
    return line.trim() === '' ? undefined : parseExactJson(line);
  }

  /** Compilations are spaced exponentially, so that irregular input causes few. */
  #recordMiss(value: unknown): void {
    this.#credit -= HITS_PER_MISS;
    if (this.#nextCompilation - ++this.#missCount < MAX_SAMPLES_PER_COMPILATION) this.#layout.addSample(value);
    if (this.#missCount < this.#nextCompilation) return;
    this.#nextCompilation *= 2;
    if (this.#compiledVersion === this.#layout.version) return;
    this.#compiledVersion = this.#layout.version;
    this.#read = compileReader(this.#layout.root, this.#selection);
  }
}
