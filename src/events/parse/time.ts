import { WITHOUT_SECONDS } from '../batch.ts';
import { DAY, HOUR, type LocalClock } from '../clock.ts';
import { createTimeRewriter, DATE_ORDERS, joinDateAndTime } from './time-spelling.ts';

/** The seconds of a time that cannot be read, or does not fit 32 bits. */
export const UNREADABLE = 0;

/** A longer number is in milliseconds or finer: as seconds it would be past the year 5000. */
const MAX_SECONDS_DIGITS = 11;
/** Too large for any part of a time. Unlike NaN, it keeps the arithmetic in integers. */
const NOT_DIGITS = 10_000;
const ZERO = 0x30;
const COLON = 0x3a;
const POINT = 0x2e;

/** Reads a row's time as Unix seconds and a fraction. */
export class TimeReader {
  /** Of the last time that was read, as in `EventColumns.fraction`. */
  fraction = 0;
  /** Whether times must go through `readText`. */
  readonly hasPattern: boolean;
  readonly #clock: LocalClock;
  readonly #rewrite: (time: string) => string;
  readonly #joined = new Uint8Array(64);
  #lastDate = 0;
  #lastMidnight = Number.NaN;

  constructor(clock: LocalClock, timeFormat: string) {
    this.hasPattern = !DATE_ORDERS.includes(timeFormat);
    this.#clock = clock;
    this.#rewrite = createTimeRewriter(timeFormat);
  }

  /** Reads a Unix time in seconds or finer units, or ISO 8601. */
  readBytes(bytes: Uint8Array, start: number, end: number): number {
    const isDate = end - start >= 10 && bytes[start + 4] === 0x2d && bytes[start + 7] === 0x2d;
    const seconds = isDate ? this.#readIso(bytes, start, end) : this.#readUnixTime(bytes, start, end);
    return seconds > 0 && seconds < 2 ** 32 ? seconds : UNREADABLE;
  }

  /** Reads those and every other spelling of the `timeFormat`. */
  readText(time: string): number {
    const readAll = (text: string): number => {
      const bytes = Buffer.from(text);
      return this.readBytes(bytes, 0, bytes.length);
    };
    return (this.hasPattern ? UNREADABLE : readAll(time)) || readAll(this.#rewrite(time));
  }

  /** `readText` for the bytes of a cell. */
  readCell(bytes: Buffer, start: number, end: number): number {
    return (
      (this.hasPattern ? UNREADABLE : this.readBytes(bytes, start, end)) ||
      this.readText(bytes.toString('utf8', start, end))
    );
  }

  /** The same for a date and a time of day in two cells. */
  readDateAndTime(bytes: Buffer, dateStart: number, dateEnd: number, timeStart: number, timeEnd: number): number {
    const joined = this.#joined;
    if (!this.hasPattern && dateEnd - dateStart + timeEnd - timeStart < joined.length) {
      let length = 0;
      for (let offset = dateStart; offset < dateEnd; offset++) joined[length++] = bytes[offset];
      joined[length++] = 0x20;
      for (let offset = timeStart; offset < timeEnd; offset++) joined[length++] = bytes[offset];
      const seconds = this.readBytes(joined, 0, length);
      if (seconds !== UNREADABLE) return seconds;
    }
    const [date, time] = [bytes.toString('utf8', dateStart, dateEnd), bytes.toString('utf8', timeStart, timeEnd)];
    return this.readText(joinDateAndTime({ date, time }));
  }

  /** Whether `readBytes` alone reads this time. */
  isPlainTime(time: string): boolean {
    return !this.hasPattern && this.readBytes(Buffer.from(time), 0, Buffer.byteLength(time)) !== UNREADABLE;
  }

  /** Finer units are told by the number of digits, and are cut as digits because nanoseconds pass 2^53. */
  #readUnixTime(bytes: Uint8Array, start: number, end: number): number {
    let integerEnd = start;
    while (integerEnd < end && isDigit(bytes[integerEnd])) integerEnd++;
    if (integerEnd - start > 19) return Number.NaN;
    let secondsEnd = integerEnd;
    while (secondsEnd - start > MAX_SECONDS_DIGITS) secondsEnd -= 3;
    let seconds = 0;
    for (let offset = start; offset < secondsEnd; offset++) seconds = seconds * 10 + (bytes[offset] - ZERO);
    const hasPoint = integerEnd + 1 < end && bytes[integerEnd] === POINT;
    return this.#readFraction(bytes, secondsEnd, end, hasPoint ? integerEnd : -1) === end ? seconds : Number.NaN;
  }

  /** YYYY-MM-DD, then as much as is there of the hour, minute, second, fraction and offset. */
  #readIso(bytes: Uint8Array, start: number, end: number): number {
    const year = readTwoDigits(bytes, start) * 100 + readTwoDigits(bytes, start + 2);
    let wallTime = this.#getMidnight(year, readTwoDigits(bytes, start + 5), readTwoDigits(bytes, start + 8));
    let offset = start + 10;
    this.fraction = WITHOUT_SECONDS;
    if (offset + 3 <= end && (bytes[offset] === 0x54 || bytes[offset] === 0x20)) {
      const hasMinute = offset + 6 <= end && bytes[offset + 3] === COLON;
      const hasSecond = hasMinute && offset + 9 <= end && bytes[offset + 6] === COLON;
      const hour = readTwoDigits(bytes, offset + 1);
      const minute = hasMinute ? readTwoDigits(bytes, offset + 4) : 0;
      const second = hasSecond ? readTwoDigits(bytes, offset + 7) : 0;
      if (hour >= 24 || minute >= 60 || second >= 60) return Number.NaN;
      wallTime += hour * HOUR + minute * 60 + second;
      offset += hasSecond ? 9 : hasMinute ? 6 : 3;
      if (hasSecond) this.fraction = 0;
      if (hasSecond && offset < end && bytes[offset] === POINT) offset = this.#readFraction(bytes, offset, end, offset);
    }
    if (offset === end - 1 && bytes[offset] === 0x5a) return wallTime;
    if (offset < end) return wallTime - readZoneOffset(bytes, offset, end);
    return wallTime > 2 * DAY && wallTime < 2 ** 32 - 2 * DAY ? this.#clock.toInstant(wallTime) : Number.NaN;
  }

  /** Sets `fraction` from the digits at `start`, passing over the point at `pointOffset`. Returns where they end. */
  #readFraction(bytes: Uint8Array, start: number, end: number, pointOffset: number): number {
    let microseconds = 0;
    let digitCount = 0;
    let offset = start;
    for (; offset < end; offset++) {
      if (offset === pointOffset) continue;
      if (!isDigit(bytes[offset])) break;
      if (digitCount++ < 6) microseconds = microseconds * 10 + (bytes[offset] - ZERO);
    }
    for (; digitCount < 6; digitCount++) microseconds *= 10;
    this.fraction = microseconds;
    return offset;
  }

  #getMidnight(year: number, month: number, day: number): number {
    if (month > 12 || day > 31) return Number.NaN;
    const date = year * 512 + month * 32 + day;
    if (date !== this.#lastDate) {
      const milliseconds = Date.UTC(year, month - 1, day);
      const exists =
        year >= 1970 && year < NOT_DIGITS && month >= 1 && day >= 1 && milliseconds < Date.UTC(year, month, 1);
      this.#lastDate = date;
      this.#lastMidnight = exists ? milliseconds / 1000 : Number.NaN;
    }
    return this.#lastMidnight;
  }
}

/** Z, UTC, GMT, +hh, +hhmm or +hh:mm, after an optional space. */
function readZoneOffset(bytes: Uint8Array, from: number, end: number): number {
  const start = bytes[from] === 0x20 ? from + 1 : from;
  const length = end - start;
  const sign = bytes[start];
  if (length === 1 && sign === 0x5a) return 0;
  if (sign !== 0x2b && sign !== 0x2d) {
    const name = length === 3 ? (sign << 16) | (bytes[start + 1] << 8) | bytes[start + 2] : 0;
    return name === 0x555443 || name === 0x474d54 ? 0 : Number.NaN;
  }
  if (length !== 3 && length !== 5 && !(length === 6 && bytes[start + 3] === COLON)) return Number.NaN;
  const hours = readTwoDigits(bytes, start + 1);
  const minutes = length > 3 ? readTwoDigits(bytes, end - 2) : 0;
  if (hours >= 24 || minutes >= 60) return Number.NaN;
  const seconds = hours * HOUR + minutes * 60;
  return sign === 0x2b ? seconds : -seconds;
}

function readTwoDigits(bytes: Uint8Array, offset: number): number {
  const tens = bytes[offset] ^ ZERO;
  const ones = bytes[offset + 1] ^ ZERO;
  return tens < 10 && ones < 10 ? tens * 10 + ones : NOT_DIGITS;
}

function isDigit(byte: number): boolean {
  return (byte ^ ZERO) < 10;
}
