import type { UserMetric } from '../../../events/user-metrics/definition.ts';
import type { Check } from '../../../pipeline/gate/check.ts';
import { expectNone } from '../../../pipeline/gate/violations.ts';
import type { TableChecks } from '../../../pipeline/tables/checks.ts';

/** The checks of a user's metric whose table `tableChecks` reads. Each is named `metric_TABLE_CHECK`. */
export function createMetricChecks(metric: UserMetric, tableChecks: TableChecks): Check[] {
  const checks = tableChecks.createRowChecks([metric]);
  if (!metric.guarantees?.uniqueKeys) {
    const evaluate = () => tableChecks.checkUniqueKeys([metric]);
    checks.unshift({ name: 'keys_unique', domain: 'uniqueness', level: 'hard', evaluate });
  }
  if (!metric.guarantees?.validCells) {
    const evaluate = () => expectNone(tableChecks.listUnreadableTables([metric]), 'invalid table');
    checks.unshift({ name: 'cells_valid', domain: 'validity', level: 'hard', evaluate });
  }
  return checks.map((check) => ({ ...check, name: `metric_${metric.name}_${check.name}` }));
}
