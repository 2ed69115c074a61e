import { createTablesJob } from 'millrace';
import { EVENT_TABLES } from './tables.ts';

/** Runs every metric in one scan and one shuffle by user. */
export default createTablesJob('behavior_tables', EVENT_TABLES);
