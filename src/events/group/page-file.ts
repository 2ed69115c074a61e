import { closeSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Pages of bytes in a temporary file, which can be read back in any order. */
export class PageFile implements Disposable {
  readonly #path: string;
  readonly #descriptor: number;
  /** Where each page starts, and where the last ends. */
  readonly #offsets = [0];
  #buffer = Buffer.alloc(0);

  constructor(directory: string) {
    this.#path = join(directory, `pages-${crypto.randomUUID()}`);
    this.#descriptor = openSync(this.#path, 'wx+');
  }

  get pageCount(): number {
    return this.#offsets.length - 1;
  }

  append(page: Uint8Array): void {
    writeFileSync(this.#descriptor, page);
    this.#offsets.push(this.#offsets[this.pageCount] + page.length);
  }

  /** The page is valid until the next is read. */
  read(index: number): Buffer {
    const length = this.#offsets[index + 1] - this.#offsets[index];
    if (this.#buffer.length < length) this.#buffer = Buffer.allocUnsafeSlow(length * 2);
    return this.#buffer.subarray(0, readSync(this.#descriptor, this.#buffer, 0, length, this.#offsets[index]));
  }

  [Symbol.dispose](): void {
    closeSync(this.#descriptor);
    rmSync(this.#path);
  }
}
