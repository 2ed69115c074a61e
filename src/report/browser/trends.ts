import type { EChartsCoreOption } from 'echarts/core';
import type { Series, SplitTrendChart, TrendChart } from '../chart-data.ts';
import { createAxisTooltip, createLabelAxis, createValueAxis } from './axes.ts';
import { COLORS, legend } from './theme.ts';

/** A series with at most this many points is drawn as labelled columns. */
const MAX_COLUMN_POINTS = 2;

/** Above this many points, markers are hidden. */
const MAX_MARKED_POINTS = 31;

/** Fixed, so that two grids stay aligned although only one has labels. */
const MARGINS = { outerBoundsMode: 'none', left: 44, right: 28, bottom: 26 };

/** Series over one axis. */
export function createTrendOptions(chart: TrendChart): EChartsCoreOption {
  const { labels, series, shape, hidesLegend = false } = chart;
  const areIntegers = series.every(({ values }) => values.every((value) => Number.isInteger(value ?? 0)));
  const tooltip = createAxisTooltip(chart);
  const createSeries = shape === 'columns' ? createColumnSeries : createLineSeries;
  return {
    legend: { ...legend, show: !hidesLegend },
    tooltip,
    grid: { ...MARGINS, top: hidesLegend ? 18 : 42 },
    xAxis: createLabelAxis(labels),
    yAxis: createValueAxis(chart, areIntegers),
    series: series.map((item) => createSeries(item, tooltip.valueFormatter)),
  };
}

/** One series as columns, above the others as lines on their own scale. */
export function createSplitTrendOptions({ labels, upper, lower }: SplitTrendChart): EChartsCoreOption {
  const tooltip = createAxisTooltip({});
  return {
    legend,
    tooltip,
    axisPointer: { link: [{ xAxisIndex: 'all' }] },
    grid: [
      { ...MARGINS, top: 42, bottom: '54%' },
      { ...MARGINS, top: '53%' },
    ],
    xAxis: [
      { ...createLabelAxis(labels), axisLabel: { show: false } },
      { ...createLabelAxis(labels), gridIndex: 1 },
    ],
    yAxis: [0, 1].map((gridIndex) => ({ ...createValueAxis({}), splitNumber: 2, gridIndex })),
    series: [
      createColumnSeries(upper, tooltip.valueFormatter),
      ...lower.map((item) => ({ ...createLineSeries(item, tooltip.valueFormatter), xAxisIndex: 1, yAxisIndex: 1 })),
    ],
  };
}

function createColumnSeries({ name, values, color }: Series, formatValue: (value: number) => string) {
  const formatter = ({ value }: { value: number }) => formatValue(value);
  return {
    name,
    data: values,
    color: color && COLORS[color],
    type: 'bar',
    barMaxWidth: 48,
    barCategoryGap: '22%',
    label: { show: values.length <= MAX_COLUMN_POINTS, position: 'top', formatter },
  };
}

function createLineSeries(series: Series, formatValue: (value: number) => string) {
  const { name, values, color } = series;
  if (values.length <= MAX_COLUMN_POINTS) return createColumnSeries(series, formatValue);
  // A point between two gaps would be invisible without its marker.
  const isIsolated = (index: number) => (values[index - 1] ?? values[index + 1] ?? null) === null;
  const symbolSize = (_: unknown, { dataIndex }: { dataIndex: number }) =>
    values.length <= MAX_MARKED_POINTS || isIsolated(dataIndex) ? 5 : 0;
  return {
    name,
    data: values,
    color: color && COLORS[color],
    type: 'line',
    symbol: 'circle',
    showAllSymbol: true,
    symbolSize,
    lineStyle: { width: values.length > MAX_MARKED_POINTS ? 1.5 : 2 },
  };
}
