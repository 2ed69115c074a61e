import { formatCents, formatDayRange } from '../../../report/format.ts';
import { formatDay } from '../../../support/days.ts';
import { formatCount } from '../../../support/format.ts';
import type { DailyMeasures, Measure } from './measures.ts';
import type { DayRange } from './whole-days.ts';

const MAX_FIGURES = 6;

/** The periods that end on the last whole day, each with the column that counts its distinct users. */
const PERIODS = [
  { label: 'Last day', dayCount: 1, users: 'dau' },
  { label: '7 days', dayCount: 7, users: 'wau' },
  { label: '30 days', dayCount: 30, users: 'mau' },
] as const;

const FORMATS = {
  count: (value: number) => formatCount(Math.round(value)),
  money: formatCents,
  percent: (value: number) => `${value.toFixed(2)}%`,
};

interface Figure {
  name: string;
  format: keyof typeof FORMATS;
  /** NaN where the figure is undefined. */
  compute(range: DayRange): number;
  /** An increase is unfavourable. */
  isCost?: boolean;
}

/** The headline figures of each period that fits twice into the whole days, and of all days. */
export function createPeriodViews(measures: DailyMeasures, allDays: DayRange, wholeDays: DayRange, userCount: number) {
  const compared = PERIODS.flatMap(({ label, dayCount, users }) => {
    const range = { first: wholeDays.last - dayCount + 1, last: wholeDays.last };
    // Traffic follows the week, so one day is compared with the same weekday where the input has it.
    const shift = [Math.max(7, dayCount), dayCount].find((days) => range.first - days >= wholeDays.first);
    if (shift === undefined) return [];
    const previous = { first: range.first - shift, last: range.last - shift };
    const hasDistinctUsers = dayCount === 1 || [range, previous].every(({ last }) => measures.get(users, last));
    const usersFigure: Figure = hasDistinctUsers
      ? { name: 'Active users', format: 'count', compute: ({ last }) => measures.get(users, last) ?? 0 }
      : { name: 'Users per day', format: 'count', compute: (days) => measures.average('dau', days) };
    return createPeriodView(label, listFigures(measures, usersFigure), range, previous);
  });
  // Over all days, every user is new.
  const figures = listFigures(
    measures,
    { name: 'Active users', format: 'count', compute: () => userCount },
    'new_users',
  );
  return {
    periods: [...compared, createPeriodView('All days', figures, allDays)],
    selectedIndex: compared.length > 1 ? 1 : 0,
  };
}

/** The figures that this source has, most important first. */
function listFigures(measures: DailyMeasures, users: Figure, excluded?: Measure): Figure[] {
  const createSum = (name: string, measure: Measure, format: Figure['format'] = 'count') =>
    measure !== excluded && measures.has(measure)
      ? { name, format, compute: (range: DayRange) => measures.sum(measure, range), isCost: measure === 'refunds' }
      : undefined;
  const createRatio = (name: string, dividend: Measure, divisor: Measure, format: Figure['format']) => {
    const scale = format === 'percent' ? 100 : 1;
    const compute = (range: DayRange) => (scale * measures.sum(dividend, range)) / measures.sum(divisor, range);
    return measures.has(dividend) && measures.has(divisor) ? { name, format, compute } : undefined;
  };
  const conversion =
    createRatio('Session conversion', 'converted', 'sessions', 'percent') ??
    createRatio('Daily conversion', 'buyers', 'dau', 'percent');
  return [
    createSum('Revenue', 'revenue', 'money'),
    createSum('Orders', 'orders') ?? createSum('Purchases', 'buy'),
    // In a source with no views, every session converts.
    measures.has('pv') ? conversion : undefined,
    users,
    createRatio('Average order', 'gross', 'orders', 'money'),
    createSum('New users', 'new_users'),
    createSum('Refunds', 'refunds', 'money'),
    measures.has('pv') ? createSum('Sessions', 'sessions') : undefined,
    createSum('Views', 'pv'),
    createSum('Added to cart', 'cart'),
  ]
    .filter((figure) => figure !== undefined)
    .slice(0, MAX_FIGURES);
}

function createPeriodView(label: string, figures: Figure[], range: DayRange, previous?: DayRange) {
  const formatRange = ({ first, last }: DayRange) => formatDayRange(formatDay(first), formatDay(last));
  return {
    label,
    days: formatRange(range),
    previousDays: previous && formatRange(previous),
    figures: figures.map((figure) => {
      const formatValue = (value: number) => (Number.isFinite(value) ? FORMATS[figure.format](value) : '–');
      const [value, previousValue] = [figure.compute(range), previous ? figure.compute(previous) : Number.NaN];
      return {
        name: figure.name,
        value: formatValue(value),
        previous: previous && formatValue(previousValue),
        change: describeChange(figure, value, previousValue),
      };
    }),
  };
}

/** The relative change, or for a percentage the difference in points. It is undefined without a positive base. */
function describeChange({ format, isCost = false }: Figure, value: number, previous: number) {
  const isPercent = format === 'percent';
  const change = isPercent ? value - previous : (100 * (value - previous)) / Math.max(0, previous);
  if (!Number.isFinite(change)) return undefined;
  const size = Math.abs(change).toFixed(isPercent ? 2 : 1);
  if (Number(size) === 0) return { text: 'No change', tone: 'neutral' };
  return {
    text: `${change > 0 ? '▲' : '▼'} ${size}${isPercent ? ' pt' : '%'}`,
    tone: change > 0 === isCost ? 'worse' : 'better',
  };
}
