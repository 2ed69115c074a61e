import { type EventBatch, isTransaction, listColumns } from '../batch.ts';
import type { LocalClock } from '../clock.ts';
import { ANONYMOUS, CATEGORY, EXTRA_LINES, getSlot, ITEM, USER } from '../fields.ts';
import { NULL_ID } from '../ids.ts';
import { getEventRevenue, type Line } from '../lines.ts';
import { type EventSettings, REASONS, type Reason } from '../model.ts';
import { addMoney, MONEY_SCALE } from '../money.ts';
import type { RowStatistics } from '../row-statistics.ts';
import type { EventSchema } from '../schema.ts';
import { IdNormalizer } from './id-normalizer.ts';
import { MoneyReader } from './money-reader.ts';
import { IGNORED, NameMapper, UNKNOWN } from './name-mapper.ts';
import type { RawRows } from './raw-rows.ts';
import { TimeWindow } from './time-window.ts';

const ID_FIELDS = ['anonymous', 'eventId', 'order', 'currency'];

/** Turns raw rows into valid events, and gives every other row its reason. */
export class RowValidator {
  readonly #schema: EventSchema;
  readonly #clock: LocalClock;
  readonly #statistics: RowStatistics;
  readonly #ids: IdNormalizer;
  readonly #names: NameMapper;
  readonly #money: MoneyReader;
  readonly #window: TimeWindow;
  readonly #idSlots: number[];
  readonly #readsNumbers: boolean;

  constructor(settings: EventSettings, schema: EventSchema, clock: LocalClock, statistics: RowStatistics) {
    this.#schema = schema;
    this.#clock = clock;
    this.#statistics = statistics;
    this.#ids = new IdNormalizer(settings.nullValues);
    this.#names = new NameMapper(settings, schema);
    this.#money = new MoneyReader(settings, this.#ids);
    this.#window = new TimeWindow(settings, clock);
    const idFields = settings.fields.filter((field) => ID_FIELDS.includes(field));
    this.#idSlots = [USER, ITEM, CATEGORY, ...idFields.map((field) => getSlot(field) as number)];
    this.#readsNumbers = schema.hasMoney || settings.fields.includes('quantity');
  }

  startFile(): void {
    this.#money.startFile();
  }

  /** Reports the rejected rows, and leaves the valid events in the batch. */
  filterRows(rows: RawRows, reject: (reason: Reason, row: number) => void): void {
    const { batch, texts } = rows;
    for (const slot of this.#idSlots) this.#ids.normalizeColumn(batch.slots[slot], batch.size, texts);
    batch.text = texts.words;
    const hasUsualNames = this.#names.mapNames(batch);
    batch.isCompact = this.#schema.allowsCompactRows && hasUsualNames && !rows.hasFractions && !this.#readsNumbers;
    const hasLines = this.#schema.slots.includes(EXTRA_LINES);
    if (hasLines) batch.slots[EXTRA_LINES].fill(NULL_ID);

    const rejectedRows: number[] = [];
    // The rows with details, which may have several lines, in descending order.
    const detailedRows = hasLines ? [...rows.details.keys()].sort((a, b) => b - a) : [];
    for (let row = 0; row < batch.size; row++) {
      row = this.#findUnusualRow(batch, row, detailedRows.at(-1) ?? batch.size);
      if (row === detailedRows.at(-1)) detailedRows.pop();
      if (row === batch.size) break;
      const reason = this.#validateRow(rows, row);
      if (reason === undefined) continue;
      this.#countUnreadable(rows, row, reason);
      batch.text = texts.words;
      reject(reason, row);
      rejectedRows.push(row);
    }
    batch.text = texts.words;
    if (rejectedRows.length > 0) this.#removeRows(batch, rejectedRows);
  }

  /** The first row from `from` that may be invalid or has numbers to read, or `end`. */
  #findUnusualRow({ user, behavior, ts, slots }: EventBatch, from: number, end: number): number {
    const safeStart = this.#window.safeStart | 0;
    const safeSeconds = this.#window.safeSeconds >>> 0;
    const unusualBehaviors = (1 << IGNORED) | (1 << UNKNOWN) | (this.#readsNumbers ? 0b11000 : 0);
    const anonymous = slots[ANONYMOUS];
    for (let row = from; row < end; row++) {
      if ((unusualBehaviors >> behavior[row]) & 1 || ((ts[row] | 0) - safeStart) >>> 0 >= safeSeconds) return row;
      if (user[row] === NULL_ID && anonymous[row] === NULL_ID) return row;
    }
    return end;
  }

  #validateRow(rows: RawRows, row: number): Reason | undefined {
    const { batch } = rows;
    const { malformed, extraLines: rawLines = [] } = rows.details.get(row) ?? {};
    if (malformed) return malformed;
    const lines = rawLines.map(([item, category]): Line => {
      return [this.#ids.normalize(item), this.#ids.normalize(category), null, MONEY_SCALE];
    });
    const hasNumbers = this.#readsNumbers && isTransaction(batch.behavior[row]);
    if (hasNumbers && !this.#money.read(rows, row, rawLines, lines)) return 'unreadable_number';

    const isAnonymous = batch.user[row] === NULL_ID && batch.slots[ANONYMOUS][row] === NULL_ID;
    const reason = this.#findNameOrTimeReason(batch, row);
    if (reason === 'time_in_future') this.#statistics.addFutureTime(batch.ts[row]);
    if (reason) return isAnonymous ? 'no_id' : reason;
    if (hasNumbers && this.#schema.hasMoney) this.#recordMoney(rows, row, isAnonymous);
    if (lines.length > 0) batch.slots[EXTRA_LINES][row] = rows.texts.encode(JSON.stringify(lines));
    return isAnonymous ? 'no_id' : undefined;
  }

  #findNameOrTimeReason({ behavior, ts }: EventBatch, row: number): Reason | undefined {
    if (behavior[row] === IGNORED) return 'ignored_name';
    return behavior[row] === UNKNOWN ? 'unknown_name' : this.#window.findReason(ts[row]);
  }

  #recordMoney(rows: RawRows, row: number, isAnonymous: boolean): void {
    const currency = this.#money.getCurrency(rows, row);
    if (currency) {
      this.#money.requireRate(currency);
      this.#statistics.addCurrency(currency);
    }
    if (!isAnonymous) return;
    const sums = this.#statistics.unattributed.getOrInsert(this.#clock.getDay(rows.batch.ts[row]), [0, 0]);
    addMoney(sums, 0, getEventRevenue(rows.batch, row));
  }

  #countUnreadable({ batch, details }: RawRows, row: number, reason: Reason): void {
    const [status] = REASONS[reason];
    if (status !== 'malformed' && status !== 'bad_time') return;
    const cells = details.get(row)?.cells;
    const behavior = (cells && this.#names.guessBehavior(cells)) ?? batch.behavior[row];
    const { unreadableCounts } = this.#statistics;
    if (behavior < IGNORED) unreadableCounts[behavior] = (unreadableCounts[behavior] ?? 0) + 1;
  }

  #removeRows(batch: EventBatch, rows: readonly number[]): void {
    const anonymous = this.#schema.hasAnonymousIds ? [batch.slots[ANONYMOUS]] : [];
    for (const column of [...listColumns(batch, this.#schema), ...anonymous]) {
      for (let index = 0; index < rows.length; index++) {
        const end = index + 1 < rows.length ? rows[index + 1] : batch.size;
        if (end > rows[index] + 1) column.copyWithin(rows[index] - index, rows[index] + 1, end);
      }
    }
    batch.size -= rows.length;
  }
}
