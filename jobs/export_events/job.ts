import { exportEvents, type Job } from 'millrace';

/** Writes the kept events with all their fields, for the table `events` in SQL. */
export default { name: 'export_events', steps: [exportEvents()] } satisfies Job;
