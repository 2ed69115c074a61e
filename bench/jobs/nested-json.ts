import { fromJson, job, sum, toCsv } from 'millrace';

interface TrackedEvent {
  event: string;
  context: { location: { country: string } };
  properties: { product: { category: string | null; cents: number | null } };
}

// Sums the prices of viewed products by country and category, over nested JSON lines.
export default job('nested_json')
  .read(fromJson<TrackedEvent>())
  .filter((record) => record.event === 'view_item')
  .map(({ context, properties: { product } }) => [[context.location.country, product.category], product.cents ?? 0])
  .combine(sum)
  .map(([[country, category], cents]) => ({ country, category, cents }))
  .write(toCsv(['country', 'category', 'cents']));
