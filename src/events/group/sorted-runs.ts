import { compareTimes } from './compare.ts';
import { PageFile } from './page-file.ts';
import { EventSorter } from './sort.ts';
import { EventTable } from './table.ts';

const MAX_SLICE_ROWS = 4096;

/** The sorted runs of a partition that does not fit in memory, kept as slices in a file. */
export class SortedRuns implements Disposable {
  readonly #file: PageFile;
  /** Each slice's first page, and the number of pages at the end. */
  readonly #firstPages = [0];
  /** Each slice's first event. */
  readonly #firstEvents: EventTable;

  constructor(directory: string, table: EventTable) {
    this.#file = new PageFile(directory);
    this.#firstEvents = new EventTable(table.schema);
  }

  add(table: EventTable, order: Int32Array): void {
    const sliceRows = Math.min(MAX_SLICE_ROWS, Math.ceil(order.length / 16));
    for (let start = 0; start < order.length; start += sliceRows) {
      table.writePages(order.subarray(start, start + sliceRows), (page) => this.#file.append(page));
      this.#firstPages.push(this.#file.pageCount);
      table.writePages(order.subarray(start, start + 1), (page) => this.#firstEvents.load(page));
    }
  }

  /**
   * Loads the slices into `table` in the order of their first events, and yields the row of each one's first. By then,
   * every event that is earlier than that row, by user and time, has been loaded.
   */
  *loadSlices(table: EventTable): Generator<number> {
    for (const slice of new EventSorter().sort(this.#firstEvents, compareTimes)) {
      const firstRow = table.size;
      for (let page = this.#firstPages[slice]; page < this.#firstPages[slice + 1]; page++)
        table.load(this.#file.read(page));
      yield firstRow;
    }
  }

  [Symbol.dispose](): void {
    this.#file[Symbol.dispose]();
  }
}
