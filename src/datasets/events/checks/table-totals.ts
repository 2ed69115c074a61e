import { EVENT_TABLES } from '../../../../jobs/behavior_tables/tables.ts';
import { ANY_NAME, type EventSettings } from '../../../events/model.ts';
import { listRatioErrors } from '../../../pipeline/gate/ratio.ts';
import { addViolation, createViolations, type Violations } from '../../../pipeline/gate/violations.ts';
import type { TableChecks } from '../../../pipeline/tables/checks.ts';
import { formatDay, parseDay } from '../../../support/days.ts';
import type { TableRow } from '../../../tables/definition.ts';
import { getTable } from '../../../tables/lookup.ts';
import type { Row } from '../table-reader.ts';
import { ColumnTotals, type ColumnTotalsJson } from './column-totals.ts';
import { getPeriodKey } from './periods.ts';

const NO_ROWS = new ColumnTotals();

/** Each has a few groups for each day at most, however many rows its table has. A row with no key is left out. */
const GROUPINGS = {
  categories: groupBy('categories', () => ''),
  products: groupBy('products', () => ''),
  customersBySegment: groupBy('customers', (row) => row.segment),
  retainedUsersByDay: groupBy('retention', (row) => formatDay(parseDay(row.cohort_day) + row.day_offset)),
  newUsersByDay: groupBy('retention', (row) => (row.day_offset === 0 ? row.cohort_day : undefined)),
  eventsByDay: groupBy('daily_events', (row) => row.day),
  eventsByDayAndBehavior: groupBy('daily_events', ({ day, event }, { behaviors }) => {
    return `${day} ${behaviors[Object.hasOwn(behaviors, event) ? event : ANY_NAME]}`;
  }),
  funnelEventsByName: groupBy('daily_events', ({ event }, { funnels }) =>
    funnels.some(({ steps }) => steps.some((names) => names.includes(event))) ? event : undefined,
  ),
  activeUsersByMonth: groupBy('active_users', (row) => getPeriodKey('month', row.day)),
  activeUsersByWeek: groupBy('active_users', (row) => getPeriodKey('week', row.day)),
  sessionsByDay: groupBy('daily_sessions', (row) => row.day),
  cohortsByPeriod: groupBy('cohorts', (row) => getPeriodKey(row.period, row.cohort_start, row.period_offset)),
  newUsersByPeriod: groupBy('cohorts', (row) =>
    row.period_offset === 0 ? `${row.period} ${row.cohort_start}` : undefined,
  ),
  funnelSteps: groupBy('funnels', (row) => (row.breakdown === '' ? `${row.funnel} ${row.step_index}` : undefined)),
  funnelBreakdowns: groupBy('funnels', (row) => (row.breakdown === '' ? undefined : `${row.funnel} ${row.step_index}`)),
  breakdownsByDayAndDimension: groupBy('breakdowns', (row) => `${row.day} ${row.dimension}`),
  revenueByDay: groupBy('revenue', (row) => row.day),
  revenueByMonth: groupBy('revenue', (row) => getPeriodKey('month', row.day)),
  revenueByWeek: groupBy('revenue', (row) => getPeriodKey('week', row.day)),
  categoryRevenueByDay: groupBy('category_revenue', (row) => row.day),
};

type GroupingName = keyof typeof GROUPINGS;

/** The groups of some rows of one table, as JSON. */
export type GroupsJson = [grouping: GroupingName, key: string, totals: ColumnTotalsJson][];

/** Aggregates of the event tables. They are computed during the one scan of each file, so no table is held in memory. */
export class TableTotals {
  readonly #tableChecks: TableChecks;
  readonly #groupings = new Map<string, Map<string, ColumnTotals>>();
  readonly #conversionErrors = createViolations();
  readonly #funnelStepErrors = createViolations();

  constructor(tableChecks: TableChecks, settings: EventSettings) {
    this.#tableChecks = tableChecks;
    for (const [name, { table, getKey }] of Object.entries(GROUPINGS)) {
      const groups = this.#groupings.getOrInsert(name, new Map());
      tableChecks.addRowListener(table, (row) => {
        const key = getKey(row, settings);
        if (key !== undefined) (groups.get(key) ?? groups.getOrInsert(key, createTotals(table))).addRow(row);
      });
    }
    tableChecks.addRowListener('categories', (row) => this.#checkConversion(row as Row<'categories'>));
    let previousStep: Row<'funnels'> | undefined;
    tableChecks.addRowListener('funnels', (row) => {
      this.#checkFunnelStep(row as Row<'funnels'>, previousStep);
      previousStep = row as Row<'funnels'>;
    });
  }

  /** The totals of each group, by key. */
  getGroups(name: GroupingName): ReadonlyMap<string, ColumnTotals> {
    this.#scan(GROUPINGS[name].table);
    return this.#groupings.get(name) as Map<string, ColumnTotals>;
  }

  /** The totals of one group, which are 0 if it has no rows. */
  getGroup(name: GroupingName, key: string): ColumnTotals {
    return this.getGroups(name).get(key) ?? NO_ROWS;
  }

  /** The totals of all groups together. */
  getTotal(name: GroupingName): ColumnTotals {
    const total = createTotals(GROUPINGS[name].table);
    for (const group of this.getGroups(name).values()) total.addTotals(group.toJSON());
    return total;
  }

  /** The groups of one table. */
  exportGroups(tableName: string): GroupsJson {
    const names = (Object.keys(GROUPINGS) as GroupingName[]).filter((name) => GROUPINGS[name].table === tableName);
    return names.flatMap((name) =>
      Array.from(this.getGroups(name), ([key, totals]): GroupsJson[number] => [name, key, totals.toJSON()]),
    );
  }

  /** Adds the groups of a partition that was scanned elsewhere. */
  addGroups(groups: GroupsJson): void {
    for (const [name, key, totals] of groups)
      this.#groupings.get(name)?.getOrInsert(key, createTotals(GROUPINGS[name].table)).addTotals(totals);
  }

  /** The rows of `categories.csv` whose conversion is not their purchases over their views. */
  getConversionErrors(): Violations {
    this.#scan('categories');
    return this.#conversionErrors;
  }

  /** The rows of `funnels.csv` that do not follow their previous step, or have more users than it. */
  getFunnelStepErrors(): Violations {
    this.#scan('funnels');
    return this.#funnelStepErrors;
  }

  #scan(tableName: string): void {
    this.#tableChecks.scan(getTable(EVENT_TABLES, tableName));
  }

  #checkConversion({ category_id, conversion, buy, pv }: Row<'categories'>): void {
    for (const error of listRatioErrors(`conversion of ${category_id}`, conversion, buy, pv))
      addViolation(this.#conversionErrors, error);
  }

  #checkFunnelStep({ funnel, breakdown, step_index: step, users }: Row<'funnels'>, previous?: Row<'funnels'>): void {
    const isNextStep =
      previous?.funnel === funnel && previous.breakdown === breakdown && previous.step_index === step - 1;
    if (step === 1 || (isNextStep && users <= previous.users)) return;
    const problem = isNextStep
      ? `has ${users} users, and the step before has ${previous.users}`
      : 'has no step before it';
    addViolation(this.#funnelStepErrors, `step ${step} of ${funnel}${breakdown && ` for ${breakdown}`} ${problem}`);
  }
}

function createTotals(tableName: string): ColumnTotals {
  return new ColumnTotals(getTable(EVENT_TABLES, tableName).columns);
}

function groupBy<Name extends string>(
  table: Name,
  getKey: (row: Row<Name>, settings: EventSettings) => string | undefined,
) {
  return { table, getKey: getKey as (row: TableRow, settings: EventSettings) => string | undefined };
}
