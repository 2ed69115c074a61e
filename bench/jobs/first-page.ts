import { fromCsv, job, toCsv } from 'millrace';

// Each device's first page, by `reduce` with `sortBy` and object values.
export default job('first_page')
  .read(fromCsv({ anonymous_id: String, timestamp: String, page_url: String }))
  .map((row) => [row.anonymous_id, { time: row.timestamp, url: row.page_url }])
  .reduce((device, views) => views.take(1).map(({ time, url }) => ({ device, time, url })), {
    sortBy: ({ time, url }) => [time, url],
  })
  .write(toCsv(['device', 'time', 'url']));
