import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { formatMoney } from '../../../events/money.ts';
import { EventTableReader } from '../table-reader.ts';

const COLUMNS = { daily: ['dau', 'pv', 'cart', 'fav', 'buy', 'buyers'], revenue: ['orders', 'revenue'] };

/** A figure of a day that both runs have. Counts are numbers, and money is text with two decimals. */
export interface FigureChange {
  column: string;
  before: number | string;
  after: number | string;
  difference: number | string;
}

/** How the days of two runs differ, each list in the order of the days. */
export interface DayChanges {
  added: string[];
  removed: string[];
  changed: { day: string; figures: FigureChange[] }[];
}

/** Compares `daily` in two runs' directories, and `revenue` if both have it. */
export function compareDays(beforeDirectory: string, afterDirectory: string): DayChanges {
  const directories = [beforeDirectory, afterDirectory];
  const tables = Object.entries(COLUMNS)
    .filter(
      ([name]) => name === 'daily' || directories.every((directory) => existsSync(join(directory, `${name}.csv`))),
    )
    .map(([name, columns]) => ({ columns, sides: directories.map((directory) => readRowsByDay(directory, name)) }));
  const [beforeDays, afterDays] = tables[0].sides.map((rows) => new Set(rows.keys()));
  const listFigures = (day: string) =>
    tables.flatMap(({ columns, sides }) =>
      columns.flatMap((column) => {
        const [before, after] = sides.map((rows) => rows.get(day)?.[column] ?? (column === 'revenue' ? '0.00' : 0));
        return before === after ? [] : { column, before, after, difference: subtract(after, before) };
      }),
    );
  return {
    added: [...afterDays.difference(beforeDays)],
    removed: [...beforeDays.difference(afterDays)],
    changed: [...beforeDays.intersection(afterDays)]
      .map((day) => ({ day, figures: listFigures(day) }))
      .filter(({ figures }) => figures.length > 0),
  };
}

function readRowsByDay(directory: string, table: string) {
  return new Map(new EventTableReader(directory).streamRows(table).map((row) => [String(row.day), row]));
}

function subtract(a: number | string, b: number | string): number | string {
  if (typeof a === 'number') return a - Number(b);
  return formatMoney(100n * (BigInt(a.replace('.', '')) - BigInt(String(b).replace('.', ''))));
}
