import type { Source } from '../source.ts';
import { AMPLITUDE } from './amplitude.ts';
import { GA4 } from './ga4.ts';
import { MIXPANEL } from './mixpanel.ts';
import { POSTHOG } from './posthog.ts';
import { SEGMENT } from './segment.ts';
import { SNOWPLOW } from './snowplow.ts';

// PostHog goes before Mixpanel, since its properties have `distinct_id` and `$time` too.
const sources = {
  ga4: GA4,
  segment: SEGMENT,
  snowplow: SNOWPLOW,
  amplitude: AMPLITUDE,
  posthog: POSTHOG,
  mixpanel: MIXPANEL,
};

/** The exports of analytics products. */
export const VENDOR_SOURCES: Record<string, Source> = Object.fromEntries(
  Object.entries(sources).map(([name, source]) => [name, { ...source, isVendor: true }]),
);
