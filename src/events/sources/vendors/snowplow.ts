import { InputError } from '../../../support/errors.ts';
import { type EventRecord, isObject } from '../../parse/record-paths.ts';
import { COMMERCE_NAMES } from '../event-names.ts';
import type { Source } from '../source.ts';
import { readColumn, readJsonColumn } from './read-column.ts';

const VENDOR = 'com.snowplowanalytics.snowplow';
const ECOMMERCE_ACTION = 'snowplow_ecommerce_action';

// biome-ignore format: a table
const TSV_COLUMNS = {
  0: 'app_id', 1: 'platform', 3: 'collector_tstamp', 5: 'event', 6: 'event_id', 12: 'user_id', 15: 'domain_userid',
  17: 'network_userid', 18: 'geo_country', 19: 'geo_region', 20: 'geo_city', 33: 'page_urlhost', 35: 'page_urlpath',
  44: 'refr_medium', 45: 'refr_source', 47: 'mkt_medium', 48: 'mkt_source', 51: 'mkt_campaign', 52: 'contexts',
  53: 'se_category', 54: 'se_action', 55: 'se_label', 58: 'unstruct_event', 59: 'tr_orderid', 61: 'tr_total',
  79: 'br_family', 98: 'os_family', 101: 'dvce_type', 108: 'tr_currency', 124: 'derived_tstamp', 126: 'event_name',
};

/** Snowplow's enriched TSV, and its warehouse table with a column for each self-describing event and entity. */
export const SNOWPLOW: Source = {
  adapter: 'snowplow',
  columns: {
    user: ['user_id'],
    anonymous: ['domain_userid', 'network_userid'],
    eventId: ['event_id'],
    behavior: ['derived.event_name'],
    time: ['derived_tstamp', 'collector_tstamp'],
    order: ['derived.order.transaction_id', 'tr_orderid'],
    currency: ['derived.order.currency', 'tr_currency'],
    amount: ['derived.order.refund_amount', 'derived.order.revenue', 'tr_total'],
    item: ['derived.products.id', 'derived.products.sku'],
    category: ['derived.products.category'],
    price: ['derived.products.price'],
    quantity: ['derived.products.quantity'],
  },
  requiredColumns: [['collector_tstamp', 'derived_tstamp'], ['event_id'], ['event', 'event_name']],
  fixedTable: { separator: '\t', width: 131, columnNames: TSV_COLUMNS },
  // The older `transaction_item` events stay `other`, since their `transaction` event has the order's total.
  behaviors: { ...COMMERCE_NAMES, product_view: 'pv', transaction: 'buy', '*': 'other' },
  inputTimezone: 'UTC',
};

/** An e-commerce event is named by its action's type, and has its products and its order as entities. */
export function deriveSnowplowEvent(record: EventRecord): EventRecord {
  const name = readColumn(record, 'event_name') ?? readColumn(record, 'event');
  if (readColumn(record, 'event') === 'struct') return { event_name: readColumn(record, 'se_action') ?? name };
  if (name === 'add_to_cart') return { event_name: name, products: listData(record, 'unstruct_event', VENDOR, name) };
  if (name !== ECOMMERCE_ACTION) return { event_name: name };

  const [action] = listData(record, 'unstruct_event', `${VENDOR}.ecommerce`, ECOMMERCE_ACTION);
  if (!action) {
    throw new InputError(
      `it has a ${ECOMMERCE_ACTION} event without its data. Export the column unstruct_event_…_${ECOMMERCE_ACTION}_1 ` +
        'and the columns contexts_…_ecommerce_* too.',
    );
  }
  const listEntities = (entity: string) => listData(record, 'contexts', `${VENDOR}.ecommerce`, entity);
  const [order] = listEntities(action.type === 'refund' ? 'refund' : 'transaction');
  return { event_name: action.type, order, products: listEntities('product') };
}

/** The data of one schema: from the TSV's envelope in the column `kind`, or from the warehouse's column for that schema. */
function listData(record: EventRecord, kind: string, vendor: string, name: string): EventRecord[] {
  const envelopes = [readJsonColumn(record, kind).data].flat().filter(isObject);
  if (envelopes.length > 0) {
    const matching = envelopes.filter(({ schema }) => String(schema).startsWith(`iglu:${vendor}/${name}/`));
    return matching.map(({ data }) => data).filter(isObject);
  }
  // BigQuery's older loader has a column for each minor version: `…_1_0_0`.
  const prefix = `${kind}_${vendor.replaceAll('.', '_')}_${name}_1`;
  const columns = Object.keys(record).filter(
    (key) => key.length >= prefix.length && key.toLowerCase().startsWith(prefix),
  );
  const found = columns.flatMap((key) => readJsonColumn(record, key)).filter(isObject);
  return found.filter((data) => Object.keys(data).length > 0);
}
