import { cleanEvents, type Job } from 'millrace';

/** Writes the kept events in the five-column layout, each user's together and in time order. */
export default { name: 'clean_events', steps: [cleanEvents()] } satisfies Job;
