import * as fc from 'fast-check';
import { DURATIONS } from './times.ts';
import { STARTED_AT } from './values.ts';

const BEHAVIORS = {
  view: 'pv',
  'page view': 'pv',
  add: 'cart',
  like: 'fav',
  purchase: 'buy',
  order: 'buy',
  return: 'refund',
  search: 'other',
};
export const STEP_NAMES = ['view', 'add', 'purchase', 'search'];
const OPTIONAL_FIELDS = ['anonymous', 'eventId', 'order', 'item', 'category', 'price', 'quantity', 'amount'];
export const RATES = { EUR: 1, USD: 0.91234567, JPY: 0.0061, GBP: 1.5 };

const optional = (...values) => fc.constantFrom(undefined, ...values);
const toDate = (seconds) => new Date(seconds * 1000).toISOString().slice(0, 10);

/** Generates a funnel whose steps may repeat and overlap. */
export function generateFunnel(name, dimensions) {
  return fc.record({
    name: fc.constant(name),
    steps: fc.array(fc.subarray(STEP_NAMES, { minLength: 1, maxLength: 2 }), { minLength: 2, maxLength: 4 }),
    withinSeconds: optional(...DURATIONS),
    sameItem: fc.boolean(),
    by: optional(...dimensions),
  });
}

/** Generates the model's settings, with `fields`: the source's columns besides the event name, time and dimensions. */
export function generateSettings({ timezone, instant }) {
  const omittedFields = fc.oneof(fc.constant([]), fc.subarray(OPTIONAL_FIELDS), fc.constant(['user']));
  return fc
    .tuple(omittedFields, fc.shuffledSubarray(['device', 'country']), optional(RATES))
    .chain(([omitted, dimensions, rates]) => {
      const fields = ['user', ...OPTIONAL_FIELDS].filter((field) => !omitted.includes(field));
      const hasMoney = fields.includes('price') || fields.includes('amount');
      const funnels = fc.tuple(...['b', 'a', 'Z'].map((name) => generateFunnel(name, dimensions)));
      return fc
        .record({
          from: optional(undefined, undefined, toDate(instant - 86_400), toDate(instant)),
          to: optional(undefined, undefined, toDate(instant), toDate(instant + 7 * 86_400)),
          deduplicate: fc.constantFrom(true, true, true, false),
          behaviors: optional('other', 'other', 'pv').map((behavior) => ({
            ...BEHAVIORS,
            ...(behavior && { '*': behavior }),
          })),
          nullValues: optional(undefined, undefined, ['ABC', '7', 'null']),
          sessionTimeoutSeconds: optional(...DURATIONS),
          funnels: fc.oneof({ arbitrary: funnels, weight: 5 }, { arbitrary: fc.constant([]), weight: 1 }),
        })
        .map((settings) => ({
          ...settings,
          ...{ timezone, startedAt: STARTED_AT, ignored: ['remove'], dimensions, hasMoney, fields },
          ...(hasMoney && rates && { rates, fields: [...fields, 'currency'] }),
          funnels: settings.funnels.map((funnel) => ({
            ...funnel,
            sameItem: funnel.sameItem && fields.includes('item'),
          })),
        }));
    });
}
