import type { Charts, ColorName, Series, TrendChart } from '../../../report/chart-data.ts';
import { formatDay } from '../../../support/days.ts';
import { type Grain, listWholePeriods } from './calendar.ts';
import type { DailyMeasures, Measure } from './measures.ts';
import type { DayRange } from './whole-days.ts';

/** The daily charts show at most this many days. A longer input is also drawn whole, by week or by month. */
const RECENT_DAY_COUNT = 90;
const MAX_WEEKLY_DAY_COUNT = 4 * 366;

/** The overview's charts. `days` ends with the last whole day. */
export function createTrendViews(measures: DailyMeasures, days: DayRange) {
  const dayCount = days.last - days.first + 1;
  const recentDays = getRecentDays(days);
  const historyGrain: Grain = dayCount > MAX_WEEKLY_DAY_COUNT ? 'month' : 'week';
  const recent = dayCount > 1 ? createTrendCharts(measures, 'day', recentDays) : undefined;
  const history = dayCount > RECENT_DAY_COUNT ? createTrendCharts(measures, historyGrain, days) : undefined;
  const charts: Charts = { ...recent, salesHistory: history?.sales, usersHistory: history?.users };
  return { charts, historyGrain, recentDayCount: recentDays.last - recentDays.first + 1 };
}

/** The last `RECENT_DAY_COUNT` days of a range. */
export function getRecentDays({ first, last }: DayRange): DayRange {
  return { first: Math.max(first, last - RECENT_DAY_COUNT + 1), last };
}

function createTrendCharts(measures: DailyMeasures, grain: Grain, days: DayRange) {
  const periods = listWholePeriods(grain, days);
  const labels = periods.map(({ first }) => formatDay(first).slice(0, grain === 'month' ? 7 : 10));
  const createSeries = (name: string, measure: Measure, color: ColorName, compute: (period: DayRange) => number) =>
    measures.has(measure) ? { name, color, values: periods.map(compute).map(roundValue) } : undefined;
  const createSum = (name: string, measure: Measure, color: ColorName, divisor = 1) =>
    createSeries(name, measure, color, (period) => measures.sum(measure, period) / divisor);
  const createAverage = (name: string, measure: Measure, color: ColorName) =>
    createSeries(name, measure, color, (period) => Math.round(measures.average(measure, period)));
  const createChart = (
    candidates: (Series | undefined)[],
    options: Partial<TrendChart> = {},
  ): TrendChart | undefined => {
    const series = candidates.filter((item) => item !== undefined);
    return series.length > 0
      ? { kind: 'trend', labels, series, hidesLegend: series.length === 1, ...options }
      : undefined;
  };

  const revenue = createSum('Revenue', 'revenue', 'green', 100);
  const hasViews = measures.has('pv');
  const getConversion = (period: DayRange) =>
    (100 * measures.sum('converted', period)) / measures.sum('sessions', period);
  return {
    sales: createChart([revenue ?? createSum('Purchases', 'buy', 'green')], {
      shape: 'columns',
      decimals: revenue ? 2 : 0,
    }),
    users: createChart([
      createAverage('Active users', 'dau', 'blue'),
      createAverage('New users', 'new_users', 'amber'),
      hasViews ? createAverage('Buyers', 'buyers', 'green') : undefined,
    ]),
    orders: createChart([createSum('Orders', 'orders', 'green')]),
    conversion: hasViews
      ? createChart([createSeries('Session conversion', 'converted', 'blue', getConversion)], {
          unit: '%',
          decimals: 2,
        })
      : undefined,
  };
}

function roundValue(value: number): number | null {
  return Number.isFinite(value) ? Math.round(100 * value) / 100 : null;
}
