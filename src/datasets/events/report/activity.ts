import type { Chart, Charts, ColorName, Series } from '../../../report/chart-data.ts';
import { formatCount, formatShare } from '../../../support/format.ts';
import { sumBy } from '../../../support/sum.ts';
import { type Row, sumBehaviorCounts } from '../table-reader.ts';
import { selectTop, sumGroups } from './rank.ts';
import { createRanking } from './ranking.ts';
import type { ReportSource } from './source.ts';
import { getRecentDays } from './trends.ts';
import { type DayRange, listRangeDays } from './whole-days.ts';

const TOP_EVENT_COUNT = 10;

const BEHAVIOR_STYLES: Record<string, { name: string; verb: string; color: ColorName }> = {
  pv: { name: 'Views', verb: 'Viewed', color: 'blue' },
  cart: { name: 'Carts', verb: 'Added to cart', color: 'amber' },
  fav: { name: 'Favourites', verb: 'Added to favourites', color: 'pink' },
  buy: { name: 'Purchases', verb: 'Bought', color: 'green' },
};

type Counts = Omit<Row<'hourly'>, 'hour'>;

/** Events by day, by hour and by name, and the users of each behaviour. `days` ends with the last whole day. */
export function createActivityView(source: ReportSource, days: DayRange, userCount: number) {
  const behaviors = source.readRows('reach').filter(({ events }) => events > 0);
  const createChart = (labels: string[], rows: (Counts | undefined)[]): Chart | undefined => {
    const series = behaviors.map(({ behavior }): Series => {
      const { name, color } = BEHAVIOR_STYLES[behavior];
      return { name, color, values: rows.map((row) => row?.[behavior as keyof Counts] ?? 0) };
    });
    if (series.length === 0) return undefined;
    const [upper, ...lower] = series;
    return lower.length > 0
      ? { kind: 'split-trend', labels, upper, lower }
      : { kind: 'trend', labels, series, shape: 'columns' };
  };
  const dayLabels = listRangeDays(getRecentDays(days));
  const byDay = new Map(source.readRows('daily').map((row) => [row.day, row]));
  const byHour = new Map(source.readRows('hourly').map((row) => [row.hour, row]));
  const hours = [...Array(24).keys()];
  const charts: Charts = {
    // The overview already has the purchases of each day.
    daily:
      dayLabels.length > 1 && behaviors.some(({ behavior }) => behavior !== 'buy')
        ? createChart(
            dayLabels,
            dayLabels.map((day) => byDay.get(day)),
          )
        : undefined,
    // A source with dates and no times has all events in one hour.
    hourly:
      source.readRows('hourly').filter(sumBehaviorCounts).length > 1
        ? createChart(
            hours.map((hour) => `${String(hour).padStart(2, '0')}:00`),
            hours.map((hour) => byHour.get(hour)),
          )
        : undefined,
  };
  const reachRows = behaviors.map(({ behavior, users, events }) => ({
    name: BEHAVIOR_STYLES[behavior].verb,
    value: users,
    cells: { Users: formatCount(users), 'Of all users': formatShare(users, userCount), Events: formatCount(events) },
  }));
  return {
    charts,
    reach: reachRows.length > 1 ? createRanking('Behaviour', reachRows) : undefined,
    eventNames: source.hasTable('daily_events') ? rankEventNames(source) : undefined,
  };
}

/** Undefined unless the names tell more than the behaviours do. */
function rankEventNames(source: ReportSource) {
  const { groups } = sumGroups(() => source.streamRows('daily_events').map(({ event, events }) => [event, [events]]));
  const { kept } = source.accounting.rows;
  if (groups.size < 2 || sumBy(source.readRows('reach'), ({ events }) => events) === kept) return undefined;
  const rows = selectTop(groups, TOP_EVENT_COUNT, ([, [events]]) => events).map(([name, [events]]) => ({
    name,
    value: events,
    cells: { Events: formatCount(events), Share: formatShare(events, kept) },
  }));
  return createRanking('Event name', rows);
}
