import { defineMetric } from 'millrace';

// For each category in which users first appeared: how many did, how many of them bought, and what they spent.
export default defineMetric({
  name: 'entry_categories',
  columns: { category: 'text', users: 'count', buyers: 'count', spend: 'money', conversion: 'decimal4' },
  key: ['category'],
  mapUser(events, emit) {
    const { category } = events[0];
    const purchases = events.filter((event) => event.behavior === 'buy');
    emit({ category, users: 1, buyers: purchases.length > 0 ? 1 : 0 });
    for (const { amount } of purchases) emit({ category, spend: amount });
  },
  finish: (rows) => rows.map((row) => ({ ...row, conversion: row.buyers / row.users })),
  checks: { buyers_are_users: (row) => row.buyers <= row.users },
  chart: { kind: 'bars', column: 'buyers', title: 'Buyers by entry category' },
});
