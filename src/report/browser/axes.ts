import type { TrendChart } from '../chart-data.ts';
import { formatDayRange, getDateParts } from '../format.ts';
import { MUTED, RULE } from './theme.ts';

const DAY = /^\d{4}-\d\d-\d\d$/;
const MONTH = /^\d{4}-\d\d$/;
const MAX_YEARLESS_MILLISECONDS = 300 * 86_400_000;

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

type ValueFormat = Pick<TrendChart, 'unit' | 'decimals'>;

/** An axis of days, months or other labels, which always shows its first and last label. */
export function createLabelAxis(labels: string[]) {
  const showsYear = Date.parse(labels[labels.length - 1]) - Date.parse(labels[0]) > MAX_YEARLESS_MILLISECONDS;
  const formatLabel = (label: string) => {
    if (!DAY.test(label) && !MONTH.test(label)) return label;
    const { date, month, year } = getDateParts(label);
    return showsYear || MONTH.test(label) ? `${month} ${year}` : `${date} ${month}`;
  };
  return {
    type: 'category',
    data: labels,
    axisTick: { show: false },
    axisLine: { lineStyle: { color: RULE } },
    axisLabel: { color: MUTED, formatter: formatLabel, showMinLabel: true, showMaxLabel: true, padding: [0, 10] },
    axisPointer: {
      label: { formatter: ({ value }: { value: string }) => (DAY.test(value) ? formatDayRange(value) : value) },
    },
  };
}

/** An axis of values, with compact labels. It has whole steps unless the values have decimals. */
export function createValueAxis({ unit = '' }: ValueFormat, areIntegers = true) {
  return {
    type: 'value',
    minInterval: Number(areIntegers),
    splitNumber: 3,
    splitLine: { lineStyle: { color: RULE } },
    axisLabel: { color: MUTED, formatter: (value: number) => compact.format(value) + unit },
  };
}

/** A tooltip with the unrounded values of all series at one label. */
export function createAxisTooltip({ unit = '', decimals }: ValueFormat) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals ?? 6 };
  return {
    trigger: 'axis',
    confine: true,
    valueFormatter: (value?: number | null) =>
      typeof value === 'number' ? value.toLocaleString('en', digits) + unit : 'none',
  };
}
