import { getQuantile, randomFraction, randomInt32 } from '../random.ts';
import { DAYS, EVENTS_PER_USER } from './shape.ts';

/** The user who has `crawlerShare` of the rows. */
const CRAWLER = 1;

/** Users 1 to `size` and their row counts by day, which add up to exactly `rows`. It stores nothing for each user. */
export class Population {
  readonly size: number;
  readonly rowsByDay = DAYS.map(() => 0);
  readonly #key: number;
  readonly #crawlerDays?: number[];
  /** The last user's row counts, which are capped to meet the total. */
  readonly #lastDays: number[] = [];

  constructor(rows: number, seed: number, crawlerShare: number) {
    this.#key = randomInt32(seed, 0);
    if (crawlerShare > 0) this.#crawlerDays = distributeOverDays(Math.round(rows * crawlerShare));
    let user = 0;
    for (let remaining = rows; remaining > 0; ) {
      user++;
      for (let day = 0; day < DAYS.length; day++) {
        this.#lastDays[day] = Math.min(remaining, this.#getUncappedRowCount(user, day));
        this.rowsByDay[day] += this.#lastDays[day];
        remaining -= this.#lastDays[day];
      }
    }
    this.size = user;
  }

  getRowCount(user: number, day: number): number {
    return user === this.size ? this.#lastDays[day] : this.#getUncappedRowCount(user, day);
  }

  /** Returns the random key of one user's day. */
  getRandomKey(user: number, day: number): number {
    return randomInt32(randomInt32(this.#key, user), day + 1);
  }

  /** Yields the users sorted as text, as in the real log: 1, 10, 100, 11. */
  *listUsersInTextOrder(): Generator<number> {
    for (let user = 1, remaining = this.size; remaining > 0; remaining--) {
      yield user;
      if (user * 10 <= this.size) user *= 10;
      else {
        while (user % 10 === 9 || user === this.size) user = Math.floor(user / 10);
        user++;
      }
    }
  }

  #getUncappedRowCount(user: number, day: number): number {
    if (user === CRAWLER && this.#crawlerDays) return this.#crawlerDays[day];
    const key = this.getRandomKey(user, day);
    const { rows, users } = DAYS[day];
    if (randomFraction(key, -1) >= users) return 0;
    const eventCount = getQuantile(EVENTS_PER_USER, randomFraction(randomInt32(this.#key, user), 0));
    return Math.max(1, Math.round(((eventCount * rows) / users) * (0.5 + randomFraction(key, -2))));
  }
}

function distributeOverDays(rows: number): number[] {
  const days = DAYS.map((day) => Math.floor(rows * day.rows));
  days[0] += rows - days.reduce((sum, next) => sum + next);
  return days;
}
