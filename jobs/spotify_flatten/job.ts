import type { Job, Reducer, Task } from 'millrace';
import { MAX_DOCUMENT_BYTES } from 'millrace';
import { mapper } from './mapper.ts';
import { byPrecedence, ENTRIES } from './track.ts';

/** Web API responses to one JSON line per snapshot and track. */
export default {
  name: 'spotify_flatten',
  steps: [{ mapper, reducer, wholeFiles: spansLines, maxLineBytes: MAX_DOCUMENT_BYTES }],
} satisfies Job;

function reducer(task: Task): Reducer {
  return {
    reduce(_key, values) {
      let best: string | undefined;
      for (const value of values) {
        // Latin-1 carries the bytes through unchanged, and costs less than decoding them.
        const line = value.toString('latin1');
        if (best !== undefined) task.count(ENTRIES, 'duplicate');
        if (best === undefined || (line !== best && byPrecedence(decode(line), decode(best)) < 0)) best = line;
      }
      task.write(Buffer.from(`${best}\n`, 'latin1'));
    },
  };
}

function decode(line: string) {
  return JSON.parse(Buffer.from(line, 'latin1').toString());
}

/** A file of one response a line may be cut at any line. */
function spansLines(head: Buffer): boolean {
  const lines = head.toString().split('\n').slice(0, -1);
  return !lines.every((line) => /^(\{.*\})?$/s.test(line.trim()));
}
