// A synthetic export with every feature of the event model, and with text that a transport or a SQL literal could alter.
import { randomFraction } from '../../../../src/events/synthetic/random.ts';

/** At this instant St John's set its clocks back from 00:01, so that an hour of the day before came twice. */
export const CLOCK_CHANGE = 1_162_089_060;

/** An event name that would end a literal, a statement and a variable if it were pasted into SQL. */
export const SQL_LIKE_NAME = "it's;--$\u007benv:home}\\";

const TEXTS = ['#1', 'a\tb', 'a\r\nb', 'say "hi"', 'a\\', 'a,b', '=1+1', "'x", '-5', '@a', 'a\u2028b', '\uFF5E', '😀'];
const IDS = [...TEXTS, '007', '7', '7.0', '="7"', '9007199254740993', 'a\u0001b', 'NA'];
const NULLS = ['', 'NULL', 'Guest', '\\N'];
const NAMES = ['view', 'view', 'View', 'cart', 'wish', 'purchase', 'purchase', 'return', 'search', SQL_LIKE_NAME];
const PRICES = ['', 'null', '0', '1.005', '19.99', '0.00005', '12.34565', '-3.5', '1000000.1'];
const QUANTITIES = ['', '', '1', '3', '0.25', '-2'];
const AMOUNTS = ['', '', '', '10', '0.005', '-7.125'];

export const wideConfig = {
  timezone: 'America/St_Johns',
  from: '1999-12-30',
  to: '2006-12-15',
  nullValues: ['null', 'guest', '\\N'],
  rates: { EUR: 1, JPY: 0.00612345 },
  sessionTimeout: '10m',
  // The text files have many unreadable times on purpose.
  gate: { maxUnreadable: 0.1 },
  sources: {
    shop: {
      columns: {
        user: 'user',
        anonymous: 'cookie',
        behavior: 'name',
        time: 'time',
        eventId: 'id',
        order: 'order',
        currency: 'currency',
        amount: 'total',
        item: 'items.sku',
        category: 'items.category',
        price: 'items.price',
        quantity: 'items.quantity',
      },
      behaviors: {
        view: 'pv',
        cart: 'cart',
        wish: 'fav',
        purchase: 'buy',
        [SQL_LIKE_NAME]: 'buy',
        return: 'refund',
        '*': 'other',
      },
      ignored: ['scroll'],
    },
  },
  dimensions: { device: 'device', campaign: 'campaign' },
  funnels: {
    repeated: { steps: ['view', 'view', 'purchase', 'view'], within: '2s', by: 'campaign' },
    overlapping: { steps: [['view', 'cart'], 'view', ['cart', SQL_LIKE_NAME]], sameItem: true, by: 'device' },
    unused: { steps: ['signup', 'view'] },
  },
};

/** Two files of JSON lines. The second repeats rows of the first, and has a row of each rejected status. */
export function createWideFiles() {
  const records = Array.from({ length: 4000 }, (_, index) => createRecord(index));
  const purchase = { ...records[0], user: 'u1', id: '', name: 'purchase', total: '5' };
  const rejected = [
    { ...purchase, total: 'free' },
    { ...purchase, total: '900000000000' },
    { ...purchase, user: 'guest', cookie: '', time: '2006-12-14T12:00:00Z' },
    { ...purchase, user: '', cookie: '', name: 'return' },
    { ...purchase, name: 'Scroll' },
    { ...purchase, name: '' },
    ...['soon', '1999-12-29T12:00:00Z', '2007-01-01T00:00:00Z'].map((time) => ({ ...purchase, time })),
  ];
  const copies = records.slice(0, 300).map((record, index) => ({
    ...record,
    device: index % 4 === 0 ? record.device : 'copy',
    items: index % 4 === 0 ? [...record.items.slice(0, 1), ...createRecord(index + 2).items] : record.items,
    time: index % 2 === 0 ? record.time : createRecord(index + 1).time,
    id: index % 3 === 0 ? '' : record.id,
  }));
  const before2000 = { ...purchase, time: '1999-12-31T12:00:00Z' };
  return {
    'wide/first.jsonl': formatJsonLines(records),
    'wide/second.jsonl': `${formatJsonLines([...copies, before2000, ...rejected])}{"user":\n`,
  };
}

export function createRecord(index) {
  let draw = 0;
  const random = () => randomFraction(index, draw++);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const pickNumber = (count) => Math.floor(random() * count);
  const pickId = (prefix, count) => pick([pick(IDS), pick(NULLS), ...Array(3).fill(prefix + pickNumber(count))]);

  // Many events fall within seconds of each other, for equal times and for the edges of a funnel's window.
  const seconds = CLOCK_CHANGE + Math.round(pick([2, 2, 4000, 3_000_000]) * (2 * random() - 1));
  const fraction = pick([':SS', ':SS', ':SS', ':SS.000001', ':SS.5', '']);
  const [, minute, second] = /(.*):(\d\d)\./.exec(new Date(1000 * seconds).toISOString());
  return {
    user: pickId('u', 150),
    cookie: pick([pick(TEXTS), ...Array(9).fill(`c${pickNumber(1500)}`)]),
    name: pick(NAMES),
    time: `${minute}${fraction.replace('SS', second)}Z`,
    id: pick(['', `e${index}`]),
    order: pickId('o', 3),
    currency: pick(['', 'EUR', 'jpy']),
    total: pick(AMOUNTS),
    device: pick(['', 'phone', 'NA', '(none)']),
    campaign: pick(['', ...TEXTS]),
    items: Array.from({ length: index === 0 ? 1 : pick([0, 1, 1, 1, 2, 3]) }, () => ({
      sku: pickId('i', 2),
      category: pickId('k', 3),
      price: pick(PRICES),
      quantity: pick(QUANTITIES),
    })),
  };
}

export function formatJsonLines(records) {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}
