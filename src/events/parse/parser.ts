import { InputError } from '../../support/errors.ts';
import { type EventBatch, MICROSECONDS } from '../batch.ts';
import { LocalClock } from '../clock.ts';
import { ErasureFilter } from '../erasure/filter.ts';
import { type Field, getFieldName, getSlot, OPTIONAL_FIELDS, RAW_NAME } from '../fields.ts';
import { decodeId } from '../ids.ts';
import { type Layout, listMappedFields } from '../layout/layout.ts';
import { type EventSettings, REASONS, type Rejection } from '../model.ts';
import { RowStatistics } from '../row-statistics.ts';
import type { EventSchema } from '../schema.ts';
import { OrderFiller } from './order-filler.ts';
import type { RawRows } from './raw-rows.ts';
import { RowReader } from './row-reader.ts';
import { RowValidator } from './row-validator.ts';
import { UNREADABLE } from './time.ts';
import type { Transform } from './transform.ts';

const MAX_NAME_CHARACTERS = 60;

/** Whole lines of a file, and where in it they start. */
export interface TextBlock {
  bytes: Uint8Array;
  file: string;
  offset: number;
}

/** Turns blocks of text into batches of valid events, and accounts for every other row. */
export class EventParser {
  readonly clock: LocalClock;
  readonly statistics = new RowStatistics();
  readonly reader: RowReader;
  readonly #settings: EventSettings;
  readonly #validator: RowValidator;
  readonly #filler?: OrderFiller;
  readonly #erasure?: ErasureFilter;
  readonly #transform?: Transform;
  readonly #decoder?: TextDecoder;
  #file?: string;

  constructor(settings: EventSettings, schema: EventSchema, transform?: Transform) {
    this.clock = new LocalClock(settings.timezone);
    this.reader = new RowReader(settings, this.clock);
    this.#settings = settings;
    this.#validator = new RowValidator(settings, schema, this.clock, this.statistics);
    this.#filler = settings.fillDown ? new OrderFiller(settings) : undefined;
    this.#erasure = settings.erasure && new ErasureFilter(settings.erasure, settings.nullValues);
    this.#transform = transform;
    this.#decoder = createDecoder(settings.encoding);
  }

  /** Reads a block's rows without validating them. `position` is where the rows' `starts` count from. */
  readRows(block: TextBlock, layout: Layout, onRows: (rows: RawRows, position: number) => void): void {
    const { file } = block;
    const position = Math.max(block.offset, layout.dataStart);
    const bytes = block.bytes.subarray(position - block.offset);
    if (file !== this.#file) {
      this.#validator.startFile();
      this.#filler?.startFile();
    }
    this.#file = file;
    this.reader.open(layout, { file, transform: this.#transform, onLateField: (field) => this.#addLateField(field) });
    this.reader.read(this.#decoder ? Buffer.from(this.#decoder.decode(bytes)) : bytes, (rows) => {
      try {
        this.#filler?.fillRows(rows);
        this.#erasure?.rejectRows(rows);
        onRows(rows, position);
      } catch (error) {
        // The validator knows the value and not the file, so its messages start in lower case.
        throw error instanceof InputError && /^[a-z]/.test(error.message)
          ? new InputError(`${file}: ${error.message}`)
          : error;
      }
    });
  }

  parse(block: TextBlock, layout: Layout, onEvents: (events: EventBatch) => void): void {
    const { statistics } = this;
    const { file } = block;
    const counts = statistics.getFileRows(file);
    this.readRows(block, layout, (rows, position) => {
      const { batch, starts } = rows;
      this.#validator.filterRows(rows, (reason, row) => {
        statistics.countRejection(reason, ++counts[REASONS[reason][0] as Rejection], () => ({
          file,
          position: position + starts[row],
          text: this.#describeRow(rows, row, layout),
        }));
        if (reason !== 'unknown_name') return;
        const name = decodeId(batch.slots[RAW_NAME][row], batch.text).slice(0, MAX_NAME_CHARACTERS);
        statistics.countUnknownName(counts, name.toLowerCase().toWellFormed(), 1);
      });
      counts.valid += batch.size;
      counts.irregular += rows.irregularCount;
      onEvents(batch);
    });
  }

  /** Counts the last block's data rows apart from the parsing, so that a row that the parser lost would show. */
  countRead(file: string): void {
    this.statistics.getFileRows(file).read += this.reader.countRows();
  }

  #addLateField(field: Field): boolean {
    const isOptional = (OPTIONAL_FIELDS as readonly Field[]).includes(field);
    const hasSlot = !isOptional || (this.#settings.fields as Field[]).includes(field);
    if (!hasSlot) this.statistics.lateFields.add(field);
    return hasSlot;
  }

  /** The mapped fields only, since other columns may hold personal data. */
  #describeRow({ batch, details }: RawRows, row: number, layout: Layout): string {
    if (details.get(row)?.malformed) return '';
    const time = batch.ts[row] === UNREADABLE ? details.get(row)?.time : formatTime(batch.ts[row], batch.fraction[row]);
    const fields = listMappedFields(layout).flatMap((field) => {
      const slot = getSlot(field);
      return slot === undefined
        ? []
        : [[getFieldName(field, this.#settings.dimensions), decodeId(batch.slots[slot][row], batch.text)]];
    });
    return JSON.stringify({ ...Object.fromEntries(fields), time: time ?? '' });
  }
}

/** A decoder to UTF-8, unless the text is UTF-8 already. */
function createDecoder(encoding: string | undefined): TextDecoder | undefined {
  const decoder = encoding === undefined ? undefined : new TextDecoder(encoding);
  return decoder?.encoding === 'utf-8' ? undefined : decoder;
}

/** A row's `ts` and `fraction` in ISO 8601. */
export function formatTime(ts: number, fraction: number): string {
  return Temporal.Instant.fromEpochNanoseconds(BigInt(ts * 1e6 + (fraction & MICROSECONDS)) * 1000n).toString();
}
