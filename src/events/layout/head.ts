// biome-ignore-all lint/suspicious/noControlCharactersInRegex: file signatures hold them
import { isAscii, isUtf8 } from 'node:buffer';
import { InputError } from '../../support/errors.ts';
import { removeByteOrderMark } from './split-line.ts';

const MAX_LINES = 200;
/** More rows than this with invalid UTF-8 in a mapped field point to another encoding, and not to damage. */
const MAX_INVALID_TEXT_ROWS = 10;

/** The formats that people take for event logs, by their first bytes as Latin-1, and how to convert each. */
const OTHER_FORMATS: [signature: RegExp, description: string][] = [
  [/^PK\x03\x04[\s\S]*(?:\[Content_Types\]\.xml|xl\/)/, 'an Excel workbook (xlsx). Save it as CSV UTF-8'],
  [/^PK\x03\x04/, 'a zip archive. Unpack it'],
  [/^\xd0\xcf\x11\xe0/, 'an Excel workbook (xls). Save it as CSV UTF-8'],
  [/^(?:\xff\xfe|\xfe\xff|(?:[ -~]\0){8}|(?:\0[ -~]){8})/, 'UTF-16 text. Convert it to UTF-8'],
  [
    /^(?:BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|\x04"M\x18)/,
    'compressed with bzip2, xz, 7z or lz4. Unpack it, or use gzip or zstd',
  ],
  [/^[\s\S]{257}ustar/, 'a tar archive. Unpack it'],
  [/^(?:Obj\x01|ORC[^ -~]|ARROW1)/, 'an Avro, ORC or Arrow file. Export it as Parquet'],
  [/^SQLite format 3/, 'an SQLite database. Export the events as CSV'],
  [/^PAR1/, 'a Parquet file, which `millrace run` reads and a mapper in a pipe cannot'],
];

/** One of a file's first lines. */
export interface HeadLine {
  text: string;
  /** The byte offset after it. */
  end: number;
}

/** The first lines that hold more than separators. */
export function splitHead(head: Buffer, encoding?: string): HeadLine[] {
  const lines: HeadLine[] = [];
  const decoder = isAscii(head) ? undefined : new TextDecoder(encoding);
  // Latin-1 keeps string indexes equal to byte offsets.
  const allBytes = head.toString('latin1').replaceAll('\r', '\n');
  for (let start = 0, end = 0; start < allBytes.length && lines.length < MAX_LINES; start = end + 1) {
    end = allBytes.indexOf('\n', start);
    if (end < 0) end = allBytes.length;
    const bytes = allBytes.slice(start, end);
    const text =
      decoder && /[^\0-\x7f]/.test(bytes) ? removeByteOrderMark(decoder.decode(head.subarray(start, end))) : bytes;
    if (/[^\s,;|]/.test(text)) lines.push({ text, end });
  }
  return lines;
}

/** Throws if a run's rejected rows show that its input has another encoding than the config names. */
export function requireValidEncoding(
  { reasons }: { reasons: { invalid_text?: number } },
  { encoding }: { encoding?: string },
): void {
  const { invalid_text: rowCount = 0 } = reasons;
  if (encoding !== undefined || rowCount <= MAX_INVALID_TEXT_ROWS) return;
  throw new InputError(
    `${rowCount} rows of the input have a mapped field that is not UTF-8. Set "encoding" in the config, for example ` +
      'to windows-1252, or to utf-8 to count such rows as malformed.',
  );
}

/** Throws if a file's first bytes are not text, and names their format where it is known. */
export function refuseOtherFormats(head: Buffer, file: string, encoding?: string): void {
  const start = head.subarray(0, 4096);
  const bytes = start.toString('latin1');
  const [, description] = OTHER_FORMATS.find(([signature]) => signature.test(bytes)) ?? [];
  if (description) throw new InputError(`${file} is ${description}.`);
  if (isUtf8(start) && !start.includes(0)) return;
  const invalidCount = new TextDecoder(encoding).decode(start).match(/[\0\uFFFD]/g)?.length ?? 0;
  if (invalidCount * 5 <= start.length) return;
  throw new InputError(
    `${file} is not UTF-8 text. Events are read from delimited text and JSON lines (plain, gzip or zstd) and from ` +
      'Parquet. If it is text, set "encoding" in the config.',
  );
}
