import type { CheckRecord } from '../pipeline/gate/check.ts';
import type { RunRecord } from '../pipeline/runs/record.ts';

/** Each stage's offset and width on a timeline, in percent, without the pauses between a resumed run's processes. */
export function createStagesView({ stages }: RunRecord) {
  const spans = stages.map(({ started, seconds = 0 }) => ({ from: started ? Date.parse(started) / 1000 : 0, seconds }));
  const starts = new Map<object, number>();
  let [busyUntil, idle] = [0, 0];
  for (const span of spans.toSorted((a, b) => a.from - b.from)) {
    idle += Math.max(0, span.from - busyUntil);
    busyUntil = Math.max(busyUntil, span.from + span.seconds);
    starts.set(span, span.from - idle);
  }
  const percent = (seconds = 0) => ((100 * seconds) / (busyUntil - idle || 1)).toFixed(1);
  return stages.map((stage, index) => ({
    ...stage,
    left: percent(starts.get(spans[index])),
    width: percent(stage.seconds),
  }));
}

/** The agreement checks, which are named `VERIFIER_TABLE`, as a grid of tables by verifiers. */
export function createAgreementView({ checks }: RunRecord, allVerifiers: readonly string[]) {
  const cells = new Map<string, Map<string, CheckRecord>>();
  for (const check of checks.filter(({ domain, status }) => domain === 'agreement' && status !== 'skipped')) {
    const [verifier, ...table] = check.name.split('_');
    cells.getOrInsert(table.join('_'), new Map()).set(verifier, check);
  }
  const verifiers = allVerifiers.filter((verifier) => cells.values().some((row) => row.has(verifier)));
  return {
    verifiers,
    tables: [...cells].map(([table, row]) => ({ table, checks: verifiers.map((name) => row.get(name)) })),
  };
}
