import { COMMERCE_NAMES } from '../event-names.ts';
import type { Source } from '../source.ts';
import { listCommerceColumns } from './properties.ts';

const properties = listCommerceColumns('event_properties.');

/** Amplitude's Export API and its S3 export. */
export const AMPLITUDE: Source = {
  columns: {
    user: ['user_id'],
    anonymous: ['device_id'],
    // `event_id` is a counter on each device, and identifies nothing.
    eventId: ['$insert_id', 'uuid'],
    behavior: ['event_type'],
    time: ['event_time'],
    ...properties,
    currency: ['event_properties.$currency', ...properties.currency],
    amount: ['event_properties.$revenue', ...properties.amount],
    item: [...properties.item, 'event_properties.$productId'],
    price: [...properties.price, 'event_properties.$price'],
    quantity: [...properties.quantity, 'event_properties.$quantity'],
  },
  requiredColumns: [['amplitude_id']],
  // The SDKs' revenue call sends `revenue_amount`.
  behaviors: { ...COMMERCE_NAMES, revenue_amount: 'buy', '*': 'other' },
  inputTimezone: 'UTC',
};
