import { formatCents, parseCents } from '../../../report/format.ts';
import { formatDay, parseDay } from '../../../support/days.ts';
import { formatCount, formatShare } from '../../../support/format.ts';
import { formatPeriod, type Grain, getPeriod } from './calendar.ts';
import type { ReportSource } from './source.ts';
import type { DayRange } from './whole-days.ts';

/** A grid has the cohorts of the last this many whole periods, and as many columns. */
const MAX_PERIODS = 12;

/** An input with fewer days has too few cohorts of that grain. */
const MIN_DAY_COUNTS = { week: 21, month: 180 };

/** A cohort's first day, and by offset its active users and their revenue in cents. */
type Cohorts = Map<number, { users: number; cents: number }[]>;

/** Retention and cumulative revenue per user of the newest cohorts. `days` ends with the last whole day. */
export function createCohortViews(source: ReportSource, days: DayRange) {
  const dayCount = days.last - days.first + 1;
  const grains = (['week', 'month'] as const).filter(
    (grain) => source.hasTable('cohorts') && dayCount >= MIN_DAY_COUNTS[grain],
  );
  const grids = readCohorts(source, grains.length > 0 ? grains : ['day'], days.last);
  return Array.from(grids, ([grain, cohorts]) => createCohortView(grain, cohorts, days.last))
    .filter(({ retention }) => retention !== undefined)
    .sort((a, b) => b.grain.localeCompare(a.grain));
}

/** The tables grow with the square of the input's days, so only the cohorts of the grids are kept. */
function readCohorts(source: ReportSource, grains: Grain[], lastDay: number): Map<Grain, Cohorts> {
  const grids = new Map<Grain, Cohorts>();
  const firstStarts = Object.fromEntries(
    grains.map((grain) => [grain, formatDay(getPeriod(grain, lastDay + 1, -MAX_PERIODS).first)]),
  );
  const addCell = (grain: Grain, start: string, offset: number, users: number, cents = 0) => {
    if (!(grain in firstStarts) || start < firstStarts[grain]) return;
    grids.getOrInsert(grain, new Map()).getOrInsert(parseDay(start), [])[offset] = { users, cents };
  };
  if (grains.includes('day')) {
    for (const row of source.streamRows('retention')) addCell('day', row.cohort_day, row.day_offset, row.users);
  } else {
    for (const { period, cohort_start, period_offset, users, revenue } of source.streamRows('cohorts')) {
      addCell(period as Grain, String(cohort_start), Number(period_offset), Number(users), parseCents(revenue));
    }
  }
  return grids;
}

function createCohortView(grain: Grain, cohorts: Cohorts, lastDay: number) {
  const rows = Array.from(cohorts, ([start, cells]) => {
    // A period that has not ended has no cell.
    const offsets = [...Array(MAX_PERIODS).keys()].filter((offset) => getPeriod(grain, start, offset).last <= lastDay);
    const size = cells[0].users;
    let cumulativeCents = 0;
    const revenue = offsets.map((offset) => {
      cumulativeCents += cells[offset]?.cents ?? 0;
      return { value: cumulativeCents / size, text: formatCents(cumulativeCents / size) };
    });
    const retention = offsets.slice(1).map((offset) => {
      const users = cells[offset]?.users ?? 0;
      return { value: users / size, text: formatShare(users, size) };
    });
    return { name: formatPeriod(grain, start), size: formatCount(size), retention, revenue };
  });
  const createGrid = (measure: 'retention' | 'revenue', firstOffset: number) => {
    const gridRows = rows
      .map((row) => ({ name: row.name, size: row.size, cells: row[measure] }))
      .filter(({ cells }) => cells.length > 0);
    if (gridRows.length === 0) return undefined;
    const maxValue = Math.max(...gridRows.flatMap(({ cells }) => cells.map(({ value }) => value)));
    return { offsets: gridRows[0].cells.map((_, index) => firstOffset + index), rows: gridRows, maxValue };
  };
  const revenue = createGrid('revenue', 0);
  return { grain, retention: createGrid('retention', 1), revenue: revenue?.maxValue ? revenue : undefined };
}
