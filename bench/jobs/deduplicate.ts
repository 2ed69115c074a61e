import { fromCsv, job, toCsv } from 'millrace';

// Keeps one row per event id. Almost every key is unique, so grouping in the mapper saves nothing.
export default job('deduplicate')
  .read(fromCsv({ event_id: String, timestamp: String }))
  .map((row) => [row.event_id, row.timestamp])
  // biome-ignore lint/complexity/useMathMinMax: the operands are strings
  .combine((a, b) => (a < b ? a : b))
  .write(toCsv(['event_id', 'time']));
