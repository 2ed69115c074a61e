import type { Columns, RowCheck } from '../../tables/definition.ts';
import { toMetricRow } from './cells.ts';
import type { MetricDefinition, PerUserDefinition, SumDefinition, UserMetric } from './definition.ts';
import { createMetricError } from './errors.ts';
import { PerUserSink } from './per-user-sink.ts';
import { createSumLayout, finishRows } from './sum-layout.ts';
import { SumSink } from './sum-sink.ts';
import { UserFold } from './user-fold.ts';
import { validateDefinition } from './validate.ts';

/** Defines a table by a function of one user's events. That function must keep no state between users. */
export function defineMetric<const C extends Columns, const Key extends keyof C>(
  definition: PerUserDefinition<C, Key>,
): UserMetric;
export function defineMetric<const C extends Columns, const Key extends keyof C>(
  definition: SumDefinition<C, Key>,
): UserMetric;
export function defineMetric(definition: MetricDefinition): UserMetric {
  validateDefinition(definition);
  const { name, columns, key, chart, userColumn } = definition;
  const checks = { ...createRowChecks(definition, 'hard'), ...createRowChecks(definition, 'soft') };
  const table = { name, columns, key, chart, userColumn, checks, order: 'unspecified' } as const;
  if (definition.userColumn !== undefined) {
    return {
      ...table,
      userRows: true,
      guarantees: { validCells: true, uniqueKeys: true },
      createFold: (context) => new UserFold(definition, context, new PerUserSink(definition, context)),
      // The rows have no placeholders.
      finish: () => () => [],
    };
  }
  const layout = createSumLayout(definition);
  return {
    ...table,
    guarantees: { validCells: true, uniqueKeys: !definition.finish },
    createFold: (context) => new UserFold(definition, context, new SumSink(layout)),
    finish: ({ entries }) => finishRows(definition, layout, entries),
  };
}

function createRowChecks(definition: MetricDefinition, level: RowCheck['level']): Record<string, RowCheck> {
  const conditions = Object.entries((level === 'hard' ? definition.checks : definition.warnings) ?? {});
  const entries = conditions.map(([name, condition]) => {
    const findViolation: RowCheck['findViolation'] = (cells) => {
      const row = toMetricRow(cells, definition.columns);
      try {
        const result = condition(row);
        if (typeof result !== 'boolean') throw new TypeError(`It must return true or false, not ${result}.`);
        return result ? undefined : JSON.stringify(row);
      } catch (error) {
        throw createMetricError(definition.name, `in the check ${name}`, error);
      }
    };
    return [name, { level, domain: 'business', findViolation }];
  });
  return Object.fromEntries(entries);
}
