import type { ColumnType } from './definition.ts';

/** For each column type: its name in DuckDB and Trino, and a regular expression for a non-empty CSV cell. */
export const COLUMN_TYPES: Record<ColumnType, { sql: string; pattern: string }> = {
  text: { sql: 'varchar', pattern: '"[^"]*(?:""[^"]*)*"|[^",\\n]+' },
  count: { sql: 'bigint', pattern: '-?\\d+' },
  day: { sql: 'date', pattern: '\\d{4}-\\d\\d-\\d\\d' },
  boolean: { sql: 'boolean', pattern: 'true|false' },
  decimal2: { sql: 'decimal(18, 2)', pattern: '-?\\d+\\.\\d{2}' },
  decimal4: { sql: 'decimal(18, 4)', pattern: '-?\\d+\\.\\d{4}' },
  decimal6: { sql: 'decimal(18, 6)', pattern: '-?\\d+\\.\\d{6}' },
  money: { sql: 'decimal(38, 2)', pattern: '-?\\d+\\.\\d{2}' },
  quantity: { sql: 'decimal(38, 4)', pattern: '-?\\d+(?:\\.\\d{1,4})?' },
};
