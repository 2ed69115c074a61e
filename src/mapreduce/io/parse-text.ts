// Strict conversions of text. `subject` starts the error message, as in "The column price".
import { InputError } from '../../support/errors.ts';

const ISO_DATE = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?)?$/;
const DATE_LENGTH = 10;

/** As `Number`, but text that is not a number is an error instead of 0 or NaN. */
export function parseNumber(text: string, subject: string): number {
  const number = Number(text);
  if (Number.isNaN(number) || (number === 0 && text.trim() === '')) {
    throw new InputError(`${subject} takes a number, not ${JSON.stringify(text)}.`);
  }
  if (Math.abs(number) > Number.MAX_SAFE_INTEGER && /^\s*[+-]?\d+\s*$/.test(text)) {
    throw new InputError(`${subject} holds ${text}, which a number cannot hold exactly. Read it as text.`);
  }
  return number;
}

/** Parses `true`, `false`, `1` or `0`. */
export function parseBoolean(text: string, subject: string): boolean {
  if (/^(true|1)$/i.test(text)) return true;
  if (/^(false|0)$/i.test(text)) return false;
  throw new InputError(`${subject} takes true or false, not ${JSON.stringify(text)}.`);
}

/** Parses an ISO 8601 date, or date and time. Without an offset it is in UTC, so that every machine reads the same. */
export function parseDate(text: string, subject: string): Date {
  if (ISO_DATE.test(text)) {
    const date = new Date(toEcmaScriptFormat(text));
    const day = Number(text.slice(8, DATE_LENGTH));
    // `Date` would read February 30 as a day in March.
    const isRealDay = day <= 28 || new Date(text.slice(0, DATE_LENGTH)).getUTCDate() === day;
    if (isRealDay && !Number.isNaN(date.getTime())) return date;
  }
  throw new InputError(`${subject} takes an ISO 8601 date, such as 2026-05-31T14:30:00Z, not ${JSON.stringify(text)}.`);
}

function toEcmaScriptFormat(text: string): string {
  if (text.length === DATE_LENGTH || (text[DATE_LENGTH] === 'T' && text.endsWith('Z'))) return text;
  const [, time, hours = '+00', minutes = '00'] = /^.{11}([\d:.]+)(?:([+-]\d\d):?(\d\d)?)?/.exec(
    text,
  ) as RegExpExecArray;
  return `${text.slice(0, DATE_LENGTH)}T${time}${hours}:${minutes}`;
}
