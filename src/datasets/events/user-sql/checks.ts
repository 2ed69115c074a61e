import { formatJsonValue } from '../../../engines/query-result.ts';
import type { Check, CheckResult } from '../../../pipeline/gate/check.ts';
import { addViolation, createViolations, expectNone } from '../../../pipeline/gate/violations.ts';
import type { EventsRunContext } from '../context.ts';
import { getSqlName } from './config.ts';
import { openStagedTables, querySqlFile } from './database.ts';

const MAX_EXAMPLE_CHARACTERS = 300;

/** The config's SQL checks. Each is named `sql_NAME`, and passes if its query returns no rows. */
export function createSqlChecks(context: EventsRunContext): Check[] {
  return context.config.checks.map(({ file, level }) => ({
    name: `sql_${getSqlName(file)}`,
    domain: 'business',
    level,
    evaluate: () => evaluateSqlCheck(context, file),
  }));
}

async function evaluateSqlCheck(context: EventsRunContext, file: string): Promise<CheckResult> {
  using database = await openStagedTables(context);
  const result = await querySqlFile(database, file);
  const names = result.columnNames();
  const violations = createViolations();
  for await (const row of database.readRows(result)) {
    const cells = row.map((value, index) => `${names[index]} = ${formatJsonValue(value)}`);
    addViolation(violations, cells.join(', ').slice(0, MAX_EXAMPLE_CHARACTERS).toWellFormed());
  }
  return expectNone([violations], 'row');
}
