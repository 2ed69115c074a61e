import {
  BATCH_ROWS,
  BUY,
  DailySums,
  type EventBatch,
  type Fold,
  formatDay,
  getMicroseconds,
  type Metric,
} from 'millrace';
import { isAscending } from './row-checks.ts';

const [SESSIONS, BOUNCES, CONVERTED, TOTAL_SECONDS] = [0, 1, 2, 3];

/** Sessions by the local day on which they start. */
export const dailySessions: Metric = {
  name: 'daily_sessions',
  columns: { day: 'day', sessions: 'count', bounces: 'count', converted: 'count', total_seconds: 'count' },
  key: ['day'],
  verifiers: ['spark'],
  checks: {
    sessions_possible: {
      findViolation({ sessions, bounces, converted, total_seconds }) {
        if (!isAscending(bounces, sessions) || !isAscending(converted, sessions))
          return `${sessions} sessions have ${bounces} bounces and ${converted} conversions`;
        return bounces === sessions && total_seconds !== 0 ? `bounces alone last ${total_seconds} seconds` : undefined;
      },
    },
  },
  createFold: ({ settings }) => new SessionFold(settings.sessionTimeoutSeconds * 1e6),
  *finish({ entries }) {
    for (const [[day], sums] of entries) yield [formatDay(Number(day)), ...sums];
  },
};

/** Times are in microseconds. */
class SessionFold implements Fold {
  readonly #timeout: number;
  readonly #days = new DailySums(4);
  /** The open session, which has no events at first. */
  readonly #session = { user: -1, day: 0, start: Number.NaN, end: Number.NaN, eventCount: 0, buyCount: 0 };
  /** For each session that starts in a batch, and then for the batch's end: its row, and the purchases before that row. */
  readonly #startRows = new Int32Array(BATCH_ROWS + 1);
  readonly #earlierBuys = new Int32Array(BATCH_ROWS + 1);

  constructor(timeout: number) {
    this.#timeout = timeout;
  }

  addEvents(events: EventBatch): void {
    const startCount = this.#findStarts(events);
    const session = this.#session;
    let row = 0;
    let buyCount = 0;
    for (let index = 0; index <= startCount; index++) {
      const endRow = this.#startRows[index];
      if (endRow > row) session.end = getMicroseconds(events, endRow - 1);
      session.eventCount += endRow - row;
      session.buyCount += this.#earlierBuys[index] - buyCount;
      if (index === startCount) break;
      row = endRow;
      buyCount = this.#earlierBuys[index];
      this.endUsers();
      session.user = events.user[row];
      session.day = events.day[row];
      session.start = getMicroseconds(events, row);
    }
  }

  /** Returns the number of sessions that start. The loop has no branch, since a session's end cannot be predicted. */
  #findStarts(events: EventBatch): number {
    const { user, behavior, size } = events;
    const startRows = this.#startRows;
    const earlierBuys = this.#earlierBuys;
    const timeout = this.#timeout;
    let { user: previousUser, end: previousTime } = this.#session;
    let startCount = 0;
    let buyCount = 0;
    for (let row = 0; row < size; row++) {
      const time = getMicroseconds(events, row);
      startRows[startCount] = row;
      earlierBuys[startCount] = buyCount;
      startCount += +(user[row] !== previousUser) | +(time - previousTime > timeout);
      buyCount += +(behavior[row] === BUY);
      previousUser = user[row];
      previousTime = time;
    }
    startRows[startCount] = size;
    earlierBuys[startCount] = buyCount;
    return startCount;
  }

  /** Ends the open session. */
  endUsers(): void {
    const session = this.#session;
    if (session.eventCount === 0) return;
    const { sums } = this.#days;
    const offset = this.#days.getOffset(session.day);
    sums[offset + SESSIONS]++;
    sums[offset + BOUNCES] += Number(session.eventCount === 1);
    sums[offset + CONVERTED] += Number(session.buyCount > 0);
    sums[offset + TOTAL_SECONDS] += Math.floor((session.end - session.start) / 1e6);
    session.user = -1;
    session.eventCount = 0;
    session.buyCount = 0;
  }

  listEntries(): ReturnType<Fold['listEntries']> {
    return this.#days.listEntries();
  }
}
