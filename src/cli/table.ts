import { getBorderCharacters, table } from 'table';
import type { Cell } from '../formats/csv/format.ts';
import { escapeControlCharacters } from '../support/printable.ts';

const NUMBER = /^(-?[\d,]+(\.\d+)?)?$/;

/** Formats rows as aligned text under a header. Numeric columns are right-aligned. */
export function formatTable(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const lines = [header, ...rows].map((row) => row.map((cell) => escapeControlCharacters(String(cell ?? ''))));
  const isNumeric = (column: number) => lines.every((line, index) => index === 0 || NUMBER.test(line[column]));
  return table(lines, {
    border: { ...getBorderCharacters('void'), bodyJoin: '  ', joinBody: '─', joinJoin: '  ' },
    columnDefault: { paddingLeft: 0, paddingRight: 0 },
    columns: header.map((_, column) => ({ alignment: isNumeric(column) ? 'right' : 'left' })),
    drawHorizontalLine: (index) => index === 1,
  })
    .replace(/ +$/gm, '')
    .trimEnd();
}
