// The rarer spellings of a time, each rewritten as the Unix time or ISO 8601 text that time.ts reads.
import { UTCDateMini } from '@date-fns/utc/date/mini';
import { parse } from 'date-fns/parse';
import type { FieldMap } from '../fields.ts';

/** How to read dates such as 01/02/2024. Any other `timeFormat` is a pattern. */
export const DATE_ORDERS = ['auto', 'day-first', 'month-first'];

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
/** An exponent needs seven digits before it: a spreadsheet that shows six has lost the time of day. */
const NUMBER = /^\+?(?:\d+(?:\.\d*)?|\d\.\d{6,}e\+?\d\d?)$/i;
const WRITTEN =
  /^(\d{1,4})[-/. ](\d{1,2}|[a-z]{3,9})[-/. ](\d{1,4})(?:(?:T|,? +)(\d{1,2})((?::\d\d){0,2})([.,]\d+)?(?: ?([ap])m)?(.*))?$/i;

/** Whether a time starts with a date such as 01/02/2024, in which the day or the month may come first. */
export function isAmbiguousDate(time: string): boolean {
  return /^\d{1,2}[-/]\d{1,2}[-/]\d{4}\b/.test(time);
}

/** A row's time as one text, where a column of its own may hold the date. */
export function joinDateAndTime({ date, time = '' }: FieldMap<string>): string {
  return date === undefined ? time : `${date.replace(/[T ]00:00:00$/, '')} ${time}`;
}

/** A function that rewrites the times of a `timeFormat`. It returns the empty string for one that it cannot read. */
export function createTimeRewriter(timeFormat: string): (time: string) => string {
  if (!DATE_ORDERS.includes(timeFormat)) return createPatternRewriter(timeFormat);
  return (time) => (NUMBER.test(time) ? rewriteNumber(time) : rewriteDate(time, timeFormat));
}

function rewriteNumber(time: string): string {
  return /e/i.test(time) ? Number(time).toFixed(6) : time.replace(/^\+|\.$/g, '');
}

function rewriteDate(time: string, dateOrder: string): string {
  const parts = WRITTEN.exec(time.replace(/\s/g, ' '));
  if (!parts || (isAmbiguousDate(time) && dateOrder === 'auto')) return '';
  const [, first, middle, last, hour = '0', minutes = '', fraction = '', meridiem, zone = ''] = parts;
  const namedMonth = MONTHS.indexOf(middle.slice(0, 3).toLowerCase()) + 1;
  let [year, month, day] =
    first.length === 4 ? [first, namedMonth || middle, last] : [last, namedMonth || middle, first];
  if (first.length < 4 && !namedMonth && dateOrder === 'month-first') [month, day] = [day, String(month)];
  const hours = meridiem ? (Number(hour) % 12) + (meridiem.toLowerCase() === 'p' ? 12 : 0) : hour;
  const [mm, dd, hh] = [month, day, hours].map((part) => String(part).padStart(2, '0'));
  return `${year}-${mm}-${dd}T${hh}${minutes}${fraction.replace(',', '.')}${zone.toUpperCase()}`;
}

function createPatternRewriter(pattern: string): (time: string) => string {
  const tokens = pattern.replace(/'[^']*'/g, '');
  const zone = /[xXtT]/.test(tokens) ? 'Z' : '';
  const isoLength = /[stT]/.test(tokens) ? 23 : 16;
  // A date holds milliseconds only, so finer digits are taken from the text.
  const fractionDigits = /S{4,}/.test(tokens) ? /[.,]\d{3}(\d{1,3})\d*(?!.*[.,]\d)/ : undefined;
  // Two-digit years are those nearest to this, whatever the day of the run.
  const reference = new UTCDateMini(2020, 0);
  return (time) => {
    const date = parse(time, pattern, reference);
    if (Number.isNaN(date.getTime())) return '';
    return date.toISOString().slice(0, isoLength) + (fractionDigits?.exec(time)?.[1] ?? '') + zone;
  };
}
