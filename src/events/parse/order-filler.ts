import { ANONYMOUS, CURRENCY, FIRST_DIMENSION, getDimensionSlot, ORDER, RAW_NAME, USER } from '../fields.ts';
import { decodeId } from '../ids.ts';
import type { EventSettings } from '../model.ts';
import { IdNormalizer } from './id-normalizer.ts';
import type { RawRows } from './raw-rows.ts';

/** Applies `fillDown`: an order's empty fields take the values of its preceding lines. It needs a file's rows in order. */
export class OrderFiller {
  readonly #slots: number[];
  readonly #ids: IdNormalizer;
  #order = '';
  /** The order's latest value of each of `#slots`. */
  #values: string[] = [];

  constructor({ dimensions, nullValues }: EventSettings) {
    this.#ids = new IdNormalizer(nullValues);
    this.#slots = [RAW_NAME, USER, ANONYMOUS, CURRENCY, ...dimensions.map((_, index) => getDimensionSlot(index))];
  }

  startFile(): void {
    this.#order = '';
  }

  fillRows({ batch, texts }: RawRows): void {
    for (let row = 0; row < batch.size; row++) {
      const order = decodeId(batch.slots[ORDER][row], texts.words);
      if (this.#ids.isNull(order)) continue;
      if (order !== this.#order) this.#values = [];
      this.#order = order;
      for (const [index, slot] of this.#slots.entries()) {
        const codes = batch.slots[slot];
        const value = decodeId(codes[row], texts.words);
        // A dimension is null only where it is empty.
        const isNull = slot >= FIRST_DIMENSION ? value === '' : this.#ids.isNull(value);
        if (isNull) codes[row] = texts.encode(this.#values[index] ?? value);
        else this.#values[index] = value;
      }
    }
    batch.text = texts.words;
  }
}
