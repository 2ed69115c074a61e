import { parseId, parseTime, trimCell } from './cells.ts';
import { ONE } from './decimals.ts';
import { parseMoney } from './money.ts';

const MICROS_2000 = 946_684_800_000_000;

/**
 * Parses a record of text cells. The row's `status` is one of the rejections, or `valid`. `statusWithId` is the status
 * that it would have if it had an id.
 */
export function parseRecord(input, settings) {
  if (input.isMalformed) return { status: 'malformed' };
  const record = { ...input, lines: input.lines?.length > 0 ? input.lines : [{}] };
  const name = trimCell(record.name).toLowerCase();
  const behavior = getBehavior(name, settings);
  const money = ['buy', 'refund'].includes(behavior)
    ? parseMoney(record, behavior, settings)
    : { behavior, amount: null, lines: record.lines.map(() => ({ price: null, quantity: ONE })) };
  if (!money) return { status: 'malformed' };

  const time = parseTime(record.time, settings.timezone);
  const row = {
    ...Object.fromEntries(
      ['user', 'anonymous', 'eventId', 'order'].map((key) => [key, parseId(record[key], settings)]),
    ),
    name,
    ...money,
    ...time,
    ...(isValidTime(time.micros, settings) && getLocalTime(time.micros, settings.timezone)),
    lines: record.lines.map(({ item, category }, index) => ({
      item: parseId(item, settings),
      category: parseId(category, settings),
      ...money.lines[index],
    })),
    dimensions: Object.fromEntries(settings.dimensions.map((key) => [key, trimCell(record.dimensions[key]) || null])),
  };
  const statusWithId = getStatusWithId(row, settings);
  return { ...row, statusWithId, status: row.user === null && row.anonymous === null ? 'anonymous' : statusWithId };
}

function getBehavior(name, { behaviors, ignored }) {
  if (name === '' || ignored.includes(name)) return undefined;
  return Object.hasOwn(behaviors, name) ? behaviors[name] : behaviors['*'];
}

function getStatusWithId({ name, behavior, day }, { ignored, from, to }) {
  if (ignored.includes(name)) return 'ignored';
  if (behavior === undefined) return 'unknown_behavior';
  if (day === undefined) return 'bad_time';
  return (from && day < from) || (to && day > to) ? 'outside_window' : 'valid';
}

function isValidTime(micros, { from, timezone, startedAt }) {
  const fromMicros = from ? 1000 * Temporal.PlainDate.from(from).toZonedDateTime(timezone).epochMilliseconds : Infinity;
  return micros >= Math.min(MICROS_2000, fromMicros) && micros <= (startedAt + 86_400) * 1_000_000;
}

function getLocalTime(micros, timezone) {
  const local = new Temporal.ZonedDateTime(BigInt(micros) * 1000n, timezone);
  return { day: local.toPlainDate().toString(), hour: local.hour };
}
