import { syncTree } from '../../storage/atomic-file.ts';
import type { RunContext } from '../context.ts';
import type { RunRecord } from '../runs/record.ts';
import type { Stage } from '../stage.ts';
import { acceptCheck, runCheck, skipCheck } from './check.ts';

/** A stage, with the context that it runs in. */
export interface StageWithContext {
  stage: Stage;
  context: RunContext;
}

/** Runs the checks of each finished stage, and adds their results and notes to `record`. */
export async function runGate(
  stages: readonly StageWithContext[],
  record: RunRecord,
  { directory, signal }: RunContext,
  acceptedChecks: readonly string[] = [],
): Promise<void> {
  // Flushing during the checks shortens the swap, which flushes again and reports any failure.
  const flushing = syncTree(directory).catch(() => {});
  for (const { stage, context } of stages) {
    const { status, note = '' } = record.stages.find(({ name }) => name === stage.name) ?? {};
    if (status === 'skipped') {
      record.checks.push({ name: `${stage.name}_agreement`, domain: 'agreement', level: 'hard', ...skipCheck(note) });
    }
    if (status !== 'finished') continue;
    for (const check of (await stage.checks?.(context)) ?? []) {
      const result = await runCheck(check);
      record.checks.push(acceptedChecks.includes(check.name) ? acceptCheck(result) : result);
      signal.throwIfAborted();
    }
    record.notes.push(...((await stage.notes?.(context)) ?? []));
  }
  await flushing;
}
