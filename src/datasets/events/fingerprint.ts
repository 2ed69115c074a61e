import { omitErasure } from '../../events/erasure/erasure.ts';
import { type EventsConfig, eventsConfigEntries } from './config.ts';
import type { EventsPlan } from './input/plan.ts';

/** The gate runs again on every resume, and the plan already reflects `input`. */
const RESUMABLE_ENTRIES = ['gate', 'checks', 'input'];

/** The files and the settings that determine a plan's tables. */
export function getFingerprint({ files, settings, transform, metrics }: EventsPlan, config: EventsConfig) {
  return {
    input: files.map(({ name, bytes, modified, identity }) => [name, bytes, modified, identity]),
    settings: [
      { ...omitErasure(settings), startedAt: 0 },
      transform?.digest,
      metrics?.digest,
      Object.entries(config).filter(([key]) => key in eventsConfigEntries && !RESUMABLE_ENTRIES.includes(key)),
    ],
  };
}
