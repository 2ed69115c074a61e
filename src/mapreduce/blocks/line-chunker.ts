import { CR, LF } from '../../formats/bytes/ascii.ts';
import type { Read } from '../../formats/bytes/descriptor.ts';
import { InputError } from '../../support/errors.ts';
import { type Block, MAX_LINE_BYTES } from '../step.ts';

const BLOCK_BYTES = 512 << 10;

/** Splits byte streams into blocks of whole lines, in one reused buffer. */
export class LineChunker {
  readonly maxLineBytes: number;
  /** The maximum size of one read. */
  readonly readBytes: number;
  readonly #onBlock: (block: Block) => void;
  #bytes: Buffer;
  #filled = 0;
  #file = '';
  #offset = 0;

  constructor(onBlock: (block: Block) => void, maxLineBytes = MAX_LINE_BYTES, blockBytes = BLOCK_BYTES) {
    this.maxLineBytes = maxLineBytes;
    this.#onBlock = onBlock;
    // No read is longer than a line may be, so only a block's first line can be too long.
    this.readBytes = Math.min(blockBytes, maxLineBytes);
    this.#bytes = Buffer.allocUnsafeSlow(this.readBytes * 2);
  }

  /** Starts on a stream whose first byte starts a line at `offset` of `file`. */
  begin(file: string, offset: number): void {
    this.#file = file;
    this.#offset = offset;
  }

  /** Reads until `read` is exhausted, and buffers an incomplete last line. */
  pull(read: Read): void {
    for (;;) {
      const before = this.#filled;
      if (before + this.readBytes > this.#bytes.length)
        this.#bytes = Buffer.concat([this.#bytes], this.#bytes.length * 2);
      const count = read(this.#bytes, before, this.readBytes);
      if (count === 0) return;
      this.#filled += count;
      if (this.#filled > this.maxLineBytes) this.#checkFirstLine();
      this.#emitBlock(this.#findLastLineEnd(Math.max(0, before - 1)));
    }
  }

  /** Emits the stream's last line if it has no terminator. */
  end(): void {
    this.#emitBlock(this.#filled);
  }

  #checkFirstLine(): void {
    const allowed = this.#bytes.subarray(0, this.maxLineBytes + 1);
    if (!allowed.includes(LF) && !allowed.includes(CR))
      throw createLineTooLongError(this.#file, this.#offset, this.maxLineBytes);
  }

  /** A final CR is excluded, because an LF may follow it. */
  #findLastLineEnd(from: number): number {
    const afterLf = from + this.#bytes.subarray(from, this.#filled).lastIndexOf(LF) + 1;
    const end = afterLf + this.#bytes.subarray(afterLf, this.#filled - 1).lastIndexOf(CR) + 1;
    return end > from ? end : 0;
  }

  #emitBlock(end: number): void {
    if (end === 0) return;
    this.#onBlock({ bytes: this.#bytes.subarray(0, end), file: this.#file, offset: this.#offset });
    this.#bytes.copyWithin(0, end, this.#filled);
    this.#filled -= end;
    this.#offset += end;
  }
}

/** The error for an overlong line that contains `offset`. */
export function createLineTooLongError(file: string, offset: number, limit: number): InputError {
  const name = file === '-' ? 'Standard input' : file;
  return new InputError(`${name} has a line longer than the limit of ${limit} bytes, at byte ${offset}.`);
}
