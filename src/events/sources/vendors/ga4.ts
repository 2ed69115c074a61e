import { GA4_NAMES } from '../event-names.ts';
import type { Source } from '../source.ts';

/** Google Analytics 4's BigQuery export. Amounts are in each event's own currency, which is one of its parameters. */
export const GA4: Source = {
  columns: {
    user: ['user_id'],
    anonymous: ['user_pseudo_id'],
    behavior: ['event_name'],
    time: ['event_timestamp'],
    order: ['ecommerce.transaction_id'],
    currency: ['event_params.currency.string_value', 'currency'],
    amount: ['ecommerce.purchase_revenue', 'ecommerce.refund_value'],
    item: ['items.item_id'],
    category: ['items.item_category'],
    price: ['items.price'],
    quantity: ['items.quantity'],
  },
  requiredColumns: [['user_pseudo_id'], ['event_params', 'items', 'ecommerce', 'ecommerce.purchase_revenue']],
  behaviors: { ...GA4_NAMES, '*': 'other' },
  dimensions: { device: ['device.category'], country: ['geo.country'], source: ['traffic_source.source'] },
};
