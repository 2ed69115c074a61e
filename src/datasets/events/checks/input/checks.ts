import { type Check, type CheckResult, createCheckResult, skipCheck } from '../../../../pipeline/gate/check.ts';
import { formatCount, formatList, formatQuantity, formatShare } from '../../../../support/format.ts';
import { createChecks, type InputContext } from '../context.ts';
import { formatPercent } from '../violations.ts';
import { checkAnonymousRows, checkBehaviorsKnown, checkBehaviorsReadable, checkRowsReadable } from './rejected-rows.ts';

/** The checks that need only the row accounting. */
export function createInputChecks(context: InputContext): Check[] {
  return createChecks(context, {
    completeness: {
      something_kept: ['hard', checkRowsKept],
      inferred_window_fits: ['hard', checkInferredWindow],
      users_identified: ['hard', ({ limits }) => checkAnonymousRows(context, limits.maxAnonymous)],
      few_anonymous: ['soft', ({ limits }) => checkAnonymousRows(context, limits.warnAnonymous)],
    },
    validity: {
      rows_readable: ['hard', checkRowsReadable],
      behaviors_readable: ['hard', checkBehaviorsReadable],
      behaviors_known: ['hard', checkBehaviorsKnown],
    },
    uniqueness: {
      event_copies_agree: ['hard', checkEventCopies],
      few_duplicates: ['soft', checkDuplicateShare],
    },
  });
}

function checkRowsKept({ accounting }: InputContext): CheckResult {
  const { read, kept, ...rejected } = accounting.rows;
  const counts = Object.entries(rejected)
    .filter(([, rowCount]) => rowCount > 0)
    .map(([status, rowCount]) => `${formatCount(rowCount)} ${status}`);
  return createCheckResult(kept > 0, 'at least 1 row', formatQuantity(kept, 'row'), {
    detail: `Of ${formatQuantity(read, 'row')} read, none was kept: ${counts.join(', ')}.`,
  });
}

function checkInferredWindow({ accounting, plan, limits }: InputContext): CheckResult {
  if (!plan.windowInferred) return skipCheck('No window was inferred.');
  const { outside_window: outside, duplicate, kept } = accounting.rows;
  const timed = outside + duplicate + kept;
  const { source, from, to } = plan.settings;
  const limit = limits.maxOutsideInferredWindow;
  return createCheckResult(
    outside <= limit * timed,
    `at most ${formatPercent(limit)} outside`,
    formatShare(outside, timed, 2),
    {
      detail:
        `The first rows looked like ${source}, whose window ${from}..${to} drops ${formatQuantity(outside, 'row')}. ` +
        'Pass --source generic to keep every day, or --from and --to to choose the window.',
      files: accounting.files.filter((file) => file.outside_window > limit * file.read).map(({ file }) => file),
    },
  );
}

function checkEventCopies({ accounting, plan: { settings }, limits }: InputContext): CheckResult {
  if (!settings.deduplicate || !settings.fields.includes('eventId')) return skipCheck('No event ids were compared.');
  const { rowCount, examples } = accounting.conflicts;
  const descriptions = examples.map(
    ({ eventId, keptFile, droppedFile }) =>
      `${JSON.stringify(eventId)} ${keptFile === droppedFile ? `twice in ${keptFile}` : `in ${keptFile} and ${droppedFile}`}`,
  );
  return createCheckResult(
    rowCount <= limits.maxConflictingCopies,
    `at most ${formatQuantity(limits.maxConflictingCopies, 'conflicting row')}`,
    formatQuantity(rowCount, 'conflicting row'),
    {
      detail:
        `Copies of one event id differ in event name, category or amount, such as ${formatList(descriptions, '; ')}. ` +
        'If one file corrects another, remove the original or list it under `exclude`. ' +
        'If the column does not identify an event, map `eventId` to one that does.',
      files: [...new Set(examples.flatMap(({ keptFile, droppedFile }) => [keptFile, droppedFile]))],
    },
  );
}

function checkDuplicateShare({ accounting, plan, limits }: InputContext): CheckResult {
  if (!plan.settings.deduplicate) return skipCheck(`In ${plan.settings.source}, equal rows are different events.`);
  const { duplicate, kept } = accounting.rows;
  const valid = duplicate + kept;
  return createCheckResult(
    duplicate <= Math.max(limits.alwaysAllowedRows, limits.maxDuplicates * valid),
    `at most ${formatPercent(limits.maxDuplicates)} or ${formatQuantity(limits.alwaysAllowedRows, 'row')}`,
    `${formatShare(duplicate, valid, 2)} (${formatQuantity(duplicate, 'row')})`,
    { detail: 'The duplicates were removed. So many suggest that files overlap, or that one was exported twice.' },
  );
}
