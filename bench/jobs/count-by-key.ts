import { fromCsv, job, sum, toCsv } from 'millrace';

// Filters and counts by a two-part key, over three of the export's 14 columns.
export default job('count_by_key')
  .read(fromCsv({ event: String, country: String, device: String }))
  .filter((row) => row.event !== 'page_view')
  .map((row) => [[row.country, row.device], 1])
  .combine(sum)
  .map(([[country, device], events]) => ({ country, device, events }))
  .write(toCsv(['country', 'device', 'events']));
