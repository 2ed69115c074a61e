import { InputError } from '../../support/errors.ts';
import { COLUMN_TYPES } from '../../tables/column-types.ts';
import type { MetricDefinition, UserMetric } from './definition.ts';

/** A name that needs no escaping in a path, a CSV header or a job's output. */
const NAME = /^[a-z][a-z\d_]{0,62}$/i;
const NAME_RULE = 'a letter followed by up to 62 letters, digits and underscores';
const KEY_TYPES = ['text', 'day', 'count', 'boolean'];
const NON_NUMERIC_TYPES = ['text', 'day', 'boolean'];
const OPTIONS = ['name', 'columns', 'key', 'userColumn', 'mapUser', 'finish', 'checks', 'warnings', 'chart'];

type Table = Pick<UserMetric, 'name' | 'columns' | 'key' | 'chart'>;

/** Throws unless a metric's name, columns, key and chart are valid. Metrics are built without type checking. */
export function validateTable({ name, columns, key, chart }: Table): void {
  if (typeof name !== 'string' || !NAME.test(name))
    throw new InputError(`A metric's name must be ${NAME_RULE}: ${name}`);
  const assert = createAssertion(name);
  const names = Object.keys(columns ?? {});
  assert(names.length > 0, 'columns must map each column name to its type');
  assert(new Set(names.map((column) => column.toLowerCase())).size === names.length, 'two columns differ only in case');
  for (const [column, type] of Object.entries(columns)) {
    assert(NAME.test(column), `the column name "${column}" must be ${NAME_RULE}`);
    assert(
      Object.hasOwn(COLUMN_TYPES, type),
      `the type of ${column} must be one of ${Object.keys(COLUMN_TYPES).join(', ')}`,
    );
  }
  assert(Array.isArray(key) && key.every((column) => names.includes(column)), 'key must be an array of column names');
  if (!chart) return;
  const charted = chart.kind === 'bars' ? [chart.column] : chart.columns;
  assert(chart.kind === 'bars' || chart.kind === 'trend', 'chart.kind must be "bars" or "trend"');
  assert(chart.kind === 'bars' || key.length === 1, 'a trend chart needs a key of one column');
  assert(
    Array.isArray(charted) &&
      charted.every((column) => names.includes(column) && !NON_NUMERIC_TYPES.includes(columns[column])),
    `chart.${chart.kind === 'bars' ? 'column must name a numeric column' : 'columns must be an array of numeric columns'}`,
  );
}

/** Throws unless the argument of `defineMetric` is valid. */
export function validateDefinition(definition: MetricDefinition): void {
  validateTable(definition);
  const { name, columns, key, userColumn, checks = {}, warnings = {} } = definition;
  const assert = createAssertion(name);
  for (const option of Object.keys(definition))
    assert(OPTIONS.includes(option), `"${option}" is not one of the options ${OPTIONS.join(', ')}`);
  assert(typeof definition.mapUser === 'function', 'mapUser must be a function');
  for (const [check, condition] of [...Object.entries(checks), ...Object.entries(warnings)]) {
    assert(
      NAME.test(check) && typeof condition === 'function',
      `the check "${check}" must be a function named by ${NAME_RULE}`,
    );
    assert(!(Object.hasOwn(checks, check) && Object.hasOwn(warnings, check)), `${check} is both a check and a warning`);
  }
  if (userColumn !== undefined) {
    const isFirst =
      userColumn === Object.keys(columns)[0] && columns[userColumn] === 'text' && key.includes(userColumn);
    assert(isFirst, 'userColumn must be the first column, of the type text, and part of the key');
    assert(!('finish' in definition), 'a metric with userColumn cannot have finish. Use a SQL model over its table');
    return;
  }
  for (const [column, type] of Object.entries(columns)) {
    if (key.includes(column))
      assert(KEY_TYPES.includes(type), `the key column ${column} must be of a type among ${KEY_TYPES.join(', ')}`);
    else
      assert(
        /^(count|money|quantity)$/.test(type) || 'finish' in definition,
        `${column} is a ${type}, which is not summed. Put it in the key, or fill it in finish`,
      );
  }
}

function createAssertion(metric: string): (condition: boolean, problem: string) => void {
  return (condition, problem) => {
    if (!condition) throw new InputError(`The metric ${metric} is invalid: ${problem}.`);
  };
}
