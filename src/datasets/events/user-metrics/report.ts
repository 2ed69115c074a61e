import { globSync } from 'node:fs';
import { basename, join } from 'node:path';
import { compareCells } from '../../../events/metrics/external-sort.ts';
import { readCsvSync } from '../../../formats/csv/file.ts';
import { unescapeFormula } from '../../../formats/csv/format.ts';
import { DESCRIPTOR_SUFFIX, describeRemoteTable, readRemoteTable } from '../../../pipeline/tables/remote-table.ts';
import { readStoredSchema } from '../../../pipeline/tables/stored-schema.ts';
import type { BarChart, Chart, TrendChart } from '../../../report/chart-data.ts';
import { formatCount, formatQuantity } from '../../../support/format.ts';
import { METRICS_DIRECTORY } from './naming.ts';
import type { MetricSchema } from './tables.ts';

const MAX_BARS = 15;
/** Over five years of days. */
const MAX_POINTS = 2000;

/** The cells of the key, and those of the charted columns. */
interface ChartRow {
  key: string[];
  values: string[];
}

/** The report's view of the charts that a run's metrics declare, or undefined if there is none. */
export function createCustomChartsView(directory: string) {
  const paths = globSync(`${METRICS_DIRECTORY}/*{.csv,${DESCRIPTOR_SUFFIX}}`, { cwd: directory });
  const files = paths.map((path) => path.replace(DESCRIPTOR_SUFFIX, '.csv')).sort();
  const figures = files.flatMap((file) => createFigure(join(directory, file)) ?? []);
  if (figures.length === 0) return undefined;
  return { figures, charts: Object.fromEntries(figures.map(({ name, chart }) => [name, chart])) };
}

function createFigure(path: string) {
  const schema = readStoredSchema<MetricSchema>(path);
  if (!schema?.chart) return undefined;
  const { chart: options, key } = schema;
  const table = basename(path, '.csv');
  const columns = options.kind === 'bars' ? [options.column] : options.columns;
  const address = readRemoteTable(path)?.address;
  const rows = address ? [] : readChartRows(path, schema, columns);
  const isNumericKey = schema.columns.find(({ name }) => name === key[0])?.type === 'bigint';
  const { chart, shownCount, rowCount } =
    options.kind === 'bars' ? createBars(rows) : createTrend(rows, columns, isNumericKey);
  const selection = `The ${options.kind === 'bars' ? 'largest' : 'last'} ${formatCount(shownCount)} of ${formatQuantity(rowCount, 'row')}.`;
  return {
    name: `metric-${table}`,
    title: options.title ?? table,
    about: `${table}: ${columns.join(', ')} by ${key.join(', ') || 'total'}. ${shownCount < rowCount ? selection : ''}`,
    empty: shownCount === 0 && (address ? describeRemoteTable(table, address) : 'The table has no values to show.'),
    rows: options.kind === 'bars' ? Math.max(3, shownCount) : undefined,
    chart: chart as Chart,
  };
}

function createBars(rows: Iterable<ChartRow>) {
  const valued = Iterator.from(rows).filter(({ values }) => values[0] !== '');
  const { first, rowCount } = selectFirst(
    valued,
    MAX_BARS,
    (a, b) => Number(b.values[0]) - Number(a.values[0]) || compareCells(a.key.join(), b.key.join()),
  );
  const bars = first.map(({ key, values: [value] }) => ({
    name: key.map((cell) => cell || '(none)').join(' / '),
    value: Number(value),
    label: value.replace(/\d+/, (digits) => formatCount(Number(digits))),
  }));
  const chart: BarChart = { kind: 'bars', bars, color: 'blue' };
  return { chart, shownCount: first.length, rowCount };
}

function createTrend(rows: Iterable<ChartRow>, columns: readonly string[], isNumericKey: boolean) {
  const getOrder = ({ key }: ChartRow) => (isNumericKey ? Number(key[0]) : key[0]);
  const { first, rowCount } = selectFirst(rows, MAX_POINTS, (a, b) => compareCells(getOrder(b), getOrder(a)));
  const points = first.toReversed();
  const series = columns.map((name, index) => ({
    name,
    values: points.map(({ values }) => (values[index] === '' ? null : Number(values[index]))),
  }));
  const chart: TrendChart = { kind: 'trend', labels: points.map(({ key }) => key[0]), series };
  return { chart, shownCount: points.length, rowCount };
}

/** The first `count` rows in an order, in memory that does not grow with the table. */
function selectFirst(rows: Iterable<ChartRow>, count: number, compare: (a: ChartRow, b: ChartRow) => number) {
  const candidates: ChartRow[] = [];
  let rowCount = 0;
  for (const row of rows) {
    rowCount++;
    if (candidates.push(row) === 4 * count) candidates.sort(compare).length = count;
  }
  return { first: candidates.sort(compare).slice(0, count), rowCount };
}

function readChartRows(path: string, schema: MetricSchema, charted: readonly string[]): Iterable<ChartRow> {
  const [keyIndexes, valueIndexes] = [schema.key, charted].map((names) =>
    names.map((name) => schema.columns.findIndex((column) => column.name === name)),
  );
  return readCsvSync(path)
    .drop(1)
    .map((cells) => ({
      key: keyIndexes.map((index) => unescapeFormula(cells[index])),
      values: valueIndexes.map((index) => cells[index]),
    }));
}
