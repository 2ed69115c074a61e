import { stringify } from 'yaml';

/** Monday. */
const FIRST_DAY_MILLISECONDS = Date.UTC(2024, 0, 1);

/**
 * Creates a synthetic export with money, a dimension and a funnel, and its config, as files for `createDirectory`. Each
 * day, user N of 24 views at hour N. Even users then cart, and every fourth buys the product `label` at 10 times the
 * week's number. The export ends after `hourCount` hours, by default at noon of the 29th day.
 */
export function createStoreFiles({ label = 'kettle', file = 'store.csv', hourCount = 28 * 24 + 12 } = {}) {
  const lines = ['user,event,time,item,category,price,device\n'];
  for (let hour = 0; hour < hourCount; hour++) {
    const user = hour % 24;
    const item = user % 4 === 0 ? label : 'mug';
    const price = 10 * (1 + Math.floor(hour / (7 * 24)));
    const steps = [['view', 0], user % 2 === 0 && ['cart', 1], user % 4 === 0 && ['purchase', 3]].filter(Boolean);
    for (const [event, minute] of steps) {
      const time = new Date(FIRST_DAY_MILLISECONDS + (60 * hour + minute) * 60_000).toISOString();
      lines.push(`u${user},${event},${time},${item},${item},${price},${user < 16 ? label : 'phone'}\n`);
    }
  }
  const columns = { user: 'user', behavior: 'event', time: 'time', item: 'item', category: 'category', price: 'price' };
  const config = {
    sources: { store: { columns, behaviors: { view: 'pv', cart: 'cart', purchase: 'buy' } } },
    dimensions: { device: 'device' },
    funnels: { checkout: { steps: ['view', 'cart', 'purchase'], within: '1h', by: 'device' } },
  };
  return { [file]: lines.join(''), 'millrace.yaml': stringify(config) };
}
