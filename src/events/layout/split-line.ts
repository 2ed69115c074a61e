// The plain reading of one line. It defines what a line means; parse/scan.ts is a shortcut for ordinary lines.
import { JsonDocuments } from '../../formats/json-documents.ts';
import type { Layout } from './layout.ts';

const PADDING = /^[ \t]+|(?<![ \t])[ \t]+$/g;
const STRING_OR_NAN = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN/g;

/** The two ways to write a quote inside quotes: doubled, as in RFC 4180, or behind a backslash, as Spark does. */
const QUOTING = {
  doubled: { cell: /[ ]*"([^"]*(?:""[^"]*)*)"[ ]*/y, escape: /"(")/g },
  backslash: { cell: /[ ]*"([^"\\]*(?:\\.[^"\\]*)*)"[ ]*/sy, escape: /\\(["\\])/g },
};

/** A line's cells, unquoted and trimmed, or undefined where a quote is left open. */
export function splitLine(line: string, separator: string, expectedWidth?: number): string[] | undefined {
  if (!line.includes('"')) return line.split(separator).map(trimCell);
  const cells = splitQuoted(line, separator, QUOTING.doubled);
  if (!line.includes('\\"')) return cells;
  const isClean = cells && cells.length === (expectedWidth ?? cells.length) && !cells.some((cell) => cell[0] === '"');
  return isClean ? cells : (splitQuoted(line, separator, QUOTING.backslash) ?? cells);
}

/** As `splitLine`, for a line whose quotes are known to be doubled. */
export function splitDoubledQuotes(line: string, separator: string): string[] | undefined {
  return splitQuoted(line, separator, QUOTING.doubled);
}

/** Whether a line is blank, a row of bare separators, or the header again. */
export function isNotData(line: string, layout: Layout): boolean {
  if (layout.format === 'json') return trimCell(line) === '';
  if (removeByteOrderMark(line) === layout.header) return true;
  for (const character of line) if (character !== layout.separator && !isPadding(character)) return false;
  return true;
}

/** The object on a line, if it holds one. */
export function parseJsonObject(
  line: string,
  parse: (text: string) => unknown = JSON.parse,
): Record<string, unknown> | undefined {
  // A parser's error takes many times longer than this test.
  if (!line.trimStart().startsWith('{')) return undefined;
  try {
    return parse(removeByteOrderMark(line)) as Record<string, unknown>;
  } catch {
    // Python writes a missing number as a bare NaN.
    const respelled = line.includes('NaN')
      ? line.replace(STRING_OR_NAN, (token) => (token === 'NaN' ? 'null' : token))
      : line;
    return respelled === line ? undefined : parseJsonObject(respelled, parse);
  }
}

/** `JSON.parse`, but each number is the text that was written. */
export function parseNumbersAsText(text: string): unknown {
  return JSON.parse(text, (_key, value, { source }: { source?: string } = {}) =>
    typeof value === 'number' ? source : value,
  );
}

/** `JSON.parse`, but an integer past 2^53 is a string of its digits. */
export function parseExactIntegers(text: string): unknown {
  if (!/[:,[]\s*-?(?:9\d{15}|\d{17})/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_key, value, { source = '' }: { source?: string } = {}) =>
    /^-?\d+$/.test(source) && !Number.isSafeInteger(value) ? source : value,
  );
}

/** The objects that follow each other on one line, as Firehose writes them. Any other line is returned whole. */
export function splitJsonDocuments(line: string): string[] {
  if (!/\}\s*\{/.test(line) || parseJsonObject(line)) return [line];
  const documents: string[] = [];
  const reader = new JsonDocuments('', (_, bytes) => documents.push(bytes.toString()));
  try {
    reader.push(Buffer.from(line));
    reader.end();
    return documents;
  } catch {
    return [line];
  }
}

/** A line without the byte-order mark that starts each file saved on Windows. */
export function removeByteOrderMark(line: string): string {
  return line.startsWith('\uFEFF') ? line.slice(1) : line;
}

/** Text without its leading and trailing spaces and tabs. */
export function trimCell(text: string): string {
  return isPadding(text[0]) || isPadding(text.at(-1)) ? text.replace(PADDING, '') : text;
}

function splitQuoted(line: string, separator: string, quoting: typeof QUOTING.doubled): string[] | undefined {
  const cells: string[] = [];
  for (let start = 0; start <= line.length; start++) {
    quoting.cell.lastIndex = start;
    const quoted = quoting.cell.exec(line);
    const quotedEnd = quoting.cell.lastIndex;
    const next = line.indexOf(separator, quoted ? quotedEnd : start);
    const end = next < 0 ? line.length : next;
    const isWhole = quoted !== null && quotedEnd === end;
    const cell = trimCell(isWhole ? quoted[1].replace(quoting.escape, '$1') : line.slice(start, end));
    if (!isWhole && cell.startsWith('"') && (!quoted || line[quotedEnd] === '"')) return undefined;
    cells.push(cell);
    start = end;
  }
  return cells;
}

function isPadding(character: string | undefined): boolean {
  return character === ' ' || character === '\t';
}
