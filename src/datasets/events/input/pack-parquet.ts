import { closeSync, openSync, writeFileSync } from 'node:fs';
import type { DuckDBIntegerVector } from '@duckdb/node-api';
import { BATCH_ROWS } from '../../../events/batch.ts';
import type { Field } from '../../../events/fields.ts';
import { ID_LIMIT } from '../../../events/ids.ts';
import { NULL_CELL } from '../../../events/parse/packed.ts';
import { getErrorMessage } from '../../../support/errors.ts';
import { renderSql } from '../../../support/sql-templates.ts';
import type { CopiedColumn } from './flatten-parquet.ts';
import type { Connect } from './parquet-reader.ts';

const INTEGER_TYPES = /^U?(TINYINT|SMALLINT|INTEGER|BIGINT)$/;
const PLAIN_NAME = /^\w{1,64}$/;
const MAX_NAMES = 64;

/**
 * Writes the working copy as packed lines (see `events/parse/packed.ts`), and returns their event names. It returns
 * undefined unless all other values are short integers, all times fit 32 bits, and the names are few and plain.
 */
export async function packParquet(
  connect: Connect,
  columns: CopiedColumn[],
  destination: string,
): Promise<string[] | undefined> {
  const nameColumn = columns.find(({ field }) => field === 'behavior');
  const isPackable = ({ field, type }: CopiedColumn) =>
    field === 'behavior' || (field !== 'date' && INTEGER_TYPES.test(type));
  if (!nameColumn || !columns.some(({ field }) => field === 'time') || !columns.every(isPackable)) return undefined;
  // A connection whose stream was abandoned takes no other statement, so this needs its own.
  const connection = await connect();
  const found = await connection.runAndReadAll(
    renderSql('parquet/event-names', { value: nameColumn.value, limit: MAX_NAMES + 1 }),
  );
  const names = found
    .getRows()
    .map(([name]) => String(name ?? ''))
    .sort();
  if (names.length === 0 || names.length > MAX_NAMES || !names.every((name) => PLAIN_NAME.test(name))) return undefined;

  using cleanUp = new DisposableStack();
  const file = cleanUp.adopt(openSync(destination, 'w'), closeSync);
  const cells = new Int32Array(BATCH_ROWS * columns.length);
  try {
    for await (const chunk of await connection.stream(renderSql('parquet/to-integers', { columns, names }))) {
      const { rowCount } = chunk;
      const fits = columns.every(({ field }, column) =>
        copyCells(
          chunk.getColumnVector(column) as DuckDBIntegerVector,
          cells.subarray(column * rowCount, (column + 1) * rowCount),
          field,
        ),
      );
      if (!fits) return undefined;
      writeFileSync(
        file,
        `${Buffer.from(cells.buffer, 0, 4 * rowCount * columns.length).toString('base64')}\n`,
        'latin1',
      );
    }
    return names;
  } catch (error) {
    if (getErrorMessage(error).includes('Conversion Error')) return undefined;
    throw error;
  }
}

function copyCells(vector: DuckDBIntegerVector, cells: Int32Array, field: Field): boolean {
  for (let row = 0; row < cells.length; row++) {
    const value = vector.getItem(row);
    if (value !== null && field !== 'time' && (value < 0 || value >= ID_LIMIT)) return false;
    cells[row] = value ?? NULL_CELL;
  }
  return true;
}
