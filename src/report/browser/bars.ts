import type { EChartsCoreOption } from 'echarts/core';
import type { BarChart } from '../chart-data.ts';
import { COLORS, INK } from './theme.ts';

const CHARACTER_WIDTH = 7;

/** Horizontal bars, each with its label at its end. */
export function createBarOptions({ bars: rows, color }: BarChart): EChartsCoreOption {
  const longestLabel = Math.max(...rows.map(({ label }) => label.length));
  return {
    tooltip: { confine: true },
    grid: { left: 0, right: 12 + CHARACTER_WIDTH * longestLabel, top: 0, bottom: 0 },
    xAxis: { type: 'value', show: false, min: 0, max: 'dataMax' },
    yAxis: {
      type: 'category',
      inverse: true,
      data: rows.map(({ name }) => name),
      axisTick: { show: false },
      axisLine: { show: false },
      axisLabel: { color: INK, interval: 0, width: Math.min(160, innerWidth / 3.5), overflow: 'truncate' },
    },
    series: {
      type: 'bar',
      data: rows.map(({ value }) => value),
      color: COLORS[color],
      barMaxWidth: 26,
      itemStyle: { borderRadius: [0, 3, 3, 0] },
      label: {
        show: true,
        position: 'right',
        color: INK,
        formatter: ({ dataIndex }: { dataIndex: number }) => rows[dataIndex].label,
      },
    },
  };
}
