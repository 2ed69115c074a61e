// A batch of kept events as one line: a marker, then base64 of its columns and of all that is needed to read them.
import { deserialize, serialize } from 'node:v8';
import { EventBatch, listColumns } from './batch.ts';
import { NAME } from './fields.ts';
import { IdTexts } from './ids.ts';
import type { EventSchema } from './schema.ts';

/** No line of five columns starts with this, since an id with a quote is quoted whole. */
export const BATCH_MARKER = '""batch ';
/** A batch of 2,048 events whose mapped fields average 24 KiB. */
export const MAX_BATCH_LINE_BYTES = 64 << 20;

/** A batch whose `user` column indexes `userIds`, and whose `name` column indexes `eventNames`. */
export interface DecodedBatch {
  events: EventBatch;
  schema: EventSchema;
  dimensions: readonly string[];
  userIds: string[];
  eventNames: string[];
}

interface EncoderContext {
  schema: EventSchema;
  eventNames: readonly string[];
  getUserId(user: number): string | number;
}

/** Writes batches as lines. */
export class BatchEncoder {
  readonly #context: EncoderContext;
  readonly #dimensions: readonly string[];
  readonly #onLine: (line: Uint8Array) => void;
  readonly #texts = new IdTexts();

  constructor(context: EncoderContext, dimensions: readonly string[], onLine: (line: Uint8Array) => void) {
    this.#context = context;
    this.#dimensions = dimensions;
    this.#onLine = onLine;
  }

  /** It overwrites the batch's ids. */
  add(events: EventBatch): void {
    const { schema, eventNames: allNames, getUserId } = this.#context;
    const { user, name, slots, text, size } = events;
    const userIds: string[] = [];
    const eventNames: string[] = [];
    const nameIndexes: number[] = [];
    for (let row = 0, previous = -1; row < size; row++) {
      if (user[row] !== previous) userIds.push(String(getUserId(user[row])));
      previous = user[row];
      user[row] = userIds.length - 1;
      name[row] = nameIndexes[name[row]] ??= eventNames.push(allNames[name[row]]) - 1;
    }
    const texts = this.#texts;
    texts.clear();
    for (const slot of schema.slots.filter((other) => other !== NAME)) {
      const codes = slots[slot];
      for (let row = 0; row < size; row++) codes[row] = texts.copy(codes[row], text);
    }
    const columns = listColumns(events, schema).map((column) => column.subarray(0, size));
    const content = [
      { ...schema, names: [] },
      this.#dimensions,
      userIds,
      eventNames,
      texts.words.subarray(0, texts.size),
      columns,
    ];
    this.#onLine(Buffer.from(`${BATCH_MARKER}${serialize(content).toString('base64')}\n`, 'latin1'));
  }
}

/** Reads a line of `BatchEncoder` into `events`. */
export function decodeBatch(line: string, events = new EventBatch()): DecodedBatch {
  const [schema, dimensions, userIds, eventNames, text, columns] = deserialize(
    Buffer.from(line.slice(BATCH_MARKER.length), 'base64'),
  );
  for (const [index, column] of listColumns(events, schema).entries()) column.set(columns[index]);
  events.size = columns[0].length;
  events.text = text;
  return { events, schema, dimensions, userIds, eventNames };
}
