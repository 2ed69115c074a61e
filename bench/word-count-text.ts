import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { getCachedInput } from './harness/inputs.ts';

/** The length of a line, on average. */
export const LINE_BYTES = 60;
const WORD_COUNT = 100_000;
const CHUNK_BYTES = 1 << 20;

/** Returns the path of about `bytes` bytes of synthetic ASCII text, whose word frequencies follow Zipf's law. */
export function getSyntheticText(bytes: number): Promise<string> {
  return getCachedInput(`synthetic-text-1-${bytes}.txt`, (path) =>
    pipeline(generateChunks(bytes), createWriteStream(path)),
  );
}

function* generateChunks(bytes: number): Generator<string> {
  let state = 1;
  const random = (): number => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const pickLetter = (): string => String.fromCharCode(97 + Math.floor(26 * random()));
  const words = Array.from({ length: WORD_COUNT }, (_, rank) =>
    Array.from({ length: 2 + Math.floor(Math.log10(rank + 1) * (0.5 + 1.5 * random())) }, pickLetter).join(''),
  );
  const pickWord = (): string => words[Math.floor(WORD_COUNT ** random()) - 1];
  for (let remainingBytes = bytes; remainingBytes > 0; ) {
    let chunk = '';
    while (chunk.length < Math.min(remainingBytes, CHUNK_BYTES)) {
      const sentence = Array.from({ length: 5 + Math.floor(14 * random()) }, pickWord).join(' ');
      chunk += `${sentence[0].toUpperCase()}${sentence.slice(1)}.\n`;
    }
    remainingBytes -= chunk.length;
    yield chunk;
  }
}
