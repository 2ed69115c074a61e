// Synthetic logs, and the means to write them in each format.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { InputError } from '../../../../src/support/errors.ts';
import { createDirectory } from '../../../support/cli.ts';
import { formatRows } from '../../../support/logs/five-columns.ts';
import { STARTED_AT } from '../../../support/logs/values.ts';
import { classifyRows, computeExpectedTables } from '../../../support/model/five-columns.ts';
import { compute } from '../compute.ts';

export const HEADER = ['user_id', 'item_id', 'category_id', 'behavior', 'ts'];

/** Sixty rows of the five-column layout, an hour apart. */
export const createRows = (startSeconds) =>
  Array.from({ length: 60 }, (_, index) => [
    ['7', '007', '9007199254740993'][index % 3],
    String(100 + index),
    ['2053013552326770905', '5'][index % 2],
    ['pv', 'pv', 'cart', 'buy', 'pv'][index % 5],
    String(startSeconds + index * 3600),
  ]);

export const ROWS = createRows(1_700_002_800);
export const CLEAN_CSV = formatRows([HEADER, ...ROWS]);

/** The reference model's tables. `names` has the event name that the log uses for each behaviour. */
export function getExpectedTables(rows = ROWS, { names = {}, timezone = 'UTC', deduplicate = true } = {}) {
  const getName = (behavior) => String(names[behavior] ?? behavior);
  const behaviors = Object.fromEntries(['pv', 'cart', 'buy'].map((behavior) => [getName(behavior), behavior]));
  const renamed = rows.map((row) => row.with(3, getName(row[3])));
  return computeExpectedTables(
    classifyRows(renamed, { behaviors, timezone, deduplicate, startedAt: STARTED_AT }).events,
  );
}

/** `ROWS` as CSV, after a change to each. */
export const mapRowsToCsv = (mapRow, header = HEADER) => formatRows([header, ...ROWS.map(mapRow)]);

/** Unix seconds as `YYYY-MM-DD hh:mm:ss`, at an offset from UTC. */
export const formatDateTime = (seconds, offsetHours = 0) =>
  new Date((Number(seconds) + offsetHours * 3600) * 1000).toISOString().replace('T', ' ').slice(0, 19);

export const formatJsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** Records as CSV with the keys of them all. An object or array becomes JSON text. */
export function formatCsv(records) {
  const names = [...new Set(records.flatMap(Object.keys))];
  const formatCell = (value) =>
    `"${String(typeof value === 'object' ? JSON.stringify(value) : value).replaceAll('"', '""')}"`;
  return formatRows([names, ...records.map((record) => names.map((name) => formatCell(record[name] ?? '')))]);
}

/** The result of a DuckDB query in that format. The query can read the view `records`. */
export async function exportQuery(query, { format = 'parquet', records = [] } = {}) {
  const { DuckDBInstance } = await import('@duckdb/node-api');
  const directory = createDirectory({ 'records.json': formatJsonLines(records) });
  const connection = await (await DuckDBInstance.create(':memory:', { threads: '1' })).connect();
  if (records.length > 0) await connection.run(`create view records as from read_json('${directory}/records.json')`);
  await connection.run(`copy (${query}) to '${directory}/result' (format ${format})`);
  connection.closeSync();
  return readFileSync(join(directory, 'result'));
}

/** The message with which a run refuses these files. */
export async function getRefusal(files, options = {}) {
  const error = await compute(files, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}
