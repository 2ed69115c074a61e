import type { EventRecord } from '../../parse/record-paths.ts';
import { COMMERCE_NAMES } from '../event-names.ts';
import type { Source } from '../source.ts';
import { listCommerceColumns } from './properties.ts';
import { readColumn, readJsonColumn } from './read-column.ts';

/** The events model of PostHog's batch exports. In Parquet and CSV, `properties` is JSON text. */
export const POSTHOG: Source = {
  adapter: 'posthog',
  columns: {
    user: ['derived.user_id'],
    anonymous: ['derived.anonymous_id'],
    eventId: ['uuid'],
    behavior: ['event'],
    time: ['timestamp'],
    ...listCommerceColumns('properties.'),
  },
  requiredColumns: [['distinct_id'], ['properties']],
  behaviors: { ...COMMERCE_NAMES, '*': 'other' },
  inputTimezone: 'UTC',
};

/** `distinct_id` is anonymous until the event `$identify`, which has the former id as `$anon_distinct_id`. */
export function derivePostHogIds(record: EventRecord): EventRecord {
  const distinctId = readColumn(record, 'distinct_id');
  const { $anon_distinct_id, $is_identified, $device_id } = readJsonColumn(record, 'properties');
  const isAnonymous = !$anon_distinct_id && ($is_identified === false || $device_id === distinctId);
  return isAnonymous ? { anonymous_id: distinctId } : { user_id: distinctId, anonymous_id: $anon_distinct_id };
}
