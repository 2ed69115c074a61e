import type { Accounting } from '../../../events/model.ts';
import type { Check, CheckDomain, CheckResult } from '../../../pipeline/gate/check.ts';
import type { TableChecks } from '../../../pipeline/tables/checks.ts';
import type { TableDefinition } from '../../../tables/definition.ts';
import type { EventsRunContext } from '../context.ts';
import type { EventsPlan } from '../input/plan.ts';
import type { EventTableReader } from '../table-reader.ts';
import type { GateConfig } from './config.ts';
import type { TableTotals } from './table-totals.ts';
import type { UserTotals } from './user-totals.ts';

/** What the checks of the input read. They need no table, so `millrace job run` applies them too. */
export interface InputContext {
  readonly accounting: Required<Accounting>;
  plan: EventsPlan;
  limits: GateConfig;
}

/** What the event checks read: the run's files and its settings. */
export interface CheckContext extends InputContext, Pick<EventsRunContext, 'config' | 'signal' | 'outputDirectory'> {
  tables: EventTableReader;
  tableChecks: TableChecks;
  /** The run's tables apart from `users`, whose form and keys `users()` checks in its own, faster pass. */
  scannedTables: readonly TableDefinition[];
  totals: TableTotals;
  users(): UserTotals;
  /** The published tables, if they and this run are both real or both synthetic. */
  previous?: EventTableReader;
}

/** Checks by name. */
export type Rules<Context = CheckContext> = Record<
  string,
  [level: Check['level'], evaluate: (context: Context) => CheckResult | Promise<CheckResult>]
>;

/** Binds the rules of each domain to a context. */
export function createChecks<Context>(
  context: Context,
  domains: Partial<Record<CheckDomain, Rules<Context>>>,
): Check[] {
  return Object.entries(domains).flatMap(([domain, rules]) =>
    Object.entries(rules).map(([name, [level, evaluate]]) => ({
      name,
      domain: domain as CheckDomain,
      level,
      evaluate: () => evaluate(context),
    })),
  );
}
