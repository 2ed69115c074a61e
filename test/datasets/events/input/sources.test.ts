import { expect, test } from 'vitest';
import { describePlan } from '../../../../src/datasets/events/input/plan.ts';
import { formatRows } from '../../../support/logs/five-columns.ts';
import { compute, plan } from '../compute.ts';
import { CLEAN_CSV, createRows, formatDateTime, getExpectedTables, mapRowsToCsv, ROWS } from './support.ts';

const TAOBAO_ROWS = createRows(1_511_600_400);

test('five columns in its nine days are taobao, and flags override its settings', async () => {
  expect(describePlan(await plan({ log: formatRows(TAOBAO_ROWS) }))).toBe(
    'Source taobao, time zone Asia/Shanghai, window 2017-11-25..2017-12-03 (inferred)',
  );
  expect(
    describePlan(await plan({ log: formatRows(TAOBAO_ROWS) }, { timezone: 'europe/berlin', to: '2017-11-26' })),
  ).toBe('Source taobao, time zone Europe/Berlin, window 2017-11-25..2017-11-26');
});

test.each([formatRows([...TAOBAO_ROWS, ROWS[0]]), formatRows(TAOBAO_ROWS).replaceAll('pv', 'view')])(
  'a log with other days or event names is generic: %#',
  async (log) => {
    expect(describePlan(await plan({ log }))).toBe('Source generic, time zone UTC, no window');
  },
);

test('generic knows the usual event names in any letter case', async () => {
  const log = CLEAN_CSV.replaceAll(',pv', ',View').replaceAll(',cart', ',add_to_cart').replaceAll(',buy', ',ORDER');
  const names = { pv: 'view', cart: 'add_to_cart', buy: 'order' };
  expect((await compute({ log })).tables).toEqual(getExpectedTables(ROWS, { names }));
});

test('rees46 is read with or without its header, and its price is the amount', async () => {
  const names = { pv: 'view', cart: 'cart', buy: 'purchase', removal: 'remove_from_cart' };
  const body = formatRows(
    [...ROWS, ROWS[0].with(3, 'removal')].map(([user, item, category, behavior, time]) => {
      return [`${formatDateTime(time)} UTC`, names[behavior], item, category, '', 'brand', '1.5', user, 's'];
    }),
  );
  const header = 'event_time,event_type,product_id,category_id,category_code,brand,price,user_id,user_session\n';
  const { cohorts: _, ...tablesWithoutMoney } = getExpectedTables(ROWS, { names });
  for (const result of [await compute({ log: header + body }), await compute({ log: body }, { source: 'rees46' })]) {
    expect([result.plan.settings.source, result.rows.ignored]).toEqual(['rees46', 1]);
    expect(result.tables).toMatchObject(tablesWithoutMoney);
    expect(result.tables.revenue[0]).toBe('2023-11-15,5,7.50,0.00,7.50,1.50,0.00');
  }
});

test('retailrocket has no category', async () => {
  const names = { pv: 'view', cart: 'addtocart', buy: 'transaction' };
  const log = mapRowsToCsv(
    ([user, item, , behavior, time]) => [`${time}500`, user, names[behavior], item, ''],
    ['timestamp,visitorid,event,itemid,transactionid'],
  );
  expect((await compute({ log })).tables).toEqual({ ...getExpectedTables(ROWS, { names }), categories: [] });
});

test('tianchi-mobile keeps equal rows', async () => {
  const rows = [...ROWS, ROWS[0]];
  const names = { pv: 1, cart: 3, buy: 4 };
  const body = rows.map(([user, item, category, behavior, time]) => {
    return [user, item, names[behavior], '', category, formatDateTime(time, 8).slice(0, 13)];
  });
  const log = formatRows([['user_id,item_id,behavior_type,user_geohash,item_category,time'], ...body]);
  const expected = getExpectedTables(rows, { names, timezone: 'Asia/Shanghai', deduplicate: false });
  expect((await compute({ log })).tables).toEqual(expected);
});

test("a user's source names its columns, or numbers them", async () => {
  const formatDayFirst = (time) => formatDateTime(time, 9).replace(/(\d+)-(\d+)-(\d+)/, '$3/$2/$1');
  const log = mapRowsToCsv(
    ([user, item, category, behavior, time]) => [formatDayFirst(time), `did_${behavior}`, user, item, category],
    ['wann', 'was', 'wer', 'ware', 'art'],
  );
  const shop = {
    behaviors: { DID_PV: 'pv', did_cart: 'cart', did_buy: 'buy' },
    timezone: 'Asia/Tokyo',
    timeFormat: 'day-first',
  };
  const named = { ...shop, columns: { user: 'wer', item: 'ware', category: 'art', behavior: 'was', time: 'wann' } };
  const numbered = { ...shop, columns: { user: 3, item: 4, category: 5, behavior: 2, time: 1 } };
  const names = { pv: 'did_pv', cart: 'did_cart', buy: 'did_buy' };
  for (const config of [{ sources: { named } }, { sources: { numbered }, source: 'numbered' }]) {
    const { tables, rows } = await compute({ log }, { config });
    expect([tables, rows.read]).toEqual([getExpectedTables(ROWS, { names, timezone: 'Asia/Tokyo' }), 60]);
  }
});

test('the config maps and ignores event names of any source', async () => {
  const log = `${CLEAN_CSV.replaceAll(',buy', ',transaction')}1,1,1,Share,1700000000\n`;
  const config = { behaviors: { transaction: 'buy' }, ignored: ['share'] };
  const { tables, rows } = await compute({ log }, { config });
  expect([tables, rows.ignored]).toEqual([getExpectedTables(ROWS, { names: { buy: 'transaction' } }), 1]);
});

test("the user's sources go before built-in ones, and may differ only in their item column", async () => {
  const columns = { user: 'user_id', behavior: 'behavior', time: 'ts' };
  const sources = { app: { columns: { ...columns, item: 'sku' } }, web: { columns: { ...columns, item: 'item_id' } } };
  expect((await plan({ log: CLEAN_CSV }, { config: { sources } })).settings.source).toBe('web');
});
