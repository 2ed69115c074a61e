const DEFAULT_NULL_VALUES = [
  ...['null', '\\N', 'NA', 'N/A', '#N/A', 'NaN', 'None', 'undefined', '(not set)'],
  '00000000-0000-0000-0000-000000000000',
];

export const trimCell = (cell = '') => cell.replace(/^[ \t]+|[ \t]+$/g, '');

/** Returns the trimmed text, or null if it is empty or one of `nullValues`. */
export function parseNullable(cell, { nullValues = DEFAULT_NULL_VALUES }) {
  const text = trimCell(cell);
  return ['', ...nullValues].some((value) => value.toLowerCase() === text.toLowerCase()) ? null : text;
}

/** Returns an id or category, or null. */
export function parseId(cell, settings) {
  const text = trimCell(cell)
    .replace(/^="(.*)"$/s, '$1')
    .replace(/^(\d+)\.0+$/, '$1');
  return parseNullable(text, settings);
}

/** Parses Unix seconds, milliseconds, microseconds or ISO 8601. `micros` is NaN if the time is unreadable. */
export function parseTime(cell, timezone) {
  const text = trimCell(cell);
  if (/^\d+$/.test(text)) {
    const microsPerUnit = { 13: 1000, 16: 1 }[text.length] ?? 1_000_000;
    return { micros: Number(text) * microsPerUnit, hasSeconds: true };
  }
  const match = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?<seconds>:\d\d(\.\d+)?)?(?<offset>Z|[+-]\d\d:\d\d)?$/.exec(text);
  if (!match) return { micros: Number.NaN, hasSeconds: true };
  const { seconds, offset } = match.groups;
  const time = offset ? Temporal.Instant.from(text) : Temporal.PlainDateTime.from(text).toZonedDateTime(timezone);
  return { micros: Number(time.epochNanoseconds / 1000n), hasSeconds: seconds !== undefined };
}
