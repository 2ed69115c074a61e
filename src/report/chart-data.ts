/** A colour of the report's palette. */
export type ColorName = 'blue' | 'green' | 'amber' | 'pink';

/** A named bar, with the text at its end. */
export interface Bar {
  name: string;
  value: number;
  label: string;
}

/** One value for each label of an axis. Null leaves a gap. */
export interface Series {
  name: string;
  values: (number | null)[];
  color?: ColorName;
}

/** Horizontal bars. */
export interface BarChart {
  kind: 'bars';
  bars: Bar[];
  color: ColorName;
}

/** Series over one axis. Labels that are days (YYYY-MM-DD) or months (YYYY-MM) are shown as dates. */
export interface TrendChart {
  kind: 'trend';
  labels: string[];
  series: Series[];
  /** Lines by default. */
  shape?: 'lines' | 'columns';
  /** For a single series that the chart's title names. */
  hidesLegend?: boolean;
  /** The suffix of each value, such as `%`. */
  unit?: string;
  /** The fixed number of decimals of each value. By default a value has as many as it needs. */
  decimals?: number;
}

/** Columns above lines, each on its own scale. */
export interface SplitTrendChart {
  kind: 'split-trend';
  labels: string[];
  upper: Series;
  lower: Series[];
}

export type Chart = BarChart | TrendChart | SplitTrendChart;

/** What the page's script draws, by the `data-chart` attribute of each element. */
export type Charts = Record<string, Chart | undefined>;
