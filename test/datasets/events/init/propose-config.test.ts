import { expect, test } from 'vitest';
import { guessBehavior } from '../../../../src/datasets/events/init/guess-behavior.ts';
import { formatRows } from '../../../support/logs/five-columns.ts';
import { compute } from '../compute.ts';
import {
  CLEAN_CSV,
  exportQuery,
  formatCsv,
  formatDateTime,
  formatJsonLines,
  getExpectedTables,
  HEADER,
  mapRowsToCsv,
  ROWS,
} from '../input/support.ts';
import { SEGMENT, SNOWPLOW_TSV } from '../input/vendor-exports.ts';
import { propose } from './propose.ts';

const NESTED_RECORDS = ROWS.map(([id, sku, department, activity, time]) => {
  return { shopper: { id }, activity, happenedAt: `${formatDateTime(time)}Z`, details: { sku, department } };
});
const rewriteTimes = (replacement, header = HEADER) =>
  mapRowsToCsv(
    (row) => row.with(4, formatDateTime(row[4]).replace(/(....)-(..)-(..) (..):(..):(..)/, replacement)),
    header,
  );

test.each([
  ['five columns', () => formatRows(ROWS)],
  ['unknown column names', () => mapRowsToCsv((row) => row, ['AccountNo', 'ArticleCode', 'Department', 'what', 'x'])],
  [
    'a load time beside the event time',
    () => mapRowsToCsv((row) => ['2025-01-01 02:00:00', ...row], ['created_at', ...HEADER.with(4, 'event_date')]),
  ],
  ['a date and a time in two columns', () => rewriteTimes('$2/$3/$1,$4:$5', [...HEADER.with(4, 'Visit Day'), 'Clock'])],
  ['compact times', () => rewriteTimes('$1$2$3$4$5$6')],
  ["a web server's times", () => rewriteTimes('$3/Nov/$1:$4:$5:$6 +0000')],
  ['the parts of a time', () => rewriteTimes('$1,$2,$3,$4', [...HEADER.with(4, 'Year'), 'Month', 'Day', 'Hour'])],
  ['space-aligned columns', () => CLEAN_CSV.replaceAll(',', '   ')],
  ['nested JSON', () => formatJsonLines(NESTED_RECORDS)],
  ['JSON in cells', () => formatCsv(NESTED_RECORDS)],
  ['one name for all events', () => formatCsv(NESTED_RECORDS.map((record) => ({ event_name: 'shop', ...record })))],
  ['nested Parquet', () => exportQuery('from records', { records: NESTED_RECORDS })],
])('the proposed config reads %s', async (_, createLog) => {
  const log = await createLog();
  const { config, text } = await propose(log);
  expect(text).toMatch(/ {2}pv: pv # 36\n {2}cart: cart # 12\n {2}buy: buy # 12\n/);
  expect((await compute({ log }, { config })).tables).toEqual(getExpectedTables());
});

test('order lines without a header become purchases, from before 2000 too', async () => {
  const log = ' 04 19970101  2   29.33\n 04 19970101  2   29.33\n 21 19970113  1   11.77\n';
  const { config, summary } = await propose(log);
  expect(summary).toMatch(
    /Confirm that "user" is the column "column1".*every row is a purchase.*"from" is 1997-01-01/s,
  );
  const { tables } = await compute({ log }, { config });
  expect(tables.revenue.map((row) => row.split(',', 3).join())).toEqual(['1997-01-01,2,58.66', '1997-01-13,1,11.77']);
});

test.each([
  ['segment', formatJsonLines(SEGMENT), { 'order completed': 'buy', page: 'other' }],
  ['snowplow', SNOWPLOW_TSV, { transaction: 'buy', product_view: 'pv', page_view: 'other' }],
])("a vendor's export keeps the built-in source %s", async (source, log, behaviors) => {
  expect((await propose(log)).config).toEqual({
    input: ['log'],
    source,
    behaviors: expect.objectContaining(behaviors),
  });
});

test.each([
  ['timeFormat', 'user,event,time\n1,view,01/02/2024\n', /# timeFormat: day-first\n# timeFormat: month-first/],
  ['encoding', Buffer.from(CLEAN_CSV.replaceAll(',5,', ',Küche,'), 'latin1'), /# encoding: windows-1252/],
  [
    'rates',
    'user,time,amount,currency\n1,2024-01-01,5,EUR\n1,2024-01-02,5,JPY\n',
    /# rates: \{ EUR: FACTOR, JPY: FACTOR \}/,
  ],
])('%s is left for the user to set', async (key, log, comment) => {
  const { config, text, summary } = await propose(log);
  expect(config).not.toHaveProperty(key);
  expect(text).toMatch(comment);
  expect(summary).toMatch(new RegExp(`To decide:.*Uncomment (one )?"${key}"`, 's'));
});

test('the summary asks about several names for one behaviour', async () => {
  const rows = ['view_item', 'page_view', 'purchase', 'paid'].map((name) => `1,${name},1700000000\n`);
  const { summary } = await propose(`user,event,ts\n${rows.join('')}`);
  expect(summary).toMatch(/"view_item" and "page_view" are mapped to pv.*"purchase" and "paid" are mapped to buy/s);
});

test("the input's text stays text in the config and on the terminal", async () => {
  const name = 'a: b #\nout: \x1b[2j';
  const { config, summary } = await propose(formatJsonLines([{ user: 1, event: name, ts: 1_700_000_000, [name]: 1 }]));
  expect(Object.keys(config)).toEqual(['input', 'source', 'sources', 'behaviors']);
  expect(config.behaviors).toEqual({ [name]: 'other' });
  expect(summary).not.toContain('\x1b');
});

test('a large file is sampled throughout, and the summary says how much', async () => {
  const createLines = (name) => `1,${'x'.repeat(1000)},${name},1700000000\n`.repeat(5000);
  const { config, summary } = await propose(`user,note,event,ts\n${createLines('view')}${createLines('paid')}`);
  expect(summary).toMatch(/^Read a sample of 4,\d{3} rows from 1 of 1 file\./);
  expect(config.behaviors).toEqual({ view: 'pv', paid: 'buy' });
});

test.each(
  Object.entries({
    pv: ['ProductViewed', 'item_detail', 'clicks'],
    cart: ['addToBasket', 'Added To Cart'],
    fav: ['add_to_wish_list', 'liked'],
    buy: ['Placed Order', 'checkout_completed', 'PURCHASED'],
    refund: ['order_refunded', 'return'],
    other: ['remove_from_basket', 'view_basket', 'order_cancelled', 'purchase_failed', 'login', '3'],
  }),
)('event names are proposed as %s', (behavior, names) => {
  expect(names.filter((name) => guessBehavior(name) !== behavior)).toEqual([]);
});
