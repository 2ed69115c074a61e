import { isUtf8 } from 'node:buffer';
import { CR, LF } from '../../formats/bytes/ascii.ts';
import { ALL_FOREIGN } from '../../formats/bytes/words.ts';
import { BATCH_ROWS } from '../batch.ts';
import { LocalClock } from '../clock.ts';
import { FILE, type Field, getSlot } from '../fields.ts';
import { NULL_ID } from '../ids.ts';
import { FIVE_COLUMNS, hasFiveColumnRows, type Layout } from '../layout/layout.ts';
import { isNotData } from '../layout/split-line.ts';
import type { EventSettings } from '../model.ts';
import { countLines } from './count-lines.ts';
import { LineReader, type LineReaderOptions, type MalformedLine } from './line-reader.ts';
import { PackedBlock } from './packed.ts';
import { RawRows } from './raw-rows.ts';
import type { RowFields } from './record-fields.ts';
import type { Lines } from './scan.ts';
import { Scanners } from './scanners.ts';
import { TimeReader, UNREADABLE } from './time.ts';
import { joinDateAndTime } from './time-spelling.ts';

/** The scanner loads a few words past a line's end. */
const PADDING_BYTES = 64;
/** Hive splits raw lines without unquoting, and looks at six fields only. */
const MALFORMED_ONLY_WHEN_PARSED = /"|^(?:[ \t]*,){6}/;

/** Reads blocks of whole lines of one file into raw rows: ordinary lines by the scanners, the others one by one. */
export class RowReader {
  /** The last block's lines with an odd number of quotes that are malformed: perhaps parts of one row. */
  openQuoteCount = 0;
  readonly #rows = new RawRows();
  readonly #times: TimeReader;
  /** The fields that have a slot in this run, with that slot. */
  readonly #slots: [Field, number][];
  #lines = allocateLines(0);
  #layout!: Layout;
  #lineReader!: LineReader;
  #file = '';
  #hasFiveColumnRows = false;
  #scanners!: Scanners;
  #packed?: PackedBlock;
  /** The last block's rows less its lines. */
  #rowSurplus = 0;

  constructor(settings: EventSettings, clock = new LocalClock(settings.timezone)) {
    const dimensions = settings.dimensions.map((_, index): Field => `dimension${index}`);
    const fields: Field[] = ['user', 'item', 'category', 'behavior', ...settings.fields, ...dimensions];
    this.#times = new TimeReader(
      settings.inputTimezone ? new LocalClock(settings.inputTimezone) : clock,
      settings.timeFormat,
    );
    this.#slots = fields.map((field) => [field, getSlot(field) as number]);
  }

  /** Prepares for the blocks of a file. */
  open(layout: Layout, options: LineReaderOptions): void {
    if (layout === this.#layout && options.file === this.#file) return;
    this.#layout = layout;
    this.#file = options.file;
    this.#lineReader = new LineReader(layout, options);
    this.#hasFiveColumnRows = hasFiveColumnRows(layout);
    this.#scanners = new Scanners(
      this.#lineReader,
      this.#times,
      this.#slots.map(([, slot]) => slot),
    );
    this.#clearRows(true);
  }

  /** `block` holds data lines in UTF-8: what precedes the layout's `dataStart` has been cut off. */
  read(block: Uint8Array, onRows: (rows: RawRows) => void): void {
    const layout = this.#layout;
    const rows = this.#rows;
    const flush = (): void => {
      const { batch, texts } = rows;
      for (const [field, slot] of this.#slots) {
        const constant = layout.constants[field];
        if (constant !== undefined) batch.slots[slot].fill(texts.encode(constant), 0, batch.size);
      }
      if (layout.fileIndex !== undefined) batch.slots[FILE].fill(layout.fileIndex, 0, batch.size);
      batch.text = texts.words;
      onRows(rows);
      this.#clearRows(!this.#hasFiveColumnRows || this.#slots.length > 4);
    };
    this.#rowSurplus = 0;
    this.openQuoteCount = 0;
    this.#packed = layout.format === 'delimited' && layout.packedNames ? new PackedBlock(block, layout) : undefined;
    if (this.#packed) {
      this.#packed.read(rows, flush);
      return;
    }
    this.#load(block);
    for (let offset = 0; offset < this.#lines.end; ) {
      const next = this.#scanners.scan(this.#lines, offset, rows);
      offset = next > offset ? next : this.#readLine(offset, flush);
      if (offset >= this.#lines.end || rows.batch.size === BATCH_ROWS) flush();
    }
  }

  /** The last block's data rows, from its line ends rather than from the rows that were delivered. */
  countRows(): number {
    return this.#packed?.countRows() ?? countLines(this.#lines.buffer, this.#lines.end + 1) + this.#rowSurplus;
  }

  /** The scanners write only the slots that a line has, so the others must be null beforehand. */
  #clearRows(resetsSlots: boolean): void {
    this.#rows.clear();
    if (resetsSlots) for (const [, slot] of this.#slots) this.#rows.batch.slots[slot].fill(NULL_ID);
  }

  #load(block: Uint8Array): void {
    if (this.#lines.bytes.length < block.length + PADDING_BYTES)
      this.#lines = allocateLines(block.length * 2 + PADDING_BYTES);
    this.#lines.buffer.set(block);
    this.#lines.buffer.fill(0, block.length, block.length + PADDING_BYTES);
    if (block.length > 0 && block[block.length - 1] !== LF) this.#lines.buffer[block.length] = LF;
    this.#lines.end = block.length;
    this.#lines.nonAsciiMask = isUtf8(block) ? 0 : ALL_FOREIGN;
  }

  /** Reads one line with the plain reader, and returns where the next starts. */
  #readLine(start: number, flush: () => void): number {
    const { buffer } = this.#lines;
    let end = start;
    while (buffer[end] !== LF && buffer[end] !== CR) end++;
    const next = buffer[end] === CR && buffer[end + 1] === LF ? end + 2 : end + 1;
    const line = buffer.toString('utf8', start, end);
    const isValidUtf8 = this.#lines.nonAsciiMask === 0 || isUtf8(buffer.subarray(start, end));
    const result = isNotData(line, this.#layout) ? [] : this.#lineReader.read(line);
    const rows = Array.isArray(result) ? result.map((row) => this.#checkValues(row, isValidUtf8)) : [result];
    this.#rowSurplus += rows.length - 1;
    if (rows.length === 0)
      for (const [, slot] of this.#slots) this.#rows.batch.slots[slot][this.#rows.batch.size] = NULL_ID;
    for (const row of rows) {
      if (this.#rows.batch.size === BATCH_ROWS) flush();
      const isReadable = this.#addRow(row, start);
      if (!isValidUtf8 || !this.#isRegular(line, row, isReadable)) this.#rows.irregularCount++;
      if (
        'malformed' in row &&
        this.#layout.format === 'delimited' &&
        !this.#layout.isUnquoted &&
        line.split('"').length % 2 === 0
      )
        this.openQuoteCount++;
      if (isReadable) this.#scanners.learn(line, row as RowFields);
    }
    return next;
  }

  #checkValues(row: RowFields, isValidUtf8: boolean): RowFields | MalformedLine {
    const isValid = (value: string) => value.isWellFormed() && (isValidUtf8 || !value.includes('\uFFFD'));
    const isEveryValueValid =
      Object.values(row.values).every((value) => isValid(value as string)) &&
      (row.extraLines ?? []).every((line) => line.every(isValid));
    if (!row.problem && isEveryValueValid) return row;
    return { malformed: row.problem ?? 'invalid_text', cells: [row.values.behavior ?? ''] };
  }

  /** Returns whether the row has its fields and a readable time. */
  #addRow(row: RowFields | MalformedLine, start: number): boolean {
    const { batch, texts, starts, details } = this.#rows;
    const index = batch.size++;
    const { values = {}, extraLines } = row as RowFields;
    starts[index] = start;
    for (const [field, slot] of this.#slots) batch.slots[slot][index] = texts.encode(values[field] ?? '');
    const { constants } = this.#layout;
    const time = joinDateAndTime({ date: constants.date ?? values.date, time: constants.time ?? values.time });
    batch.ts[index] = 'malformed' in row ? UNREADABLE : this.#times.readText(time);
    const isReadable = batch.ts[index] !== UNREADABLE;
    batch.fraction[index] = isReadable ? this.#times.fraction : 0;
    this.#rows.hasFractions ||= batch.fraction[index] !== 0;
    if ('malformed' in row) details.set(index, row);
    else if (!isReadable || extraLines) details.set(index, { time, extraLines });
    return isReadable;
  }

  /** Whether splitting at commas would give Hive the same row. */
  #isRegular(line: string, row: RowFields | MalformedLine, isReadable: boolean): boolean {
    if (!this.#hasFiveColumnRows) return false;
    if ('malformed' in row) return !MALFORMED_ONLY_WHEN_PARSED.test(line);
    const isPlainTime = !isReadable || /^\d{1,10}$/.test(row.values.time ?? '');
    return isPlainTime && !/["\p{Cc}]/u.test(line) && FIVE_COLUMNS.map((field) => row.values[field]).join() === line;
  }
}

function allocateLines(byteLength: number): Lines {
  const bytes = new Uint8Array(byteLength);
  return { bytes, view: new DataView(bytes.buffer), buffer: Buffer.from(bytes.buffer), end: 0, nonAsciiMask: 0 };
}
