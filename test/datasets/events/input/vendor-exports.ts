// One synthetic visit, written in each vendor's documented export schema.
import { formatDateTime } from './support.ts';

const PRODUCTS = [
  { id: 'p1', category: 'Home, Garden', price: 10, quantity: 2 },
  { id: 'p2', category: 'Toys', price: 5.5, quantity: 1 },
];

/** The device d1 browses, logs in as u1, buys and is refunded. The device d2 stays anonymous. All is late on 2023-11-14 UTC. */
const VISIT = [
  { kind: 'page', device: 'd1' },
  { kind: 'pv', device: 'd1', products: [PRODUCTS[0]] },
  { kind: 'cart', device: 'd1', products: [PRODUCTS[0]] },
  { kind: 'login', device: 'd1', user: 'u1' },
  { kind: 'buy', device: 'd1', user: 'u1', products: PRODUCTS, order: 'o1', amount: 24 },
  { kind: 'refund', device: 'd1', user: 'u1', products: [PRODUCTS[1]], order: 'o1', amount: 5.5 },
  { kind: 'pv', device: 'd2', products: [PRODUCTS[1]] },
].map((event, index) => ({ ...event, id: `e${index}`, seconds: 1_700_000_000 + 60 * index }));

const SEGMENT_NAMES = { pv: 'Product Viewed', cart: 'Product Added', buy: 'Order Completed', refund: 'Order Refunded' };
const formatIsoTime = (seconds) => new Date(seconds * 1000).toISOString();

function createProperties({ kind, products = [], order, amount }) {
  const lines = products.map(({ id, ...others }) => ({ product_id: id, ...others }));
  if (!order) return { ...lines[0] };
  const totals = kind === 'buy' ? { revenue: amount, total: amount + 3 } : { total: amount };
  return { order_id: order, currency: 'EUR', ...totals, products: lines };
}

/** BigQuery's JSON export writes integers as strings, and omits nulls. */
export const GA4 = VISIT.map(({ kind, device, user, products = [], order, amount, seconds }) => ({
  event_date: '20231114',
  event_timestamp: `${seconds}000000`,
  event_name: { page: 'page_view', pv: 'view_item', cart: 'add_to_cart', buy: 'purchase' }[kind] ?? kind,
  event_params: [
    { key: 'ga_session_id', value: { int_value: '1' } },
    ...(order ? [{ key: 'currency', value: { string_value: 'EUR' } }] : []),
  ],
  user_id: user,
  user_pseudo_id: device,
  device: { category: 'mobile' },
  geo: { country: 'Namibia' },
  traffic_source: { source: '(direct)' },
  stream_id: '1',
  ecommerce: { transaction_id: order ?? '(not set)', [kind === 'buy' ? 'purchase_revenue' : 'refund_value']: amount },
  items: products.map(({ id, category, price, quantity }) => {
    return { item_id: id, item_category: category, price, quantity: String(quantity) };
  }),
}));

export const SEGMENT = VISIT.map((event) => ({
  type: { page: 'page', login: 'identify' }[event.kind] ?? 'track',
  event: SEGMENT_NAMES[event.kind],
  messageId: event.id,
  anonymousId: event.device,
  userId: event.user ?? null,
  context: { library: { name: 'analytics.js' } },
  properties: createProperties(event),
  receivedAt: formatIsoTime(event.seconds + 9000),
  timestamp: formatIsoTime(event.seconds),
}));

export const SEGMENT_WAREHOUSE = VISIT.map((event) => ({
  id: event.id,
  anonymous_id: event.device,
  user_id: event.user,
  event: (SEGMENT_NAMES[event.kind] ?? event.kind).toLowerCase().replace(' ', '_'),
  event_text: SEGMENT_NAMES[event.kind] ?? event.kind,
  received_at: formatDateTime(event.seconds + 9000),
  timestamp: formatDateTime(event.seconds),
  ...createProperties(event),
}));

export const AMPLITUDE = VISIT.map((event) => {
  const { revenue, currency, ...others } = createProperties(event);
  return {
    $insert_id: event.id,
    amplitude_id: 10_001,
    device_id: event.device,
    event_id: 1,
    event_properties: { ...others, $revenue: revenue, $currency: currency },
    event_time: `${formatDateTime(event.seconds)}.000000`,
    event_type: SEGMENT_NAMES[event.kind] ?? event.kind,
    server_upload_time: `${formatDateTime(event.seconds + 9000)}.000000`,
    user_id: event.user ?? null,
    uuid: `server-${event.id}`,
  };
});

/** The refund comes from a server, and the first events lack `$device_id`, so those have only a `distinct_id`. */
export const MIXPANEL = VISIT.map((event) => ({
  event: SEGMENT_NAMES[event.kind] ?? event.kind,
  properties: {
    time: event.seconds,
    distinct_id: event.user ?? `$device:${event.device}`,
    $insert_id: event.id,
    ...(!['page', 'pv', 'refund'].includes(event.kind) && { $device_id: event.device, $user_id: event.user }),
    ...createProperties(event),
  },
}));

export const POSTHOG = VISIT.map((event) => ({
  uuid: event.id,
  event: SEGMENT_NAMES[event.kind] ?? { page: '$pageview', login: '$identify' }[event.kind],
  distinct_id: event.user ?? event.device,
  person_id: `person-${event.user ?? event.device}`,
  properties: {
    distinct_id: event.user ?? event.device,
    $time: event.seconds,
    $is_identified: event.user !== undefined,
    ...(event.kind === 'login' && { $anon_distinct_id: event.device }),
    ...createProperties(event),
  },
  timestamp: formatDateTime(event.seconds),
}));

function createSnowplowEvent({ kind, id, device, user, products = [], order, amount, seconds }) {
  const action = { pv: 'product_view', cart: 'add_to_cart', buy: 'transaction', refund: 'refund' }[kind];
  const orderEntity = {
    transaction_id: order,
    currency: 'EUR',
    [kind === 'buy' ? 'revenue' : 'refund_amount']: amount,
  };
  const atomic = {
    collector_tstamp: `${formatDateTime(seconds + 9000)}.000`,
    event: action ? 'unstruct' : 'page_view',
    event_id: id,
    user_id: user,
    domain_userid: device,
    derived_tstamp: `${formatDateTime(seconds)}.000`,
    event_name: action ? 'snowplow_ecommerce_action' : 'page_view',
  };
  return { atomic, action, entities: { product: products, ...(order && { [action]: [orderEntity] }) } };
}

export const SNOWPLOW_WAREHOUSE = VISIT.map(createSnowplowEvent).map(({ atomic, action, entities }) => {
  const vendor = 'com_snowplowanalytics_snowplow_ecommerce';
  return {
    ...atomic,
    [`unstruct_event_${vendor}_snowplow_ecommerce_action_1`]: action && { type: action },
    ...Object.fromEntries(Object.entries(entities).map(([name, data]) => [`contexts_${vendor}_${name}_1`, data])),
  };
});

export const SNOWPLOW_TSV = VISIT.map(createSnowplowEvent)
  .map(({ atomic, action, entities }) => {
    const wrap = (name, data) => ({ schema: `iglu:com.snowplowanalytics.snowplow${name}/jsonschema/1-0-0`, data });
    const contexts = Object.entries(entities).flatMap(([name, list]) =>
      list.map((data) => wrap(`.ecommerce/${name}`, data)),
    );
    const cells = Object.assign(Array(131).fill(''), {
      3: atomic.collector_tstamp,
      5: atomic.event,
      6: atomic.event_id,
      12: atomic.user_id,
      15: atomic.domain_userid,
      30: '"A title with an open quote',
      52: JSON.stringify(wrap('/contexts', contexts)),
      58:
        action &&
        JSON.stringify(wrap('/unstruct_event', wrap('.ecommerce/snowplow_ecommerce_action', { type: action }))),
      124: atomic.derived_tstamp,
      126: atomic.event_name,
    });
    return `${cells.join('\t')}\n`;
  })
  .join('');
