import { type Job, sumEntries } from 'millrace';

/** Adds up one metric's entries on a cluster, where they are too large for the driver. */
export default { name: 'merge_entries', steps: [sumEntries()] } satisfies Job;
