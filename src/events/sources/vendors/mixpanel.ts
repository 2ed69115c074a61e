import type { EventRecord } from '../../parse/record-paths.ts';
import { COMMERCE_NAMES } from '../event-names.ts';
import type { Source } from '../source.ts';
import { listCommerceColumns } from './properties.ts';
import { readJsonColumn } from './read-column.ts';

const DEVICE_PREFIX = '$device:';
const properties = listCommerceColumns('properties.');

/** Mixpanel's Raw Event Export API. */
export const MIXPANEL: Source = {
  adapter: 'mixpanel',
  columns: {
    user: ['derived.user_id'],
    anonymous: ['derived.device_id'],
    eventId: ['properties.$insert_id'],
    behavior: ['event'],
    time: ['properties.time'],
    ...properties,
    amount: [...properties.amount, 'properties.amount', 'properties.$amount'],
  },
  requiredColumns: [['properties.distinct_id'], ['properties.time']],
  behaviors: { ...COMMERCE_NAMES, '*': 'other' },
};

/** Mixpanel's rule: `$user_id` and `$device_id` go first. Without them, `distinct_id` is a device if it has the prefix. */
export function deriveMixpanelIds(record: EventRecord): EventRecord {
  const { $user_id: userId, $device_id: deviceId, distinct_id: distinctId } = readJsonColumn(record, 'properties');
  const id = String(deviceId || (distinctId ?? ''));
  const hasPrefix = id.startsWith(DEVICE_PREFIX);
  if (!deviceId && !hasPrefix) return { user_id: userId || id };
  return { user_id: userId, device_id: hasPrefix ? id.slice(DEVICE_PREFIX.length) : id };
}
