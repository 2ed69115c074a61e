import type { FileRows } from '../../../../events/model.ts';
import { type CheckResult, createCheckResult, skipCheck } from '../../../../pipeline/gate/check.ts';
import { formatCount, formatList, formatQuantity, formatShare } from '../../../../support/format.ts';
import { sumBy } from '../../../../support/sum.ts';
import { formatEventNames, listUnknownNames } from '../../row-summary.ts';
import type { InputContext } from '../context.ts';
import { formatPercent } from '../violations.ts';
import { describeUnreadableRows, UNKNOWN_NAME_REMEDY } from './remedies.ts';

/** Limits the rows that are `malformed` or `bad_time`. */
export function checkRowsReadable(context: InputContext): CheckResult {
  const countUnreadable = (file: FileRows) => file.malformed + file.bad_time;
  return limitRows(context, context.limits.maxUnreadable, countUnreadable, (files) => {
    const counts = files.map(
      ({ file, malformed, bad_time, read }) =>
        `${file} has ${formatCount(malformed)} malformed and ${formatCount(bad_time)} with a bad time among ${formatQuantity(read, 'row')}`,
    );
    return `${formatList(counts, '; ')}. ${describeUnreadableRows(context.accounting)}`;
  });
}

/** Limits the unreadable rows of each behaviour, since a log's purchases may all be lost in under 5% of its rows. */
export function checkBehaviorsReadable({ accounting, limits }: InputContext): CheckResult {
  const { kept, outside_window: outside } = accounting.rows;
  if (kept === 0) return skipCheck('No row was kept.');
  // An unreadable row may belong to any day, so the rows outside the window count too, in the proportions of those kept.
  const scale = (kept + outside) / kept;
  const behaviors = Object.entries(accounting.behaviors)
    .map(([name, { kept, unreadable }]) => ({ name, unreadable, total: Math.round(kept * scale) + unreadable }))
    .sort((a, b) => b.unreadable / (b.total || 1) - a.unreadable / (a.total || 1));
  const counts = behaviors
    .filter(({ unreadable, total }) => unreadable > limits.maxUnreadable * total)
    .map(({ name, unreadable, total }) => `${formatCount(unreadable)} of ${formatQuantity(total, `${name} row`)}`);
  return createCheckResult(
    counts.length === 0,
    `at most ${formatPercent(limits.maxUnreadable)} of each behaviour`,
    `${formatShare(behaviors[0].unreadable, behaviors[0].total, 2)} of ${behaviors[0].name}`,
    {
      detail: `Malformed or with a bad time: ${counts.join(', ')}. ${describeUnreadableRows(accounting)}`,
      files: accounting.files.filter((file) => file.malformed + file.bad_time > 0).map(({ file }) => file),
    },
  );
}

/** Limits the rows with an unknown event name. A run with no purchase may have none, since they may be the purchases. */
export function checkBehaviorsKnown(context: InputContext): CheckResult {
  const { rows, behaviors, files } = context.accounting;
  const countUnknown = (file: FileRows) => file.unknown_behavior;
  const explain = (offending: FileRows[]) =>
    `Unknown event names in ${formatList(offending.map(({ file }) => file))}: ` +
    `${formatEventNames(listUnknownNames(offending))}. ${UNKNOWN_NAME_REMEDY}`;
  if (behaviors.buy.kept > 0 || rows.unknown_behavior === 0)
    return limitRows(context, context.limits.maxUnknownBehavior, countUnknown, explain);
  const offending = files.filter(countUnknown);
  return createCheckResult(false, '0 rows in a run with no purchase', formatQuantity(rows.unknown_behavior, 'row'), {
    detail: explain(offending),
    files: offending.map(({ file }) => file),
  });
}

/** Limits the rows that have neither a user id nor an anonymous id to `maxShare`. */
export function checkAnonymousRows(context: InputContext, maxShare: number): CheckResult {
  const countAnonymous = (file: FileRows) => file.anonymous;
  return limitRows(context, maxShare, countAnonymous, (files) => {
    const counts = files.map(
      ({ file, anonymous, read }) => `${formatCount(anonymous)} of ${formatQuantity(read, 'row')} in ${file}`,
    );
    return (
      `Rows with no id count in no table: ${formatList(counts, '; ')}. ` +
      "Check that `user` under `columns` names the user id's column, and map `anonymous` to a device or cookie id."
    );
  });
}

/**
 * Applies `maxShare` to each file, so that one bad file fails among many good ones, and to the run, so that many small
 * bad files fail although each is within `alwaysAllowedRows`.
 */
function limitRows(
  { accounting, limits }: InputContext,
  maxShare: number,
  countRows: (file: FileRows) => number,
  explain: (files: FileRows[]) => string,
): CheckResult {
  const isOverLimit = ({ rowCount, read }: { rowCount: number; read: number }) =>
    rowCount > Math.max(limits.alwaysAllowedRows, maxShare * read);
  const files = accounting.files
    .map((file) => ({ ...file, rowCount: countRows(file) }))
    .sort((a, b) => b.rowCount / (b.read || 1) - a.rowCount / (a.read || 1));
  const run = { rowCount: sumBy(files, countRows), read: sumBy(files, (file) => file.read) };
  const offending = files.filter(isOverLimit(run) ? (file) => file.rowCount > maxShare * file.read : isOverLimit);
  const { rowCount, read } = files.find(isOverLimit) ?? run;
  return createCheckResult(
    offending.length === 0,
    `at most ${formatPercent(maxShare)} or ${formatQuantity(limits.alwaysAllowedRows, 'row')} of each file and of the run`,
    `${formatShare(rowCount, read, 2)} (${formatQuantity(rowCount, 'row')})`,
    { detail: explain(offending), files: offending.map(({ file }) => file) },
  );
}
