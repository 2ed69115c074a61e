// Builds the query by which Hive reads the records of text files that have one layout.
import { formatParameter, renderFragment, type SqlFragment } from '../../../../engines/hive/script.ts';
import { type Field, SOURCE_FIELDS } from '../../../../events/fields.ts';
import type { DelimitedLayout, Layout } from '../../../../events/layout/layout.ts';
import type { EventSettings } from '../../../../events/model.ts';
import { getJsonParameters, selectJsonValue } from './json-parameters.ts';

/** What files must share to be read by one query. Their constants' values may differ. */
export function getLayoutKey({ sampleNames, fileIndex, dataStart, constants, ...shape }: Layout): string {
  return JSON.stringify([shape, Object.keys(constants)]);
}

/** The records of `table`'s lines. `layouts` has each file's layout by its `file_number`. */
export function renderTextRecords(
  table: SqlFragment,
  layouts: ReadonlyMap<number, Layout>,
  settings: EventSettings,
): SqlFragment {
  const [layout] = layouts.values();
  const dimensions = settings.dimensions.map((_, index): Field => `dimension${index}`);
  const runFields = new Set<Field>([
    'user',
    'item',
    'category',
    'behavior',
    'time',
    'date',
    ...settings.fields,
    ...dimensions,
  ]);

  function selectField(field: Field): string | undefined {
    if (!runFields.has(field)) return undefined;
    if (field in layout.constants) {
      const pairs = [...layouts].map(
        ([number, { constants }]) => `${number}, ${formatParameter(constants[field] as string)}`,
      );
      return `map(${pairs.join(', ')})[file_number]`;
    }
    if (layout.format === 'delimited')
      return field in layout.columns ? `trim_cell(cells[${layout.columns[field]}])` : undefined;
    const values = (layout.paths[field] ?? []).map((path) => `nullif(trim_cell(${selectJsonValue(path)}), '')`);
    return values.length > 0 ? `coalesce(${values.join(', ')}, '')` : undefined;
  }

  const date = selectField('date');
  return renderFragment('ods/text_records.sql', {
    ...Object.fromEntries(SOURCE_FIELDS.map((field) => [field, { sql: selectField(field) ?? "''" }])),
    date_prefix: date ? renderFragment('ods/date_prefix.sql', { date: { sql: date } }) : '',
    dimensions: { sql: dimensions.map((field) => selectField(field) ?? "''").join(', ') },
    input:
      layout.format === 'json'
        ? renderFragment('ods/json_documents.sql', { table, ...getJsonParameters(layout) })
        : renderFragment('ods/delimited_cells.sql', { table, ...getDelimitedParameters(layout) }),
  });
}

function getDelimitedParameters({ separator, width, header = '', isUnquoted }: DelimitedLayout) {
  const escaped = `\\x{${separator.codePointAt(0)?.toString(16)}}`;
  const cell = `(?:"([^"]*+(?:""[^"]*+)*+)"|([^"${escaped}]*+))`;
  return {
    separator,
    width,
    header,
    may_have_quotes: { sql: String(!isUnquoted) },
    separator_pattern: escaped,
    cell_pattern: `\\G${cell}${escaped}`,
    row_pattern: `\\A${cell}(?:${escaped}${cell})*+\\z`,
    blank_pattern: `\\A[ \\t${escaped}]*+\\z`,
  };
}
