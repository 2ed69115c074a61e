import { formatCents, parseCents } from '../../../report/format.ts';
import { formatCount, formatShare } from '../../../support/format.ts';
import { formatRatio } from '../../../support/ratio.ts';
import { sumBy } from '../../../support/sum.ts';
import { readTableSummary } from '../remote-tables/summary.ts';
import { selectTop, sumGroups } from './rank.ts';
import { createRanking } from './ranking.ts';
import type { ReportSource } from './source.ts';

const TOP_VALUE_COUNT = 8;

/** Each segment's display name and description, in the order of the report. */
const SEGMENTS: Record<string, [name: string, description: string]> = {
  high_value: ['Best customers', 'Order often, and did recently'],
  at_risk: ['Customers at risk', 'Regulars who have stopped'],
  buyer: ['Other customers', 'All other buyers'],
  browser: ['Visitors', 'Have not bought'],
};

/** The RFM segments, with their revenue where the source has money. */
export function createSegmentsView(source: ReportSource) {
  const segments = source.readRows('segments');
  const userCount = sumBy(segments, (row) => row.users);
  const revenue = sumSegmentRevenue(source);
  const rows = Object.entries(SEGMENTS).flatMap(([segment, [name, note]]) => {
    const row = segments.find((candidate) => candidate.segment === segment);
    if (!row) return [];
    const [cents, orderCount] = revenue?.[segment] ?? [0, 0];
    const cells = {
      Users: formatCount(row.users),
      Share: formatShare(row.users, userCount),
      Revenue: revenue && formatCents(cents),
      // An export of order lines has several purchases in one order.
      'Orders per user': revenue && formatRatio(orderCount, row.users, 2),
      'Purchases per user': revenue ? undefined : row.avg_buys,
    };
    return { name, note, value: revenue ? cents : row.users, cells };
  });
  return source.hasBehavior('buy') ? createRanking('Segment', rows) : undefined;
}

/** The cents and the orders of each segment, if the source has money. */
function sumSegmentRevenue(source: ReportSource): Record<string, number[]> | undefined {
  if (!source.hasTable('customers')) return readTableSummary(source.directory, 'customers')?.sumsBySegment;
  const { groups } = sumGroups(() =>
    source.streamRows('customers').map((row) => [String(row.segment), [parseCents(row.revenue), Number(row.orders)]]),
  );
  return Object.fromEntries(groups);
}

/** The leading values of each dimension, by revenue and then by events. */
export function createBreakdownViews(source: ReportSource) {
  if (!source.hasTable('breakdowns')) return [];
  const { groups, isPruned } = sumGroups(() =>
    source
      .streamRows('breakdowns')
      .map((row) => [JSON.stringify([row.dimension, row.value]), [Number(row.events), parseCents(row.revenue)]]),
  );
  const values = Array.from(groups, ([key, [events, cents]]) => {
    const [dimension, name]: string[] = JSON.parse(key);
    return { dimension, name, events, cents };
  });
  const hasRevenue = values.some(({ cents }) => cents > 0);
  return Array.from(
    Map.groupBy(values, ({ dimension }) => dimension),
    ([dimension, all]) => {
      const byEvents = all.toSorted((a, b) => b.events - a.events);
      const rows = selectTop(byEvents, TOP_VALUE_COUNT, ({ cents }) => cents).map(({ name, events, cents }) => ({
        name,
        value: hasRevenue ? cents : events,
        cells: { Revenue: hasRevenue ? formatCents(cents) : undefined, Events: formatCount(events) },
      }));
      return { dimension, hasRevenue, isPruned, valueCount: all.length, ranking: createRanking(dimension, rows) };
    },
  );
}
