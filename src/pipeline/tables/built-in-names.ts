import type { Dataset } from '../dataset.ts';
import { createHistory } from '../lake/history.ts';

/** The SQL names of the datasets' tables and of the lake's history, which the supplied dashboards query. */
export function listBuiltInTableNames(datasets: readonly Dataset[]): Set<string> {
  const { pointer, tables } = createHistory(datasets, [], undefined);
  return new Set([pointer, ...tables, ...datasets.flatMap((dataset) => dataset.tables)].map(({ name }) => name));
}
