import { type Job, storeEvents } from 'millrace';

/** Writes a segment of the event store. The driver runs it on new files, and to merge segments. */
export default { name: 'store_events', steps: [storeEvents()] } satisfies Job;
