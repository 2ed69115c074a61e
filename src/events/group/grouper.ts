import { BATCH_ROWS, EventBatch, isTransaction } from '../batch.ts';
import { IdDictionary } from '../dictionary.ts';
import type { EventSchema } from '../schema.ts';
import { dropCompactDuplicates } from './compact-duplicates.ts';
import { compareCompactRows, compareTimes, createWideTieBreaker, type TieBreaker } from './compare.ts';
import { EventNames } from './event-names.ts';
import { EventSorter } from './sort.ts';
import { SortedRuns } from './sorted-runs.ts';
import { EventTable } from './table.ts';
import { type DuplicateHandler, WideDuplicateFilter } from './wide-duplicates.ts';

/** Sorting more than this at once is slower than merging, since it leaves the processor's caches. */
const MAX_TABLE_BYTES = 32 << 20;

export interface GrouperOptions {
  schema: EventSchema;
  memory: number;
  /** A directory for partitions that do not fit in memory. */
  scratch(): string;
  /** Gets the events by user, then time, then behaviour. `getUserId` gives the id of a number in their `user` column. */
  onEvents(events: EventBatch): void;
  /** Its rows are those of `table`. */
  onDuplicate: DuplicateHandler;
}

/** The reduce side of grouping by user: sorts a partition's pages, and merges from disk where they exceed memory. */
export class Grouper {
  /** The current partition's users, whose indexes are the table's `user` column. */
  readonly users = new IdDictionary();
  readonly names: EventNames;
  readonly table: EventTable;
  readonly #options: GrouperOptions;
  readonly #maxTableBytes: number;
  readonly #sorter = new EventSorter();
  readonly #batch = new EventBatch();
  readonly #breakWideTie: TieBreaker;
  readonly #wideDuplicates: WideDuplicateFilter;
  /** The users of earlier partitions. Adding it keeps the delivered numbers distinct across partitions. */
  #userOffset = 0;

  constructor(options: GrouperOptions) {
    this.names = new EventNames(options.schema);
    this.table = new EventTable(options.schema);
    this.#options = options;
    // Columns grow by doubling.
    this.#maxTableBytes = Math.min(MAX_TABLE_BYTES, options.memory / 4);
    this.#breakWideTie = createWideTieBreaker(options.schema, this.names.names);
    this.#wideDuplicates = new WideDuplicateFilter(options.schema);
  }

  /** The id of a user of the current partition. A short integer stays a number. */
  getUserId(user: number): string | number {
    return this.users.getId(user - this.#userOffset);
  }

  groupPartition(pages: Iterable<Uint8Array>): void {
    const { table } = this;
    using cleanUp = new DisposableStack();
    let runs: SortedRuns | undefined;
    this.#userOffset = (this.#userOffset + this.users.size) % 2 ** 30;
    this.users.clear();
    this.#wideDuplicates.startPartition();
    for (const page of pages) {
      table.load(page, this);
      if (table.bytes < this.#maxTableBytes) continue;
      runs ??= cleanUp.use(new SortedRuns(this.#options.scratch(), table));
      this.#spill(runs);
    }
    if (runs) {
      this.#spill(runs);
      this.#merge(runs);
    }
    this.#deliver(this.#sort());
    table.clear();
  }

  #spill(runs: SortedRuns): void {
    runs.add(this.table, this.#sort());
    this.table.clear();
  }

  /** Delivers the runs in slices of whole instants, and leaves the last in the table. */
  #merge(runs: SortedRuns): void {
    const { table } = this;
    let carriedBytes = 0;
    for (const frontier of runs.loadSlices(table)) {
      if (table.bytes - carriedBytes < Math.max(this.#maxTableBytes / 8, carriedBytes)) continue;
      const order = this.#sort();
      const completeCount = order.findLastIndex((row) => compareTimes(table, row, frontier) < 0) + 1;
      const rest: Uint8Array[] = [];
      table.writePages(order.subarray(completeCount), (page) => rest.push(page.slice()));
      this.#deliver(order.subarray(0, completeCount));
      table.clear();
      for (const page of rest) table.load(page);
      carriedBytes = table.bytes;
    }
  }

  #sort(): Int32Array {
    return this.#sorter.sort(this.table, this.table.isWide ? this.#breakWideTie : compareCompactRows);
  }

  #deliver(sorted: Int32Array): void {
    const { table } = this;
    const { schema, onDuplicate, onEvents } = this.#options;
    let order = sorted;
    if (schema.deduplicate && table.isWide) order = this.#wideDuplicates.filter(table, order, onDuplicate);
    else if (schema.deduplicate && this.#sorter.hasEqualRows)
      order = dropCompactDuplicates(table, order, (row) => onDuplicate(row, 'same_event'));
    if (table.isWide) sortInstantsByBehavior(table, order);
    for (let start = 0; start < order.length; start += BATCH_ROWS) {
      gatherRows(table, order.subarray(start, start + BATCH_ROWS), this.#userOffset, this.#batch);
      onEvents(this.#batch);
    }
  }
}

function sortInstantsByBehavior(table: EventTable, order: Int32Array): void {
  const { ts, behavior } = table;
  for (let start = 0, end = 1; start < order.length; start = end++) {
    const first = order[start];
    let isSorted = true;
    for (; end < order.length && ts[order[end]] === ts[first] && compareTimes(table, order[end], first) === 0; end++)
      isSorted &&= behavior[order[end - 1]] <= behavior[order[end]];
    if (!isSorted) order.subarray(start, end).sort((a, b) => behavior[a] - behavior[b]);
  }
}

function gatherRows(table: EventTable, rows: Int32Array, userOffset: number, batch: EventBatch): void {
  const { user, behavior, ts, schema } = table;
  const { user: users, behavior: behaviors, ts: times, name: names } = batch;
  for (let index = 0; index < rows.length; index++) {
    users[index] = user[rows[index]] + userOffset;
    behaviors[index] = behavior[rows[index]];
    times[index] = ts[rows[index]];
  }
  batch.size = rows.length;
  batch.text = table.text;
  if (!table.isWide) {
    gatherColumn(table.item, rows, batch.item);
    gatherColumn(table.category, rows, batch.category);
    names.set(behaviors);
    if (!batch.isCompact) batch.fraction.fill(0);
    batch.isCompact = true;
    return;
  }
  batch.isCompact = false;
  gatherColumn(table.fraction, rows, batch.fraction);
  for (const slot of schema.slots) gatherColumn(table.slots[slot], rows, batch.slots[slot]);
  for (let index = 0; schema.hasMoney && index < rows.length; index++) {
    if (!isTransaction(behaviors[index])) continue;
    batch.amount[index] = table.amount[rows[index]];
    batch.price[index] = table.price[rows[index]];
    batch.quantity[index] = table.quantity[rows[index]];
  }
}

function gatherColumn(column: Int32Array, rows: Int32Array, target: Int32Array): void {
  for (let index = 0; index < rows.length; index++) target[index] = column[rows[index]];
}
