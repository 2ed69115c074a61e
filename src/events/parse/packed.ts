// A Parquet log of integers need not be formatted and parsed again. Under its header, each line of its working copy is a
// batch in base64: the columns end to end, in 32-bit cells. An event name's cell is its index in the layout's names.
import { LF } from '../../formats/bytes/ascii.ts';
import { sumBy } from '../../support/sum.ts';
import { getSlot, listFieldEntries } from '../fields.ts';
import { NULL_ID } from '../ids.ts';
import type { DelimitedLayout } from '../layout/layout.ts';
import type { RawRows } from './raw-rows.ts';
import { UNREADABLE } from './time.ts';

/** The cell of a null. */
export const NULL_CELL = NULL_ID;

/** One block of packed lines. */
export class PackedBlock {
  readonly #lines: { start: number; text: string }[] = [];
  readonly #layout: DelimitedLayout;

  constructor(block: Uint8Array, layout: DelimitedLayout) {
    const bytes = Buffer.from(block.buffer, block.byteOffset, block.length);
    for (let start = 0, end = bytes.indexOf(LF); end >= 0; start = end + 1, end = bytes.indexOf(LF, start))
      this.#lines.push({ start, text: bytes.toString('latin1', start, end) });
    this.#layout = layout;
  }

  /** Fills `rows` from each line in turn. A row's position is its line's start plus its index there. */
  read(rows: RawRows, onRows: () => void): void {
    const { batch, starts } = rows;
    const { width, columns, packedNames = [] } = this.#layout;
    for (const { start, text } of this.#lines) {
      const bytes = Buffer.from(text, 'base64');
      const size = bytes.length / 4 / width;
      for (const [field, column] of listFieldEntries(columns)) {
        const cells = new Int32Array(bytes.buffer, bytes.byteOffset + column * size * 4, size);
        const target = batch.slots[getSlot(field) ?? -1];
        if (field === 'time') copyTimes(cells, batch.ts);
        else if (field !== 'behavior') target.set(cells);
        else
          copyNames(
            cells,
            Int32Array.from(packedNames, (name) => rows.encodeName(name)),
            target,
          );
      }
      for (let row = 0; row < size; row++) starts[row] = start + row;
      batch.size = size;
      onRows();
    }
  }

  /** All rows, by the lengths of the lines alone. */
  countRows(): number {
    return sumBy(this.#lines, ({ text }) => Buffer.byteLength(text, 'base64')) / 4 / this.#layout.width;
  }
}

function copyTimes(cells: Int32Array, ts: Uint32Array): void {
  for (let row = 0; row < cells.length; row++) ts[row] = cells[row] > 0 ? cells[row] : UNREADABLE;
}

function copyNames(cells: Int32Array, codes: Int32Array, target: Int32Array): void {
  for (let row = 0; row < cells.length; row++) target[row] = codes[cells[row]];
}
