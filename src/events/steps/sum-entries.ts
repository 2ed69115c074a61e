import type { Step } from '../../mapreduce/step.ts';
import { RecordDecoder } from '../group/records.ts';
import { EntryReader } from '../metrics/entry-codec.ts';
import { EntryWriter } from '../metrics/entry-writer.ts';
import { addSums } from '../row-statistics.ts';

/** An id in a key may fill an input line. */
const MAX_LINE_BYTES = 256 << 20;

/** A step that adds up the entries of one metric that have equal keys. Its input and its output are entry files. */
export function sumEntries(): Step {
  return {
    maxLineBytes: MAX_LINE_BYTES,
    mapper(_task, emit) {
      const reader = new EntryReader();
      const decoder = new RecordDecoder((_, content) => {
        for (reader.open(content); reader.next(); ) {
          const sums: number[] = [];
          reader.addSums(sums, 1);
          emit(JSON.stringify(reader.readKey()), JSON.stringify(sums));
        }
      });
      return { map: ({ bytes }) => decoder.decode(bytes), finish: () => decoder.finish() };
    },
    reducer(task) {
      const writer = new EntryWriter((line) => task.write(line));
      return {
        reduce(key, values) {
          const totals: number[] = [];
          for (const value of values) addSums(totals, JSON.parse(value.toString()));
          writer.add([JSON.parse(key), totals]);
        },
        finish: () => writer.flush(),
      };
    },
  };
}
