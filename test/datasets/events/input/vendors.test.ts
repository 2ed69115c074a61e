import { expect, test } from 'vitest';
import { compute, plan } from '../compute.ts';
import { exportQuery, formatCsv, formatJsonLines, getRefusal } from './support.ts';
import * as records from './vendor-exports.ts';

const exportParquet = (list, query = 'from records') => exportQuery(query, { records: list });
const upperCaseKeys = (record) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key.toUpperCase(), value]));
const addPurchase = (list, changes) => [...list, { ...list[4], ...changes }];

test.each([
  ['ga4', 'JSON lines', () => formatJsonLines(records.GA4)],
  ['ga4', 'Parquet', () => exportParquet(records.GA4)],
  ['segment', 'JSON lines', () => formatJsonLines(records.SEGMENT)],
  ['segment', 'warehouse CSV', () => formatCsv(records.SEGMENT_WAREHOUSE)],
  ['snowplow', 'enriched TSV', () => records.SNOWPLOW_TSV],
  ['snowplow', 'warehouse CSV', () => formatCsv(records.SNOWPLOW_WAREHOUSE.map(upperCaseKeys))],
  ['snowplow', 'Parquet', () => exportParquet(records.SNOWPLOW_WAREHOUSE)],
  ['amplitude', 'JSON lines', () => formatJsonLines(records.AMPLITUDE)],
  ['mixpanel', 'JSON lines', () => formatJsonLines(records.MIXPANEL)],
  ['posthog', 'JSON lines', () => formatJsonLines(records.POSTHOG)],
  ['posthog', 'CSV', () => formatCsv(records.POSTHOG)],
  [
    'posthog',
    'Parquet',
    () => exportParquet(records.POSTHOG, 'select * replace (to_json(properties)::text as properties) from records'),
  ],
])('%s is recognised in %s, and gives the users, lines and money of the visit', async (source, _, createLog) => {
  // In Tokyo the visit is on the next day, which a time that was wrongly read as local would not be.
  const { plan, rows, tables } = await compute({ log: await createLog() }, { timezone: 'Asia/Tokyo' });
  expect([plan.settings.source, rows.read, rows.kept]).toEqual([source, 7, 7]);
  expect(tables.users.map((row) => row.split(',', 7).join())).toEqual([
    'anon:d2,1,0,0,0,1700000360,1700000360',
    'u1,1,1,0,1,1700000000,1700000300',
  ]);
  expect(tables.revenue).toEqual(['2023-11-15,1,24.00,5.50,18.50,24.00,0.00']);
  expect(tables.products).toEqual(['p1,1,1,0,1,2,20.00', 'p2,1,0,0,1,0,0.00']);
  expect(tables.category_revenue).toEqual(['2023-11-15,"Home, Garden",2,20.00', '2023-11-15,Toys,0,0.00']);
});

test.each([
  ['JSON lines', formatJsonLines],
  ['Parquet', exportParquet],
])('ga4 purchases in two currencies need rates: %s', async (_, format) => {
  const event_params = [{ key: 'currency', value: { string_value: 'JPY' } }];
  const log = await format(
    addPurchase(records.GA4, { event_params, ecommerce: { transaction_id: 'o2', purchase_revenue: 1000 } }),
  );
  expect(await getRefusal({ log })).toMatch(/several currencies: EUR, JPY/);
  const { tables } = await compute({ log }, { config: { rates: { EUR: 1, JPY: 0.006 } } });
  expect(tables.revenue).toEqual(['2023-11-14,2,30.00,5.50,24.50,15.00,0.00']);
});

test("an order's own price, quantity and category are not those of its products", async () => {
  const properties = { revenue: 30, price: 30, quantity: 9, category: 'Ecommerce', products: [{ product_id: 'p3' }] };
  const { tables } = await compute({ log: formatJsonLines([{ ...records.SEGMENT[4], properties }]) });
  expect(tables.category_revenue).toEqual(['2023-11-14,(none),1,30.00']);
});

test.each([
  ['segment', records.SEGMENT],
  ['mixpanel', records.MIXPANEL],
])('properties of %s in another spelling are read, though they first appear after the sample', async (_, list) => {
  const { time, distinct_id } = list[4].properties;
  const properties = { time, distinct_id, 'Order ID': 'o2', Revenue: 7, Products: [{ 'Product ID': 'p3' }] };
  const { tables } = await compute({ log: formatJsonLines([...Array(300).fill(list[0]), { ...list[4], properties }]) });
  expect(tables.products).toEqual(['p3,0,0,0,1,1,7.00']);
});

test("Amplitude's revenue call is a purchase of price times quantity", async () => {
  const event_properties = { $productId: 'p3', $price: 2.5, $quantity: 4 };
  const { tables } = await compute({
    log: formatJsonLines([{ ...records.AMPLITUDE[4], event_type: 'revenue_amount', event_properties }]),
  });
  expect(tables.products).toEqual(['p3,0,0,0,1,4,10.00']);
});

test("Snowplow's older transaction counts once, whatever its item events", async () => {
  const atomic = records.SNOWPLOW_WAREHOUSE[3];
  const log = formatCsv([
    { ...atomic, event: 'transaction', event_name: 'transaction', tr_orderid: 'o1', tr_total: 12 },
    { ...atomic, event_id: 'item', event: 'transaction_item', event_name: 'transaction_item', ti_price: 12 },
  ]);
  expect((await compute({ log })).tables.revenue).toEqual(['2023-11-14,1,12.00,0.00,12.00,12.00,0.00']);
});

test('a Snowplow table without its e-commerce columns is refused', async () => {
  const dropEntities = (record) => Object.fromEntries(Object.entries(record).filter(([key]) => !key.includes('_com_')));
  const log = formatCsv(records.SNOWPLOW_WAREHOUSE.map(dropEntities));
  expect(await getRefusal({ log })).toMatch(/log: it has a snowplow_ecommerce_action event without its data/);
});

test.each([
  'user_id,anonymous_id,type,message_id,context,item_id,timestamp',
  'user_id,anonymous_id,type,message_id,timestamp',
  'user_pseudo_id,stream_id,event_name,event_timestamp,revenue',
  'user_pseudo_id,event_name,event_timestamp,items,item_id',
  'user_id,amplitude_id,event_type,event_time,product_id',
  'user_id,distinct_id,properties,event,timestamp,sku',
])('a flat export with the header %s is generic', async (header) => {
  expect((await plan({ log: `${header}\n` })).settings.source).toBe('generic');
});
