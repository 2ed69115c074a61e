import { readCsvSync } from '../../../../src/formats/csv/file.ts';
import { quoteCell } from '../../../support/model/tables.ts';
import { EXPORT_HEADER, generateExport } from '../checks/support.ts';

/** Ids that CSV, JSON or a line reader could alter. */
const UNUSUAL_IDS = ['a,"b"\nc', 'd\re', '=1+1', "'f", 'g\\h\u2028', '\u0001é😀', '007'];

/** The synthetic export of the checks' tests, and a purchase by each of `UNUSUAL_IDS`. */
export const EXPORT_FILES = {
  'logs/1.csv': generateExport(),
  'logs/2.csv':
    EXPORT_HEADER +
    UNUSUAL_IDS.map(
      (id, index) => `x${index},${quoteCell(id)},purchase,2024-03-04T11:00:00Z,i1,c1,${index}.50,1,x${index},phone\n`,
    ).join(''),
};

/** A per-user metric with a row check and a column of each kind. */
export const VISITS_METRIC = `import { defineMetric } from 'millrace';
export default defineMetric({
  name: 'visits',
  columns: { who: 'text', Events: 'count', first_day: 'day', spent: 'money', has_bought: 'boolean', note: 'text' },
  key: ['who'],
  userColumn: 'who',
  mapUser: (events, emit) =>
    emit({ Events: events.length, first_day: events[0].day, spent: -1.5, has_bought: events.some((e) => e.behavior === 'buy') }),
  checks: { has_events: (row) => row.Events > 0 },
  chart: { kind: 'bars', column: 'Events' },
});`;

/** A CSV file's rows as sorted lines of a remote table. */
export function readCsvAsJsonLines(file) {
  const [header, ...rows] = readCsvSync(file);
  return rows.map((row) => JSON.stringify(Object.fromEntries(header.map((name, index) => [name, row[index]])))).sort();
}
