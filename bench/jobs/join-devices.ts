import { fromCsv, job, sum, toCsv } from 'millrace';

const devices = fromCsv({ anonymous_id: String, segment: String });
const events = fromCsv({ anonymous_id: String, event: String });

// Joins the events with a table a tenth of their size, and counts them by segment and event name.
export default job('join_devices')
  .join(
    { files: 'devices*.csv', format: devices, key: (device) => device.anonymous_id },
    { files: 'events/*', format: events, key: (event) => event.anonymous_id },
  )
  .map(([device, event]) => [[device.segment, event.event], 1])
  .combine(sum)
  .map(([[segment, event], events]) => ({ segment, event, events }))
  .write(toCsv(['segment', 'event', 'events']));
