const FORMULA_START = /^[=+\-@\t']/;
const PLAIN_NUMBER = /^[+-]?\d+(\.\d+)?$/;
const NEEDS_QUOTES = /[",\r\n]/;
const NEEDS_ESCAPING = /^[=+\-@\t']|[",\r\n]/;
const APOSTROPHE = 0x27;

/** What a table's cell may hold. `null` and `undefined` are written as an empty cell. */
export type Cell = string | number | bigint | boolean | null | undefined;

/** Returns a cell's text, with a leading `'` if a spreadsheet would evaluate it as a formula. */
export function escapeFormula(cell: Cell): string {
  return typeof cell === 'string' && isFormulaLike(cell) ? `'${cell}` : String(cell ?? '');
}

/** Reverses `escapeFormula`. A leading `'` that it would not have added is kept. */
export function unescapeFormula(cell: string): string {
  return cell.charCodeAt(0) === APOSTROPHE && isFormulaLike(cell.slice(1)) ? cell.slice(1) : cell;
}

/** Formats one cell, with formulas escaped and quotes where RFC 4180 needs them. */
export function formatCsvCell(cell: Cell): string {
  if (typeof cell !== 'string') return `${cell ?? ''}`;
  if (!NEEDS_ESCAPING.test(cell)) return cell;
  return quoteCell(escapeFormula(cell));
}

/** Quotes text where RFC 4180 needs it, and leaves formulas as they are. */
export function quoteCell(text: string): string {
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Formats one LF-terminated row. */
export function formatCsvLine(cells: readonly Cell[]): string {
  let line = '';
  for (let i = 0; i < cells.length; i++) line += i === 0 ? formatCsvCell(cells[i]) : `,${formatCsvCell(cells[i])}`;
  return `${line}\n`;
}

function isFormulaLike(text: string): boolean {
  return FORMULA_START.test(text) && !PLAIN_NUMBER.test(text);
}
