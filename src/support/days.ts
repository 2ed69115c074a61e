const DAY_MS = 86_400_000;

// A table repeats each of its days in many rows, so both conversions are cached.
const formattedDays = new Map<number, string>();
const lastParsed = { day: '', dayNumber: Number.NaN };

/** The days from 1970-01-01 to a calendar day written as YYYY-MM-DD. */
export function parseDay(day: string): number {
  if (day !== lastParsed.day) Object.assign(lastParsed, { day, dayNumber: Date.parse(day) / DAY_MS });
  return lastParsed.dayNumber;
}

/** The inverse of `parseDay`. */
export function formatDay(dayNumber: number): string {
  return (
    formattedDays.get(dayNumber) ??
    formattedDays.getOrInsert(dayNumber, new Date(dayNumber * DAY_MS).toISOString().slice(0, 10))
  );
}

/** Every calendar day from `first` to `last`, inclusive. */
export function listDays(first: string, last: string): string[] {
  const start = parseDay(first);
  return Array.from({ length: parseDay(last) - start + 1 }, (_, offset) => formatDay(start + offset));
}
