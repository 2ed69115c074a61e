import { quoteExcerpt } from '../../../events/layout/choose-source.ts';
import { isColumnName } from '../../../events/layout/delimited-table.ts';
import { listTimeColumns } from './guess-columns.ts';
import { type ColumnProfile, hasMostly } from './profile.ts';

const DATE_PARTS = ['year', 'month', 'day', 'hour', 'minute', 'second'];

/** A transform to start from: the name and values of a template in `templates/init`, and what the user must check. */
export interface StarterTransform {
  template: string;
  values: object;
  decision: string;
}

/** The transform for records that columns cannot describe, if these are such records. */
export function chooseStarterTransform(profiles: readonly ColumnProfile[]): StarterTransform | undefined {
  const lineColumn = profiles.length === 1 && hasMostly(profiles[0], /\S +\S/) ? profiles[0] : undefined;
  if (lineColumn) return splitAtSpaces(lineColumn);
  const times = listTimeColumns(profiles);
  // A session's own start time is not the time of its events.
  const nestedTime = times.find(({ isRepeated, path }) => isRepeated && path.length > 1);
  const hasEventList =
    nestedTime && (/event|hit|action/i.test(nestedTime.path[0]) || times.every(({ isRepeated }) => isRepeated));
  if (hasEventList) return unnestArray(nestedTime);
  return times.length > 0 ? undefined : (joinDateParts(profiles) ?? computeTime());
}

function splitAtSpaces({ name, values: [firstLine] }: ColumnProfile): StarterTransform {
  const cells = firstLine.split(/\s+/);
  const header = cells.every(isColumnName) ? firstLine : undefined;
  const names = header ? cells : cells.map((_, index) => `column${index + 1}`);
  const decision = 'The columns are separated by spaces, so the transform splits each line.';
  return { template: 'split', values: { column: name, names, header }, decision };
}

function unnestArray({ path, arrayDepth = 1 }: ColumnProfile): StarterTransform {
  const decision = `Each record holds several events, so the transform makes a row of each element of ${quoteExcerpt(path[0])}.`;
  return { template: 'unnest', values: { column: path[0], innerKeys: path.slice(1, arrayDepth) }, decision };
}

function joinDateParts(profiles: readonly ColumnProfile[]): StarterTransform | undefined {
  const parts = DATE_PARTS.map((part) => profiles.find(({ words, path }) => words === part && path.length === 1)?.name);
  const [year, month, day] = parts;
  if (!month || !day) return undefined;
  const decision = year
    ? 'The time is in several columns, so the transform joins them.'
    : 'The input has a month and a day, but no year. Set YEAR in the transform.';
  return { template: 'join-date', values: { parts, defaultYear: new Date().getUTCFullYear() - 1 }, decision };
}

function computeTime(): StarterTransform {
  const decision =
    'No column holds times in a known format. Compute "time" in the transform, or remove it and set "timeFormat".';
  return { template: 'compute-time', values: {}, decision };
}
