import type { InputContext } from '../../datasets/events/checks/context.ts';
import { createInputChecks } from '../../datasets/events/checks/input/checks.ts';
import type { EventsPlan } from '../../datasets/events/input/plan.ts';
import { formatRowSummary, summarizeRows } from '../../datasets/events/row-summary.ts';
import type { Accounting } from '../../events/model.ts';
import { runCheck } from '../../pipeline/gate/check.ts';
import { formatFailedChecks, getRunStatus } from '../../pipeline/gate/status.ts';
import { GateError } from '../../support/errors.ts';
import type { JobRequest } from './request.ts';

/** Prints what became of an event log's rows, and throws if they fail one of the gate's checks of the input. */
export async function checkEventInput(
  { config, progress }: JobRequest,
  plan: EventsPlan,
  accounting: Accounting,
): Promise<void> {
  const context = { accounting, plan, limits: config.gate } as InputContext;
  const checks = await Promise.all(createInputChecks(context).map(runCheck));
  progress.log([...formatRowSummary(summarizeRows(accounting)), ...formatFailedChecks(checks)].join('\n'));
  if (getRunStatus(checks) !== 'passed') throw new GateError('The input failed the gate, so the job wrote no output.');
}
