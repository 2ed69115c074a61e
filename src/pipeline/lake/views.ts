// The view `lake.current` names the published run, and each gold view selects that run from its table.
import type { Dataset } from '../dataset.ts';
import { formatRunId } from '../runs/layout.ts';
import { renameShadowedTables } from '../sql/table-names.ts';
import { listSqlColumns } from '../tables/stored-schema.ts';
import { type Catalog, COMMENT_PREFIX, type Comments, runForEach } from './catalog.ts';
import type { History } from './history.ts';
import type { LakeColumn, LakeTable } from './manifest.ts';
import { computeDigest } from './plan.ts';

const ANY_FORMAT_PREFIX = /^Millrace lake, format \d+: /;

/** A view of the gold schema. It has no rows if it has no `table`, unless it shows the pointer. */
export interface GoldView {
  name: string;
  columns: Partial<LakeColumn>[];
  table?: string;
  isHistory?: boolean;
  isPointer?: boolean;
}

/** The views of the history and of the tables of the run `history.pointer`. Defined tables that it lacks are empty. */
export function listGoldViews(
  tables: readonly LakeTable[],
  datasets: readonly Dataset[],
  { pointer, tables: historyTables }: History,
): GoldView[] {
  const definitions = datasets.flatMap((dataset) => dataset.tables);
  const runViews = tables
    .filter(({ isHistory, runs }) => !isHistory && pointer.runId !== undefined && pointer.runId in runs)
    .map(({ name, columns, table, isUserTable }) => ({ name, columns, table, isUserTable }));
  const emptyViews = definitions
    .filter(({ name }) => !runViews.some((view) => view.name === name && !view.isUserTable))
    .map((definition) => ({ name: definition.name, columns: listSqlColumns(definition) }));
  const historyViews = historyTables.map(({ name, types }) => {
    const { table, columns } = tables.findLast((one) => one.isHistory && one.name === name) as LakeTable;
    const stored = [{ name: 'run_id', stored: 'run_id' }, ...columns];
    const viewColumns = Object.keys(types).map((name) => stored.find((column) => column.name === name) ?? { name });
    return { name, columns: viewColumns, table, isHistory: true };
  });
  const pointerView = { name: pointer.name, columns: pointer.columns.map(({ name }) => ({ name })), isPointer: true };
  return renameShadowedTables<GoldView & { isUserTable?: boolean }>([
    ...runViews,
    ...emptyViews,
    ...historyViews,
    pointerView,
  ]);
}

/** The id of the run that the view `current` names. */
export function getPointerRunId(lakeComments: Comments): string | undefined {
  return /^Millrace lake, format 2: run ([\d_]+)/.exec(lakeComments.get('current') ?? '')?.[1];
}

/** Replaces the pointer, and the views that differ, in an order in which no view returns wrong rows. */
export async function switchViews(catalog: Catalog, views: readonly GoldView[], { pointer }: History): Promise<void> {
  const comments = await catalog.listComments('gold');
  const createView = (view: GoldView) => catalog.run('create-view', { view, comment: getViewComment(view) });
  const dropView = (view: string) => catalog.run('drop-view', { view });
  const changed = views.filter((view) => comments.get(view.name) !== getViewComment(view));
  // An empty view is right for the previous run, and so is one that selects that run from a table that lacks it.
  const isEmpty = (name: string) => comments.get(name)?.endsWith(' empty');
  const { early = [], late = [] } = Object.groupBy(changed, ({ name, table }) =>
    table && isEmpty(name) ? 'early' : 'late',
  );
  // The others would select the new run from a table that lacks it.
  const obsolete = [...comments.keys()].filter(
    (name) =>
      ANY_FORMAT_PREFIX.test(comments.get(name) as string) &&
      (!views.some((view) => view.name === name) ||
        (comments.get(name)?.startsWith(COMMENT_PREFIX) && late.some((view) => view.name === name && view.table))),
  );
  await runForEach(early, createView);
  await runForEach(obsolete, dropView);
  // The comment is unique, because the dashboards' cache is keyed by it.
  const comment = `${COMMENT_PREFIX}run ${pointer.runId ?? 'none'}, updated ${formatRunId(new Date())}`;
  await catalog.run('point', { columns: pointer.columns, hasRow: pointer.runId !== undefined, comment });
  await runForEach(late, createView);
}

function getViewComment(view: GoldView): string {
  return `${COMMENT_PREFIX}${computeDigest(view)}${view.table || view.isPointer ? '' : ' empty'}`;
}
