import { type Job, normalizeEvents } from 'millrace';

/** Rewrites any layout as JSON lines with fixed keys, for Hive to validate. */
export default { name: 'normalize_events', steps: [normalizeEvents()] } satisfies Job;
