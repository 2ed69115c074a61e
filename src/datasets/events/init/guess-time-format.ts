import { LocalClock } from '../../../events/clock.ts';
import { TimeReader } from '../../../events/parse/time.ts';
import { selectEvenly } from './sample.ts';

const MAX_VALUES = 300;
/** A number that would be a time before 1990 is more likely an id. */
const MIN_SECONDS = Date.UTC(1990, 0) / 1000;
const MAX_FUTURE_SECONDS = 366 * 86_400;

// biome-ignore format: a list of patterns
const DATE_PATTERNS = [
  'yyyyMMdd', 'yyyy-MM-dd', 'MM/dd/yy', 'dd/MM/yy', 'MM-dd-yy', 'dd-MM-yy', 'dd.MM.yy', 'dd/MMM/yyyy', 'dd-MMM-yy',
  'MMM d, yyyy', 'MMM d yyyy', 'MMMM d, yyyy', 'EEE, d MMM yyyy', 'EEE MMM d yyyy', 'yyyy年M月d日',
];
// biome-ignore format: a list of patterns
const TIME_PATTERNS = [
  '', ' HH:mm:ss', ' HH:mm', ' HH:mm:ss.SSS', ' h:mm:ss a', ' h:mm a', ', h:mm:ss a', ', h:mm a', ' HH:mm:ss xx',
  ':HH:mm:ss xx', " HH:mm:ss xx 'UTC'", " HH:mm:ss 'GMT'", 'HHmmss', 'HHmm', 'HH', ' HHmmss', "'T'HHmmss", "'T'HHmmssX",
];

const utcClock = new LocalClock('UTC');
const readers = new Map<string, TimeReader>();

/** The values of `timeFormat` that read these times best: none, one, or two if the day or the month may come first. */
export function guessTimeFormats(allTimes: readonly string[]): string[] {
  const times = selectEvenly(allTimes, MAX_VALUES);
  const firstTimes = times.slice(0, 3).filter((time) => /^\D*(?:\d\D*){6,30}$/.test(time));
  const findBest = (formats: string[]): string[] => {
    const counts = formats.map((format) =>
      firstTimes.some((time) => isPlausible(time, format))
        ? times.filter((time) => isPlausible(time, format)).length
        : 0,
    );
    const bestCount = Math.max(...counts, 0.9 * times.length, 1);
    return formats.filter((_, index) => counts[index] === bestCount);
  };
  const orders = findBest(['auto', 'day-first', 'month-first']);
  if (orders.length > 0) return orders.includes('auto') ? ['auto'] : orders;
  const patterns = findBest(DATE_PATTERNS.flatMap((date) => TIME_PATTERNS.map((time) => date + time)));
  // Patterns with the same order of day and month read the same times, such as May as MMM or MMMM.
  return [...Map.groupBy(patterns, (pattern) => pattern.startsWith('dd')).values()].map(([first]) => first);
}

/** A time in Unix seconds, as if it were in UTC where it has no offset. It is 0 if it is unreadable. */
export function readTime(time: string, timeFormat: string): number {
  return readers.getOrInsertComputed(timeFormat, () => new TimeReader(utcClock, timeFormat)).readText(time);
}

function isPlausible(time: string, timeFormat: string): boolean {
  // A pattern's numbers may be shorter than it, which leaves one without separators too lenient.
  if (/^[yMdHms]+$/.test(timeFormat) && time.length !== timeFormat.length) return false;
  const seconds = readTime(time, timeFormat);
  return seconds >= MIN_SECONDS && seconds <= Date.now() / 1000 + MAX_FUTURE_SECONDS;
}
