type WorkbookCell = string | number | boolean | Date | { richText: { text: string }[] };

/** How a column's values are stored and shown in a sheet. */
export interface CellFormat {
  numberFormat: string;
  toCell(value: unknown): WorkbookCell;
}

/** Excel rounds a number to this many digits. */
const MAX_SIGNIFICANT_DIGITS = 15;
/** Excel's serial numbers of earlier days are off by one, or do not exist. */
const FIRST_DATE = Date.UTC(1900, 2, 1);
/** XML cannot hold these characters, or changes them. */
const UNSAFE_CHARACTER = /[^\t\n -\uFFFD]/;
const NEEDS_ESCAPE = /[^\t\n -\uFFFD]|_(?=x[\da-f]{4}_)/gi;

/** The format for a SQL type. A value that Excel would change is stored as text. */
export function getCellFormat(type: string): CellFormat {
  const scale = /^decimal\(\d+, ?(\d+)\)$/.exec(type)?.[1];
  if (scale) return { numberFormat: (0).toFixed(Number(scale)), toCell: toNumberCell };
  if (type === 'bigint') return { numberFormat: '0', toCell: toNumberCell };
  if (type === 'date') return { numberFormat: 'yyyy-mm-dd', toCell: toDateCell };
  if (type === 'timestamp') return { numberFormat: 'yyyy-mm-dd hh:mm:ss', toCell: toDateCell };
  if (type === 'boolean') return { numberFormat: 'General', toCell: Boolean };
  if (type === 'double')
    return { numberFormat: 'General', toCell: (value) => (Number.isFinite(value) ? Number(value) : String(value)) };
  return { numberFormat: '@', toCell: toTextCell };
}

/** A string cell, which is never a formula. */
export function toTextCell(value: unknown): WorkbookCell {
  const text = String(value);
  // The library marks white space as significant only in rich text, which it also escapes itself.
  if (/^\s|\n|\s$/.test(text) && !UNSAFE_CHARACTER.test(text)) return { richText: [{ text }] };
  return text.replace(NEEDS_ESCAPE, (character) => `_x${character.charCodeAt(0).toString(16).padStart(4, '0')}_`);
}

function toNumberCell(value: unknown): WorkbookCell {
  const text = String(value);
  const isExact =
    text.length <= MAX_SIGNIFICANT_DIGITS ||
    text.replace(/\D/g, '').replace(/^0+|0+$/g, '').length <= MAX_SIGNIFICANT_DIGITS;
  return isExact ? Number(text) : text;
}

function toDateCell(value: unknown): WorkbookCell {
  const text = String(value);
  const time = /^\d{4}-[\d:. -]+$/.test(text) ? Date.parse(text.replace(/ (.+)/, 'T$1Z')) : Number.NaN;
  return time >= FIRST_DATE ? new Date(time) : text;
}
