const ZERO = 0x30;
/** The two accepted forms. A `0` stands for any digit. */
const [WITH_SECONDS, WITH_MILLISECONDS] = ['0000-00-00T00:00:00Z', '0000-00-00T00:00:00.000Z'].map((form) =>
  Buffer.from(form),
);
const MIN_DAYS_IN_MONTH = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/** Parses a UTC time as `toISOString` writes it, with or without milliseconds. Returns NaN for any other range, and on February 29. */
export function parseIsoTime(bytes: Uint8Array, start: number, end: number): number {
  const form = end - start === WITH_SECONDS.length ? WITH_SECONDS : WITH_MILLISECONDS;
  if (end - start !== form.length) return Number.NaN;
  for (let i = 0; i < form.length; i++) {
    if (form[i] === ZERO ? (bytes[start + i] ^ ZERO) > 9 : bytes[start + i] !== form[i]) return Number.NaN;
  }
  const year = readTwoDigits(bytes, start) * 100 + readTwoDigits(bytes, start + 2);
  const month = readTwoDigits(bytes, start + 5);
  const day = readTwoDigits(bytes, start + 8);
  const hour = readTwoDigits(bytes, start + 11);
  const minute = readTwoDigits(bytes, start + 14);
  const second = readTwoDigits(bytes, start + 17);
  const millisecond = form === WITH_SECONDS ? 0 : readTwoDigits(bytes, start + 20) * 10 + bytes[start + 22] - ZERO;
  // `Date.UTC` reads a year below 100 as one in the 20th century.
  const isValid = year >= 100 && day >= 1 && day <= MIN_DAYS_IN_MONTH[month] && hour < 24 && minute < 60 && second < 60;
  return isValid ? Date.UTC(year, month - 1, day, hour, minute, second, millisecond) : Number.NaN;
}

function readTwoDigits(bytes: Uint8Array, position: number): number {
  return (bytes[position] - ZERO) * 10 + bytes[position + 1] - ZERO;
}
