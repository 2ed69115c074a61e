import type { EventRecord } from '../../parse/record-paths.ts';
import { deriveMixpanelIds } from './mixpanel.ts';
import { derivePostHogIds } from './posthog.ts';
import { deriveSnowplowEvent } from './snowplow.ts';

/** For each source that has one, the function that computes its `derived.*` columns from a record. */
export const ADAPTERS: Record<string, (record: EventRecord) => EventRecord> = {
  mixpanel: deriveMixpanelIds,
  posthog: derivePostHogIds,
  snowplow: deriveSnowplowEvent,
};
