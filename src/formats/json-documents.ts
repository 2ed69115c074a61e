import { isUtf8 } from 'node:buffer';
import { getErrorMessage, InputError } from '../support/errors.ts';
import { BACKSLASH, CR, LF, QUOTE, SPACE } from './bytes/ascii.ts';

export const MAX_DOCUMENT_BYTES = 16 << 20;
export const MAX_DOCUMENT_DEPTH = 64;

/** A longer line is scanned before it is parsed, so that deep nesting is rejected before it allocates memory. */
const FAST_PATH_BYTES = 1 << 20;
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [91, 93, 123, 125];
/** White space, and the bytes of a byte-order mark, which `cat` leaves before each file. */
const BETWEEN_DOCUMENTS = new Set([9, LF, CR, SPACE, 0xef, 0xbb, 0xbf]);

export type JsonObject = Record<string, unknown>;

/** Handles one document. `bytes` is valid until it returns. An `InputError` is prefixed with the file and offset. */
export type DocumentHandler = (document: JsonObject, bytes: Buffer) => void;

/** Splits one file into JSON objects: one per line, spanning lines, or several on a line. */
export class JsonDocuments {
  readonly #file: string;
  readonly #handle: DocumentHandler;
  readonly #parse: (text: string) => JsonObject;
  /** The offset of the next byte, and of the document that is being read. */
  offset: number;
  #start = 0;
  #unfinished: Buffer[] = [];
  #depth = 0;

  constructor(
    file: string,
    handle: DocumentHandler,
    { offset = 0, parse = JSON.parse as (text: string) => JsonObject } = {},
  ) {
    this.#file = file;
    this.#handle = handle;
    this.#parse = parse;
    this.offset = offset;
  }

  /** Reads the next whole lines. */
  push(lines: Buffer): void {
    try {
      this.#read(lines);
    } catch (error) {
      throw error instanceof InputError ? this.#createLocatedError(error.message) : error;
    }
    this.offset += lines.length;
  }

  end(): void {
    if (this.#depth > 0) throw this.#createLocatedError('broken JSON: the document is cut short');
  }

  #read(lines: Buffer): void {
    let position = this.#depth > 0 ? this.#scan(lines, 0) : 0;
    for (let lineEnd = -1; position < lines.length; ) {
      if (BETWEEN_DOCUMENTS.has(lines[position])) {
        position++;
        continue;
      }
      this.#start = this.offset + position;
      if (lines[position] !== OPEN_OBJECT) throw new InputError('broken JSON: expected an object');
      if (position > lineEnd) {
        lineEnd = lines.indexOf(LF, position);
        if (lineEnd < 0) lineEnd = lines.length;
        if (this.#tryParseLine(lines.subarray(position, lines[lineEnd - 1] === CR ? lineEnd - 1 : lineEnd)))
          position = lineEnd;
      } else position = this.#scan(lines, position);
    }
  }

  /** The fast path, for a line that is exactly one document. */
  #tryParseLine(line: Buffer): boolean {
    if (line.length > FAST_PATH_BYTES || line.at(-1) !== CLOSE_OBJECT) return false;
    const document = this.#decode(line);
    if (typeof document === 'string' || !isShallow(document, MAX_DOCUMENT_DEPTH)) return false;
    this.#handle(document, line);
    return true;
  }

  /** Matches brackets up to the document's end or the end of `lines`, and returns that offset. */
  #scan(lines: Buffer, from: number): number {
    let position = from;
    do {
      const byte = lines[position++];
      if (byte === QUOTE) position = skipString(lines, position);
      else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) this.#depth--;
      else if ((byte === OPEN_OBJECT || byte === OPEN_ARRAY) && ++this.#depth > MAX_DOCUMENT_DEPTH) {
        throw new InputError(`JSON nested deeper than the limit of ${MAX_DOCUMENT_DEPTH} levels`);
      }
    } while (this.#depth > 0 && position < lines.length);
    if (this.offset + position - this.#start > MAX_DOCUMENT_BYTES) {
      throw new InputError(`the JSON document is broken, or over the limit of ${MAX_DOCUMENT_BYTES >> 20} MiB`);
    }
    this.#unfinished.push(Buffer.from(lines.subarray(from, position)));
    if (this.#depth > 0) return position;
    const bytes = Buffer.concat(this.#unfinished.splice(0));
    const document = this.#decode(bytes);
    if (typeof document === 'string') throw new InputError(`broken JSON: ${document}`);
    this.#handle(document, bytes);
    return position;
  }

  /** Returns the document, or an error message. */
  #decode(bytes: Buffer): JsonObject | string {
    try {
      return isUtf8(bytes) ? this.#parse(bytes.toString()) : 'the text is not UTF-8';
    } catch (error) {
      return getErrorMessage(error);
    }
  }

  #createLocatedError(problem: string): InputError {
    return new InputError(`${this.#file === '-' ? 'standard input' : this.#file}, byte ${this.#start}: ${problem}`);
  }
}

function skipString(bytes: Buffer, from: number): number {
  for (
    let position = from;
    position < bytes.length && bytes[position] >= SPACE;
    position += bytes[position] === BACKSLASH ? 2 : 1
  ) {
    if (bytes[position] === QUOTE) return position + 1;
  }
  throw new InputError('broken JSON: a string is not closed');
}

function isShallow(value: object, levels: number): boolean {
  if (levels === 0) return false;
  if (Array.isArray(value)) {
    for (const item of value)
      if (typeof item === 'object' && item !== null && !isShallow(item, levels - 1)) return false;
    return true;
  }
  for (const name in value) {
    const item = (value as JsonObject)[name];
    if (typeof item === 'object' && item !== null && !isShallow(item, levels - 1)) return false;
  }
  return true;
}
