import { fromCsv, job, optional, toCsv } from 'millrace';

// A map-only job that converts times and prices, and writes most of the rows.
export default job('export_prices')
  .read(fromCsv({ timestamp: Date, product_id: String, price: optional(Number) }))
  .flatMap(({ timestamp, product_id, price }) =>
    price === null ? [] : [{ time_ms: timestamp.getTime(), product_id, cents: Math.round(price * 100) }],
  )
  .write(toCsv(['time_ms', 'product_id', 'cents']));
