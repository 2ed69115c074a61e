// The report's script: it draws each `data-chart` element from the data that the page holds.
import { BarChart, LineChart } from 'echarts/charts';
import { GridComponent, LegendComponent, TooltipComponent } from 'echarts/components';
import { type EChartsCoreOption, init, use } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import type { Chart } from '../chart-data.ts';
import { createBarOptions } from './bars.ts';
import { BASE_OPTIONS } from './theme.ts';
import { createSplitTrendOptions, createTrendOptions } from './trends.ts';

use([BarChart, LineChart, SVGRenderer]);
use([GridComponent, LegendComponent, TooltipComponent]);

const charts: Record<string, Chart> = JSON.parse(document.getElementById('chart-data')?.textContent ?? '{}');
for (const element of document.querySelectorAll<HTMLElement>('[data-chart]')) {
  const instance = init(element, null, { renderer: 'svg' });
  instance.setOption({ ...BASE_OPTIONS, ...createOptions(charts[element.dataset.chart as string]) });
  new ResizeObserver(() => instance.resize()).observe(element);
}

function createOptions(chart: Chart): EChartsCoreOption {
  switch (chart.kind) {
    case 'bars':
      return createBarOptions(chart);
    case 'trend':
      return createTrendOptions(chart);
    case 'split-trend':
      return createSplitTrendOptions(chart);
  }
}
