import { getErrorCode } from '../../support/errors.ts';
import { formatFailedChecks } from '../gate/status.ts';
import type { Session } from '../request.ts';
import type { RunRecord } from '../runs/record.ts';

const TIMEOUT_MS = 10_000;

/** Posts a published run's warnings to `nightly.webhook`, and with `includesFailures` also why a run was not published. */
export async function notifyOfRun(session: Session, record: RunRecord, includesFailures: boolean): Promise<void> {
  const { id, verdict, checks, error, dataSets } = record;
  const reasons = [...formatFailedChecks(checks).map((line) => line.trim()), ...(error ? [error] : [])];
  if (verdict === 'passed') {
    const datasets = session.datasets.filter(({ name }) => dataSets[name]?.run === id);
    reasons.push(...datasets.flatMap((dataset) => dataset.listWarnings?.(record) ?? []));
    if (reasons.length > 0)
      await postMessage(session, 'warning', `run ${id} is published, with warnings`, reasons.join('\n'), id);
  } else if (includesFailures && verdict !== 'stopped') {
    await postMessage(session, 'error', `run ${id} is not published`, reasons.join('\n'), id);
  }
}

/** Posts to `nightly.webhook` why no run could begin. */
export function notifyOfError(session: Session, reason: string): Promise<void> {
  return postMessage(session, 'error', 'no run could begin', reason);
}

async function postMessage(
  { config, progress }: Session,
  level: string,
  title: string,
  reason: string,
  run?: string,
): Promise<void> {
  const { webhook } = config.nightly;
  if (!webhook) return;
  // Chat services interpret `<!channel>` and `<address|label>` in `text`, and an event name could be either.
  const text = `Millrace: ${title}.\n${reason}`.replaceAll('<', '‹');
  const failure = await fetch(webhook, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ text, level, run, reason }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).then(
    async (response) => {
      await response.body?.cancel();
      return response.ok ? undefined : `status ${response.status}`;
    },
    // The address is a secret, and some errors' messages quote it.
    (error) => getErrorCode(error.cause) ?? error.name,
  );
  if (failure) progress.log(`The webhook failed: ${failure}`);
}
