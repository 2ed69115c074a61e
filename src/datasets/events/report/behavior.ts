import { formatCents, formatDayRange, parseCents } from '../../../report/format.ts';
import { formatDay, parseDay } from '../../../support/days.ts';
import { formatQuantity } from '../../../support/format.ts';
import { sumBy } from '../../../support/sum.ts';
import type { WholeDaysRecord } from '../whole-days-record.ts';
import { createActivityView } from './activity.ts';
import { createBreakdownViews, createSegmentsView } from './audience.ts';
import { createCohortViews } from './cohorts.ts';
import { createFunnelViews } from './funnels.ts';
import { DailyMeasures } from './measures.ts';
import { createPeriodViews } from './periods.ts';
import { createProductsView } from './products.ts';
import { ReportSource } from './source.ts';
import { createTrendViews } from './trends.ts';
import { type DayRange, findWholeDays } from './whole-days.ts';

/** The report's figures, tables and charts of the event tables, or undefined if no event was kept. */
export function createBehaviorView(directory: string, record: WholeDaysRecord) {
  const source = new ReportSource(directory, record);
  const daily = source.readRows('daily');
  if (daily.length === 0) return undefined;
  const allDays = { first: parseDay(daily[0].day), last: parseDay(daily[daily.length - 1].day) };
  const wholeDays = record.wholeDays
    ? { first: parseDay(record.wholeDays.first), last: parseDay(record.wholeDays.last) }
    : findWholeDays(source);
  const chartDays = { first: allDays.first, last: wholeDays.last };
  const measures = new DailyMeasures(source);
  const userCount = sumBy(source.readRows('segments'), (row) => row.users);
  const unattributedCents = source.hasTable('revenue')
    ? sumBy(source.readRows('revenue'), (row) => parseCents(row.unattributed))
    : 0;

  const trends = createTrendViews(measures, chartDays);
  const activity = createActivityView(source, chartDays, userCount);
  const view = {
    ...createPeriodViews(measures, allDays, wholeDays, userCount),
    ...trends,
    ...activity,
    ...createProductsView(source),
    charts: { ...trends.charts, ...activity.charts },
    timezone: source.settings.timezone,
    unfinished: describeUnfinishedDays(measures, { first: wholeDays.last + 1, last: allDays.last }),
    unattributed: unattributedCents !== 0 && formatCents(unattributedCents),
    funnels: createFunnelViews(source),
    cohorts: createCohortViews(source, chartDays),
    segments: createSegmentsView(source),
    breakdowns: createBreakdownViews(source),
  };
  const parts = [
    { id: 'overview', label: 'Overview', content: true },
    { id: 'funnels', label: 'Funnels', content: view.funnels[0] },
    { id: 'cohorts', label: 'Cohorts', content: view.cohorts[0] },
    { id: 'products', label: 'Products', content: view.products ?? view.categories },
    { id: 'audience', label: 'Audience', content: view.segments ?? view.breakdowns[0] },
    {
      id: 'activity',
      label: 'Activity',
      content: activity.charts.daily ?? activity.charts.hourly ?? view.reach ?? view.eventNames,
    },
  ];
  return { ...view, links: parts.filter(({ content }) => content).map(({ id, label }) => ({ id, label })) };
}

function describeUnfinishedDays(measures: DailyMeasures, days: DayRange) {
  if (days.last < days.first) return undefined;
  const totals = measures.has('revenue')
    ? `${formatCents(measures.sum('revenue', days))} in revenue from ${formatQuantity(measures.sum('orders', days), 'order')}`
    : `${formatQuantity(measures.sum('pv', days), 'view')} and ${formatQuantity(measures.sum('buy', days), 'purchase')}`;
  return { days: formatDayRange(formatDay(days.first), formatDay(days.last)), totals };
}
