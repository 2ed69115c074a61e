import { classifyRecords } from './events.ts';
import { computeTables } from './tables.ts';

const SETTINGS = {
  behaviors: { pv: 'pv', cart: 'cart', fav: 'fav', buy: 'buy' },
  ignored: ['remove_from_cart'],
  dimensions: [],
  funnels: [],
  hasMoney: false,
};

/** `classifyRecords` for rows of the five-column layout. Events also get `item`, `category` and `ts` as in that layout. */
export function classifyRows(rows, settings) {
  const records = rows.map((cells) => {
    const [user, item, category, name, time] = cells;
    return { isMalformed: cells.length !== 5, user, name, time, lines: [{ item, category }] };
  });
  const { valid, events, ...rest } = classifyRecords(records, { ...SETTINGS, ...settings });
  return { ...rest, valid: valid.map(addColumns), events: events.map(addColumns) };
}

/** `computeTables` for the events of `classifyRows`. */
export const computeExpectedTables = (events) => computeTables({ events }, SETTINGS);

function addColumns(event) {
  const [{ item, category }] = event.lines;
  return { ...event, item: item ?? '', category: category ?? '', ts: Math.floor(event.micros / 1_000_000) };
}
