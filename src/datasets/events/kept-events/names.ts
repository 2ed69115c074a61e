/** The SQL name of the kept events. */
export const EVENTS_TABLE = 'events';

/** The file in a run's directory that says how to read its events again. */
export const EVENT_SOURCE_FILE = 'event-source.json';
