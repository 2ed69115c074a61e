import { getQuantile } from '../random.ts';
import type { Population } from './population.ts';
import { DAY_SECONDS, DAYS, FIRST_SECOND, SECOND_OF_DAY } from './shape.ts';
import { EventTimestamps, RECORD_LENGTH, type TimeRange } from './timestamps.ts';

/** The approximate maximum number of records in memory. */
const MAX_RANGE_ROWS = 4_000_000;
const BATCH_ROWS = 16_384;

/** Generators of the same records in either order. A batch is valid until the next is requested. */
export const ROW_ORDERS = { user: generateByUser, time: generateByTime };

function* generateByUser(population: Population): Generator<Int32Array> {
  const timestamps = new EventTimestamps();
  for (const user of population.listUsersInTextOrder()) {
    for (let day = 0; day < DAYS.length; day++) {
      for (const range of splitDay(day, population.getRowCount(user, day))) {
        timestamps.addUser(population, user, range);
        if (timestamps.count >= BATCH_ROWS) yield* splitIntoBatches(timestamps.takeRecords());
      }
    }
  }
  yield* splitIntoBatches(timestamps.takeRecords());
}

function* generateByTime(population: Population): Generator<Int32Array> {
  const timestamps = new EventTimestamps();
  for (const range of population.rowsByDay.flatMap((rows, day) => splitDay(day, rows))) {
    for (let user = 1; user <= population.size; user++) timestamps.addUser(population, user, range);
    yield* splitIntoBatches(sortByTime(timestamps.takeRecords(), FIRST_SECOND + range.day * DAY_SECONDS));
  }
}

/** Splits a day into ranges of equal traffic, each with about `MAX_RANGE_ROWS` rows or fewer. */
function splitDay(day: number, rows: number): TimeRange[] {
  const count = Math.ceil(rows / MAX_RANGE_ROWS);
  const parts: TimeRange[] = [];
  for (let part = 1, from = 0; part <= count; part++) {
    const to = part < count ? getQuantile(SECOND_OF_DAY, part / count) | 0 : DAY_SECONDS;
    parts.push({ day, from, to });
    from = to;
  }
  return parts;
}

/** A counting sort over the seconds of one day. */
function sortByTime(records: Int32Array, midnight: number): Int32Array {
  const offsets = new Int32Array(DAY_SECONDS + 1);
  for (let offset = 0; offset < records.length; offset += RECORD_LENGTH)
    offsets[records[offset + 1] - midnight + 1] += RECORD_LENGTH;
  for (let second = 1; second < DAY_SECONDS; second++) offsets[second] += offsets[second - 1];
  const sorted = new Int32Array(records.length);
  for (let offset = 0; offset < records.length; offset += RECORD_LENGTH) {
    const second = records[offset + 1] - midnight;
    for (let field = 0; field < RECORD_LENGTH; field++) sorted[offsets[second]++] = records[offset + field];
  }
  return sorted;
}

function* splitIntoBatches(records: Int32Array): Generator<Int32Array> {
  const size = 2 * BATCH_ROWS * RECORD_LENGTH;
  for (let offset = 0; offset < records.length; offset += size) yield records.subarray(offset, offset + size);
}
