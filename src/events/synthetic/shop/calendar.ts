import { createHistogramDistribution, getQuantile, randomFraction } from '../random.ts';
import { SHOP_TIMEZONE } from './config.ts';

export interface ShopDay {
  /** The local date, as `YYYY-MM-DD`. */
  date: string;
  /** The bounds of the local day in Unix milliseconds, with an exclusive end. */
  startMs: number;
  endMs: number;
  /** The number of data rows in the day's file. */
  rowCount: number;
}

/** A constant, so that the output does not depend on the clock. It ends both a week and a month. */
const LAST_DATE = '2026-05-31';

/** Relative traffic from Monday to Sunday, and from January to December. */
const WEEKDAY_WEIGHTS = [1.08, 1.03, 1, 0.97, 0.88, 0.84, 1.2];
const MONTH_WEIGHTS = [0.97, 0.92, 0.96, 0.99, 1.02, 0.97, 0.91, 0.9, 0.99, 1.05, 1.22, 1.25];

/** Traffic grows linearly, by this share of the first day's in each year. */
const ANNUAL_GROWTH = 0.7;
const CAMPAIGN_PROBABILITY = 0.035;

// biome-ignore format: one weight for each hour
const DAY_FRACTION = createHistogramDistribution([
  18, 9, 5, 4, 4, 7, 16, 29, 39, 47, 52, 55, 60, 57, 53, 52, 55, 60, 67, 77, 86, 82, 61, 35,
], 1 / 24);

/** Returns `dayCount` consecutive days whose row counts are at least 1 and add up to `rowCount`. */
export function createCalendar(rowCount: number, dayCount: number, key: number): ShopDay[] {
  const firstDate = Temporal.PlainDate.from(LAST_DATE).subtract({ days: dayCount - 1 });
  const dates = Array.from({ length: dayCount + 1 }, (_, days) => firstDate.add({ days }));
  const midnights = dates.map((date) => date.toZonedDateTime(SHOP_TIMEZONE).epochMilliseconds);
  const cumulativeWeights = [0];
  for (let index = 0; index < dayCount; index++) {
    cumulativeWeights.push(cumulativeWeights[index] + getTrafficWeight(dates[index], index, key));
  }
  const rowOffsets = cumulativeWeights.map(
    (weight, index) => index + Math.round((weight / cumulativeWeights[dayCount]) * (rowCount - dayCount)),
  );
  return dates.slice(0, dayCount).map((date, index) => ({
    date: date.toString(),
    startMs: midnights[index],
    endMs: midnights[index + 1],
    rowCount: rowOffsets[index + 1] - rowOffsets[index],
  }));
}

/** Returns the Unix milliseconds before which `trafficShare`, in [0, 1), of the day's visits start. */
export function getVisitTime({ startMs, endMs }: ShopDay, trafficShare: number): number {
  return startMs + Math.floor(getQuantile(DAY_FRACTION, trafficShare) * (endMs - startMs));
}

function getTrafficWeight(date: Temporal.PlainDate, dayIndex: number, key: number): number {
  const monthPosition = date.month + 10.5 + date.day / date.daysInMonth;
  const [before, after] = [0, 1].map((step) => MONTH_WEIGHTS[(Math.floor(monthPosition) + step) % 12]);
  const season = before + (after - before) * (monthPosition % 1);
  const growth = 1 + (ANNUAL_GROWTH * dayIndex) / 365;
  const noise = 0.95 + 0.1 * randomFraction(key, 2 * dayIndex);
  const campaign = randomFraction(key, 2 * dayIndex + 1) < CAMPAIGN_PROBABILITY ? 1.3 : 1;
  return WEEKDAY_WEIGHTS[date.dayOfWeek - 1] * season * growth * noise * campaign;
}
