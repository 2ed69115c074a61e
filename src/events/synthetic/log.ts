import { createWriteStream } from 'node:fs';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../support/errors.ts';
import { ID_STYLES } from './ids.ts';
import { Population } from './taobao/population.ts';
import { ROW_ORDERS } from './taobao/row-orders.ts';
import { formatRows } from './taobao/rows.ts';
import { validateRowsAndSeed } from './validate.ts';

export interface SyntheticLog {
  rows: number;
  seed?: number;
  /** Both orders have the same rows. */
  order?: keyof typeof ROW_ORDERS;
  ids?: keyof typeof ID_STYLES;
  /** The share of the rows that belong to one user. */
  crawler?: number;
}

/** Writes a synthetic log in the five-column layout, shaped like Taobao's. The same options give the same bytes. */
export async function writeSyntheticLog(destination: string | Writable, log: SyntheticLog): Promise<void> {
  const chunks = generateLogChunks(log);
  await pipeline(chunks, typeof destination === 'string' ? createWriteStream(destination) : destination);
}

/** Returns the log in chunks of whole lines. Invalid options throw before the first chunk. */
export function generateLogChunks(log: SyntheticLog): Iterable<Buffer> {
  const { rows, seed = 1, order = 'user', ids = 'integer', crawler = 0 } = log;
  validateRowsAndSeed(rows, seed);
  if (!(crawler >= 0 && crawler <= 1)) throw new InputError(`crawler must be a share from 0 to 1, not ${crawler}.`);
  return ROW_ORDERS[order](new Population(rows, seed, crawler)).map((records) => formatRows(records, ID_STYLES[ids]));
}
