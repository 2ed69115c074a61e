import { closeSync, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';

const CHUNK_BYTES = 1 << 18;

/** The LF-terminated lines of a UTF-8 file, without their ends. The file is read as they are taken. */
export function* readLines(file: string): Generator<string> {
  using cleanUp = new DisposableStack();
  const descriptor = cleanUp.adopt(openSync(file, 'r'), closeSync);
  const [chunk, decoder] = [Buffer.allocUnsafe(CHUNK_BYTES), new StringDecoder()];
  let rest = '';
  for (let length = readSync(descriptor, chunk); length > 0; length = readSync(descriptor, chunk)) {
    const lines = decoder.write(chunk.subarray(0, length)).split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() as string;
    yield* lines;
  }
}
