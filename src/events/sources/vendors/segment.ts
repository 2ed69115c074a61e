import { SEGMENT_NAMES } from '../event-names.ts';
import type { Source } from '../source.ts';
import { listCommerceColumns } from './properties.ts';

const SNAKE_CASE_NAMES = Object.entries(SEGMENT_NAMES).map(([name, behavior]) => [name.replaceAll(' ', '_'), behavior]);

/** Segment's and RudderStack's calls as JSON lines, and the tables that they load into a warehouse. */
export const SEGMENT: Source = {
  columns: {
    user: ['userId'],
    anonymous: ['anonymousId'],
    eventId: ['messageId'],
    // Only a track call has an event name. The others are named by their type: page, screen, identify.
    behavior: ['event', 'type'],
    time: ['timestamp', 'originalTimestamp'],
    ...listCommerceColumns('properties.'),
  },
  requiredColumns: [['type'], ['messageId', 'anonymousId', 'properties'], ['properties', 'context', 'traits']],
  otherForms: [
    {
      columns: {
        user: ['user_id'],
        anonymous: ['anonymous_id'],
        eventId: ['id'],
        behavior: ['event_text', 'event'],
        time: ['timestamp', 'original_timestamp'],
        ...listCommerceColumns(''),
      },
      requiredColumns: [['event_text'], ['received_at', 'sent_at', 'original_timestamp']],
    },
  ],
  behaviors: { ...SEGMENT_NAMES, ...Object.fromEntries(SNAKE_CASE_NAMES), '*': 'other' },
  inputTimezone: 'UTC',
};
