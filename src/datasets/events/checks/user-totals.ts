import { statSync } from 'node:fs';
import { type Accounting, BEHAVIORS, BUY } from '../../../events/model.ts';
import { RepeatFinder } from '../../../pipeline/tables/repeated-hashes.ts';
import { sumBy } from '../../../support/sum.ts';
import { ACTIVE_DAYS, EMPTY, F_SCORE, FIRST_TS, LAST_TS, R_SCORE, UserCursor } from './user-cursor.ts';

const TYPICAL_ROW_BYTES = 50;
const MAX_SEGMENTS = 16;
const MAX_EXAMPLE_IDS = 5;

export interface SegmentTotals {
  segment: string;
  users: number;
  events: number;
  buys: number;
}

/** The aggregates of `users.csv` that the checks read. */
export interface UserTotals {
  users: number;
  /** By behaviour: its events, and the users who have any. */
  events: number[];
  reach: number[];
  activeDays: number;
  /** The Unix seconds of the newest event, or `EMPTY`. */
  newestTime: number;
  segments: SegmentTotals[];
  /** The number of rows whose cells are inconsistent, and the first few of their ids. */
  impossible: { rows: number; ids: string[] };
  /** The first few ids that have more than one row. */
  repeated: string[];
}

/** Aggregates `users.csv` in one pass and in constant memory. `uncountedEvents` is from `countUncountedEvents`. */
export function computeUserTotals(file: string, scratch: string, uncountedEvents = 0): UserTotals {
  using finder = new RepeatFinder(scratch, statSync(file).size / TYPICAL_ROW_BYTES);
  using row = new UserCursor(file);
  const totals = aggregateRows(row, finder, uncountedEvents);
  return { ...totals, repeated: confirmRepeats(file, new Set(finder.repeats())) };
}

/** The number of a run's events that `users.csv` has no column for. */
export function countUncountedEvents({ behaviors: { refund, other } }: Required<Accounting>): number {
  return refund.kept + other.kept;
}

/** The totals of a table from those of its partitions, of which no two have the same id. */
export function mergeUserTotals(parts: readonly UserTotals[]): UserTotals {
  const sumByBehavior = (name: 'events' | 'reach') =>
    BEHAVIORS.map((_, behavior) => sumBy(parts, (part) => part[name][behavior]));
  const listIds = (getIds: (part: UserTotals) => string[]) => parts.flatMap(getIds).slice(0, MAX_EXAMPLE_IDS);
  const segments = Map.groupBy(
    parts.flatMap((part) => part.segments),
    ({ segment }) => segment,
  );
  return {
    users: sumBy(parts, ({ users }) => users),
    events: sumByBehavior('events'),
    reach: sumByBehavior('reach'),
    activeDays: sumBy(parts, ({ activeDays }) => activeDays),
    newestTime: Math.max(EMPTY, ...parts.map(({ newestTime }) => newestTime)),
    segments: Array.from(segments, ([segment, rows]) => {
      const [users, events, buys] = (['users', 'events', 'buys'] as const).map((name) =>
        sumBy(rows, (row) => row[name]),
      );
      return { segment, users, events, buys };
    }),
    impossible: {
      rows: sumBy(parts, ({ impossible }) => impossible.rows),
      ids: listIds((part) => part.impossible.ids),
    },
    repeated: listIds((part) => part.repeated),
  };
}

function aggregateRows(row: UserCursor, finder: RepeatFinder, uncountedEvents: number): Omit<UserTotals, 'repeated'> {
  const events = new Float64Array(4);
  const reach = new Float64Array(4);
  const impossible = { rows: 0, ids: [] as string[] };
  const segments = new Map<number, SegmentTotals>();
  const { numbers } = row;
  let activeDays = 0;
  let newestTime = EMPTY;

  while (row.advance()) {
    finder.add(row.high, row.low);
    let all = 0;
    for (let behavior = 0; behavior < 4; behavior++) {
      const count = numbers[behavior];
      all += count;
      events[behavior] += count;
      reach[behavior] += Math.sign(count);
    }
    activeDays += numbers[ACTIVE_DAYS];
    if (numbers[LAST_TS] > newestTime) newestTime = numbers[LAST_TS];
    if (!isPossible(numbers, all + uncountedEvents) && impossible.rows++ < MAX_EXAMPLE_IDS) impossible.ids.push(row.id);

    let segment = segments.get(row.segmentHash);
    if (!segment) {
      if (segments.size === MAX_SEGMENTS) throw new Error(`users.csv names more than ${MAX_SEGMENTS} segments`);
      segment = { segment: row.segment, users: 0, events: 0, buys: 0 };
      segments.set(row.segmentHash, segment);
    }
    segment.users++;
    segment.events += all;
    segment.buys += numbers[BUY];
  }
  const users = row.line - 1;
  return {
    users,
    events: [...events],
    reach: [...reach],
    activeDays,
    newestTime,
    segments: [...segments.values()],
    impossible,
  };
}

function isPossible(numbers: Float64Array, maxEvents: number): boolean {
  const recency = numbers[R_SCORE];
  const frequency = numbers[F_SCORE];
  const scoresFit =
    numbers[BUY] > 0
      ? recency >= 1 && recency <= 5 && frequency >= 1 && frequency <= 5
      : recency === EMPTY && frequency === EMPTY;
  const days = numbers[ACTIVE_DAYS];
  return scoresFit && days >= 1 && days <= maxEvents && numbers[FIRST_TS] >= 0 && numbers[FIRST_TS] <= numbers[LAST_TS];
}

/** Different ids may have equal hashes, so a second pass compares the ids themselves. */
function confirmRepeats(file: string, candidates: Set<string>): string[] {
  if (candidates.size === 0) return [];
  const seen = new Set<string>();
  const repeated = new Set<string>();
  using row = new UserCursor(file);
  while (repeated.size < MAX_EXAMPLE_IDS && row.advance()) {
    if (candidates.has(`${row.high}:${row.low}`)) (seen.has(row.id) ? repeated : seen).add(row.id);
  }
  return [...repeated];
}
