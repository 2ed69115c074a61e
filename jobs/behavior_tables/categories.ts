import { countById, formatRatio, type Metric } from 'millrace';
import { BEHAVIOR_COUNTS } from './columns.ts';

/** Lines and conversion by category, the most bought first. */
export const categories: Metric = {
  name: 'categories',
  columns: { category_id: 'text', ...BEHAVIOR_COUNTS, conversion: 'decimal6' },
  key: ['category_id'],
  order: ['-buy', '-pv', 'category_id'],
  verifiers: ['hive'],
  createFold() {
    // A category has a row even if it has only refunds or other events.
    const { addEvents, listEntries, getBytes } = countById('category', { allBehaviors: true });
    return { addLines: addEvents, listEntries, getBytes };
  },
  *finish({ entries }) {
    for (const [[category], [pv, cart, fav, buy]] of entries)
      if (category !== '') yield [category, pv, cart, fav, buy, formatRatio(buy, pv, 6)];
  },
};
