// The reference model of the event tables: brute force, exact arithmetic, and no code from src/ or jobs/.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { computeActivityTables } from './activity-tables.ts';
import { computeBehaviorTables } from './behavior-tables.ts';
import { computeFunnels } from './funnels.ts';
import { computeRevenueTables } from './revenue-tables.ts';
import { listUsers } from './users.ts';

const UNORDERED_TABLES = ['users', 'customers', 'products'];

/** Computes each table of the result of `classifyRecords`, as CSV records without the header. */
export function computeTables({ events, unattributed }, settings) {
  const users = listUsers(events);
  const tables = {
    ...computeBehaviorTables(events, users),
    ...computeActivityTables(events, users, settings),
    ...(settings.funnels.length > 0 && { funnels: computeFunnels(users, settings.funnels) }),
    ...(settings.hasMoney && computeRevenueTables(events, users, unattributed)),
  };
  return normalizeOrder(Object.entries(tables).map(([name, rows]) => [name, rows.map(formatTableRow)]));
}

/** Reads the tables in `directory` in the format of `computeTables`. */
export function readTables(directory) {
  const files = readdirSync(directory).filter((file) => file.endsWith('.csv') && file !== 'rejected.csv');
  const readRecords = (file) => readFileSync(join(directory, file), 'utf8').match(/(?:"[^"]*"|[^"\n])+/g);
  return normalizeOrder(files.map((file) => [basename(file, '.csv'), readRecords(file).slice(1)]));
}

/** Quotes a CSV cell if it needs that. */
export const quoteCell = (text) => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

function normalizeOrder(tables) {
  return Object.fromEntries(tables.map(([name, rows]) => [name, UNORDERED_TABLES.includes(name) ? rows.sort() : rows]));
}

const formatTableRow = (row) => row.map((cell) => quoteCell(escapeFormula(String(cell ?? '')))).join();
const escapeFormula = (text) => (/^[=+\-@\t']/.test(text) && !/^[+-]?\d+(\.\d+)?$/.test(text) ? `'${text}` : text);
